// Package disk reads files that somebody else chose, without waiting and without running out of memory.
package disk

import (
	"errors"
	"io"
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
	info, err := os.Stat(path)
	if err != nil {
		return nil, false, err
	}
	if !info.Mode().IsRegular() {
		return nil, false, ErrIrregular
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = file.Close() }()
	data = make([]byte, min(info.Size(), limit))
	n, err := io.ReadFull(file, data)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return data[:n], true, nil
	}
	return data[:n], info.Size() <= limit, err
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
