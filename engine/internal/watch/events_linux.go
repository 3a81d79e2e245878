package watch

import (
	"slices"

	"golang.org/x/sys/unix"
)

// events is an inotify queue. The kernel fills it before a write returns, so a look at it is never late.
type events struct {
	descriptor int
	// complete says that the files lie on this machine's own disks, so that no change escapes the queue.
	complete bool
}

// listen returns nil if the user's share of watches is used up.
func listen(stamps []stamp) *events {
	descriptor, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return nil
	}
	queue := &events{descriptor: descriptor, complete: true}
	const changes = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_DELETE_SELF | unix.IN_MOVE_SELF
	for _, known := range stamps {
		if _, err := unix.InotifyAddWatch(descriptor, known.path, changes); err != nil {
			queue.close()
			return nil
		}
		queue.complete = queue.complete && isLocal(known.path)
	}
	return queue
}

func isLocal(path string) bool {
	var disk unix.Statfs_t
	return unix.Statfs(path, &disk) == nil && slices.Contains([]uint32{
		unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC,
	}, uint32(disk.Type))
}

// waiting empties the queue, and reports whether it held anything.
func (e *events) waiting() (found bool) {
	var buffer [4096]byte
	for {
		if n, _ := unix.Read(e.descriptor, buffer[:]); n <= 0 {
			return found
		}
		found = true
	}
}

func (e *events) close() {
	if e != nil {
		_ = unix.Close(e.descriptor) // Nothing was written, so nothing can be lost.
	}
}
