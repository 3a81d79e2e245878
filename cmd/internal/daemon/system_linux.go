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

// foreignMount names the kind of file system that a folder is on, if it is another machine's or Windows's.
func foreignMount(folder string) string {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil {
		return ""
	}
	return foreignKind(uint32(disk.Type))
}

func foreignKind(fileSystem uint32) string {
	const windowsDrive = 0x53464846 // WSL 1
	switch fileSystem {
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.AFS_SUPER_MAGIC, unix.CEPH_SUPER_MAGIC:
		return "a network mount"
	case unix.V9FS_MAGIC, windowsDrive:
		return "a Windows drive or a virtual machine's shared folder"
	}
	return ""
}
