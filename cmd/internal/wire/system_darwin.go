package wire

import "syscall"

// NewSocket returns a Unix socket that no child inherits.
func NewSocket() (int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	descriptor, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(descriptor)
	}
	return descriptor, err
}

// Accept waits for a client, on a socket that no child inherits.
func Accept(listener int) (*Conn, error) {
	descriptor, _, err := syscall.Accept(listener)
	if err == nil {
		syscall.CloseOnExec(descriptor)
	}
	return Adopt(descriptor), err
}

func modified(file *syscall.Stat_t) int { return int(file.Mtimespec.Nano()) }
