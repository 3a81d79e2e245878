package daemon

import "golang.org/x/sys/unix"

// peerOf returns the process at the other end of a socket, or 0.
func peerOf(socket int) int {
	credentials, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0
	}
	return int(credentials.Pid)
}
