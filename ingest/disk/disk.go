// Package disk reads files that somebody else chose, without waiting and without running out of memory.
package disk

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"syscall"
)

// FoldsCase says that file names which differ only in letter case are the same file.
const FoldsCase = runtime.GOOS == "darwin"

// ErrIrregular reports a folder, FIFO, socket or device.
var ErrIrregular = errors.New("not a regular file")

// Read returns up to limit bytes of a regular file, and whether they are all of it.
func Read(path string, limit int64) (data []byte, whole bool, err error) {
	// Opening a device can act on it, and opening a FIFO waits for a writer.
	var info syscall.Stat_t
	if err := syscall.Stat(path, &info); err != nil {
		return nil, false, &os.PathError{Op: "stat", Path: path, Err: err}
	}
	if info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return nil, false, ErrIrregular
	}
	// An os.File would double the cost of reading a small file, which most calls do several times.
	descriptor, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, false, &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer func() { _ = syscall.Close(descriptor) }()
	data = make([]byte, min(info.Size, limit))
	for filled := 0; filled < len(data); {
		n, err := syscall.Read(descriptor, data[filled:])
		if n <= 0 && !errors.Is(err, syscall.EINTR) {
			return data[:filled], err == nil, err
		}
		filled += max(n, 0)
	}
	return data, info.Size <= limit, nil
}

// Key is the same for all spellings of a name.
func Key(name string) string {
	if FoldsCase {
		return strings.ToLower(name)
	}
	return name
}

// Below returns a clean path relative to a folder that is it or holds it. The folder itself gives "".
func Below(path, folder string) (rest string, ok bool) {
	if folder == "" {
		return "", false
	}
	folder = strings.TrimSuffix(folder, "/")
	if len(path) < len(folder) || Key(path[:len(folder)]) != Key(folder) {
		return "", false
	}
	if len(path) == len(folder) {
		return "", true
	}
	return strings.CutPrefix(path[len(folder):], "/")
}

// Within says whether a clean path is a folder or lies in it.
func Within(path, folder string) bool {
	_, ok := Below(path, folder)
	return ok
}
