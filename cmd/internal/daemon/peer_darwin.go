package daemon

import "golang.org/x/sys/unix"

// peerOf returns the process at the other end of a socket, or 0.
func peerOf(socket int) int {
	pid, err := unix.GetsockoptInt(socket, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
	if err != nil {
		return 0
	}
	return pid
}
