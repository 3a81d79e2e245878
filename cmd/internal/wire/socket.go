package wire

import (
	"sync"
	"syscall"
)

// longestAddress is the longest socket path that both macOS and Linux take.
const longestAddress = 103

// movingAround guards the working directory, which is the whole process's.
var movingAround sync.Mutex

// Dial connects to the daemon of a state folder.
func Dial(home string) (*Conn, error) {
	descriptor, err := NewSocket()
	if err != nil {
		return nil, err
	}
	conn := Adopt(descriptor)
	if err = conn.BePatient(); err == nil {
		err = AtSocket(home, func(address syscall.Sockaddr) error { return syscall.Connect(descriptor, address) })
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// BePatient makes reads and writes give up after [Patience].
func (c *Conn) BePatient() error {
	limit := syscall.Timeval{Sec: Patience}
	if err := syscall.SetsockoptTimeval(c.descriptor, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &limit); err != nil {
		return err
	}
	return syscall.SetsockoptTimeval(c.descriptor, syscall.SOL_SOCKET, syscall.SO_SNDTIMEO, &limit)
}

// AtSocket calls use with the socket's address. Where the path is too long, the address is relative to the state folder.
func AtSocket(home string, use func(syscall.Sockaddr) error) error {
	if path := home + "/" + SocketName; len(path) <= longestAddress {
		return use(&syscall.SockaddrUnix{Name: path})
	}
	movingAround.Lock()
	defer movingAround.Unlock()
	back, err := syscall.Open(".", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer Adopt(back).Close()
	if err := syscall.Chdir(home); err != nil {
		return err
	}
	err = use(&syscall.SockaddrUnix{Name: SocketName})
	if lost := syscall.Fchdir(back); lost != nil {
		return lost
	}
	return err
}
