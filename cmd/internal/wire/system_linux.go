package wire

import "syscall"

// NewSocket returns a Unix socket that no child inherits.
func NewSocket() (int, error) {
	return syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
}

// Accept waits for a client, on a socket that no child inherits.
func Accept(listener int) (*Conn, error) {
	descriptor, _, err := syscall.Accept4(listener, syscall.SOCK_CLOEXEC)
	return Adopt(descriptor), err
}

func modified(file *syscall.Stat_t) int { return int(file.Mtim.Nano()) }
