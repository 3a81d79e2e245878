// Package watch reads small trees of text files, and tells in microseconds whether they have changed since.
//
// It asks when a call arrives and does not wait to be told, so that a file saved
// just before a call is in force for it.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"guard/ingest/text"
)

// Limits on one tree.
const (
	maxEntries = 20_000
	maxBytes   = 32 << 20
	maxDepth   = 32
)

const (
	// clockGrain is the coarsest tick that a file's times may have. A file that is
	// younger when it is read could change again without showing it.
	clockGrain = 20 * time.Millisecond
	// manyPaths is the size from which asking the kernel beats looking at each path.
	manyPaths = 8
	// trustKernel is how long the kernel's silence counts on a shared disk, since it hears nothing of changes made by another machine.
	trustKernel = 2 * time.Second
)

// Tree is a file, or a folder with the files in it. It serves one goroutine at a time.
type Tree struct {
	// Root is an absolute path. It need not exist.
	Root string
	// Accept chooses a folder's files by name.
	Accept func(name string) bool
	// Within is the folder that symbolic links must not lead out of, or "".
	Within string

	stamps   []stamp
	settled  bool
	compared time.Time
	events   *events
}

type stamp struct {
	path  string
	state state
}

// state is zero for a path that cannot be reached.
type state struct {
	inode   uint64
	size    int64
	changed unix.Timespec
}

func stateOf(path string) state {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return state{}
	}
	return state{info.Ino, info.Size, info.Ctim}
}

// ChangeTime returns when a file or its place last changed. Unlike the time of modification, no program can set it.
func ChangeTime(path string) (time.Time, bool) {
	found := stateOf(path)
	return time.Unix(found.changed.Unix()), found != state{}
}

// Changed reports whether [Tree.Read] could now return something else.
func (t *Tree) Changed() bool {
	if !t.settled {
		return true
	}
	stamps := t.stamps
	if t.events != nil && (t.events.complete && !t.compared.IsZero() || time.Since(t.compared) < trustKernel) && !t.events.waiting() {
		// The root is looked at anyway, because a link on the way to it may have moved.
		stamps = stamps[:1]
	} else {
		t.compared = time.Now()
	}
	for _, known := range stamps {
		if stateOf(known.path) != known.state {
			return true
		}
	}
	return false
}

// Read returns the text of each file by its slash-separated path, which is "." if the root is a file.
func (t *Tree) Read() (map[string]string, error) {
	t.Close()
	t.stamps, t.settled, t.compared = nil, true, time.Time{}
	reader := &reader{Tree: t, files: map[string]string{}}
	err := reader.read(".")
	if len(t.stamps) > manyPaths {
		t.events = listen(t.stamps)
	}
	return reader.files, err
}

// Close gives back what the tree holds of the kernel's.
func (t *Tree) Close() {
	t.events.close()
	t.events = nil
}

type reader struct {
	*Tree
	files map[string]string
	bytes int64
}

func (r *reader) read(name string) error {
	full := filepath.Join(r.Root, name)
	found := stateOf(full)
	info, err := os.Stat(full)
	if name != "." && (err != nil || !info.IsDir()) && !r.Accept(name) {
		return nil
	}
	r.stamps = append(r.stamps, stamp{full, found})
	r.settled = r.settled && time.Since(time.Unix(found.changed.Unix())).Abs() > clockGrain
	if name == "." && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR)) {
		return nil
	}
	if err == nil {
		err = r.admit(full, info, strings.Count(name, "/"))
	}
	if err != nil {
		return err
	}
	if info.IsDir() {
		return r.readFolder(name, full)
	}
	content, err := os.ReadFile(full)
	r.files[name] = text.Decode(content)
	return err
}

func (r *reader) admit(full string, info fs.FileInfo, depth int) error {
	r.bytes += info.Size()
	if r.Within != "" {
		if target, err := filepath.EvalSymlinks(full); err != nil || !strings.HasPrefix(target, r.Within+"/") {
			return fmt.Errorf("%s leads out of %s", full, r.Within)
		}
	}
	switch {
	case !info.IsDir() && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", full)
	case len(r.stamps) > maxEntries || r.bytes > maxBytes || depth > maxDepth:
		return fmt.Errorf("%s is past the limit of %d files, %d MiB or %d levels", r.Root, maxEntries, maxBytes>>20, maxDepth)
	}
	return nil
}

func (r *reader) readFolder(name, full string) error {
	entries, err := os.ReadDir(full)
	for _, entry := range entries {
		if err == nil && !strings.HasPrefix(entry.Name(), ".") {
			err = r.read(path.Join(name, entry.Name()))
		}
	}
	return err
}
