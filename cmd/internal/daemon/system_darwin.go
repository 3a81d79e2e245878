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

// foreignMount names the kind of file system that a folder is on, if it is another machine's.
func foreignMount(folder string) string {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) == nil && disk.Flags&unix.MNT_LOCAL == 0 {
		return "a network mount"
	}
	return ""
}
