package graph

import (
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// File is the labels that a file or folder carries from one conversation to the next.
type File struct {
	Path string `json:"path"`
	// Node is the call that last wrote it.
	Node   ID                `json:"node"`
	Labels map[string]Origin `json:"labels"`
	// Since and Until bound that call's run. In a folder, only what changed between them came from it.
	// Until is zero while the call has no result.
	Since time.Time `json:"since"`
	Until time.Time `json:"until,omitzero"`
}

// Origin is where labelled data came from.
type Origin struct {
	// Target is the file, host or program where the label began.
	Target string `json:"target,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Path holds the nodes that the data has passed through, the origin first.
	Path []ID `json:"path,omitempty"`
	// Act is the conversation in which a run or a write earned the label, or "" if it was found on data.
	Act string `json:"act,omitempty"`
}

// Labelled reports whether exactly this path has labels.
func (s *Store) Labelled(name string) bool { return s.files.has(name) }

// File returns the labels of exactly this path.
func (t *Tx) File(name string) (file File, found bool) {
	if !t.store.Labelled(name) {
		return File{}, false
	}
	var stored File
	found = t.read(fileKey(name), intoJSON(&stored))
	return stored, found
}

// FilesAround returns the labels of a path and of the folders above it and, if below is set, of what lies in it.
func (t *Tx) FilesAround(name string, below bool) (files []File) {
	for _, labelled := range t.store.files.around(name, below) {
		if file, found := t.File(labelled); found {
			files = append(files, file)
		}
	}
	return files
}

// SetFile stores a file's labels, or forgets the file if it has none.
func (t *Tx) SetFile(file File) {
	if len(file.Labels) > 0 {
		t.put(fileKey(file.Path), mustJSON(file))
	} else if t.store.files.has(file.Path) {
		t.put(fileKey(file.Path), nil)
	}
}

// fileIndex holds the labelled paths in order, so that reading an ordinary file costs no trip to Badger.
type fileIndex struct {
	mutex sync.RWMutex
	paths []string
}

func (x *fileIndex) has(name string) bool {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	_, found := slices.BinarySearch(x.paths, name)
	return found
}

func (x *fileIndex) around(name string, below bool) (labelled []string) {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	if len(x.paths) == 0 {
		return nil
	}
	for at := name; len(at) > 1; at = path.Dir(at) {
		if _, found := slices.BinarySearch(x.paths, at); found {
			labelled = append(labelled, at)
		}
	}
	if prefix := strings.TrimSuffix(name, "/") + "/"; below {
		i, _ := slices.BinarySearch(x.paths, prefix)
		for ; i < len(x.paths) && strings.HasPrefix(x.paths[i], prefix); i++ {
			labelled = append(labelled, x.paths[i])
		}
	}
	return labelled
}

func (x *fileIndex) follow(writes []write) {
	for _, w := range writes {
		if w.key[0] != fileSpace {
			continue
		}
		x.mutex.Lock()
		name := string(w.key[1:])
		if i, found := slices.BinarySearch(x.paths, name); found && w.value == nil {
			x.paths = slices.Delete(x.paths, i, i+1)
		} else if !found && w.value != nil {
			x.paths = slices.Insert(x.paths, i, name)
		}
		x.mutex.Unlock()
	}
}
