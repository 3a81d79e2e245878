package graph

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"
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
	// Found says that the file was on the disk when that call ended.
	Found bool `json:"found,omitempty"`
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

// File returns the labels of exactly this path, as they are now. Other conversations
// can change them until [Tx.NextID] is called, so a change to them comes after that.
func (t *Tx) File(name string) (file File, found bool) {
	if own, changed := t.files[name]; changed {
		own.Labels = maps.Clone(own.Labels)
		return own, len(own.Labels) > 0
	}
	if !t.store.Labelled(name) {
		return File{}, false
	}
	var stored File
	found = t.found(t.store.db.View(func(txn *badger.Txn) error { return getJSON(txn, fileKey(name), &stored) }))
	return stored, found
}

// FilesAround returns the labels of a path and of the folders above it and, if below is set, of what lies in it.
func (t *Tx) FilesAround(name string, below bool) (files []File) {
	var names []string
	for at := name; len(at) > 1; at = path.Dir(at) {
		if _, changed := t.files[at]; changed || t.store.Labelled(at) {
			names = append(names, at)
		}
	}
	if below {
		names = append(names, t.namesBelow(strings.TrimSuffix(name, "/")+"/")...)
	}
	for _, labelled := range names {
		if file, found := t.File(labelled); found {
			files = append(files, file)
		}
	}
	return files
}

func (t *Tx) namesBelow(prefix string) []string {
	names := t.store.files.below(prefix)
	for name := range t.files {
		if strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SetFile stores a file's labels, or forgets the file if it has none.
func (t *Tx) SetFile(file File) {
	if t.files == nil {
		t.files = map[string]File{}
	}
	t.files[file.Path] = file
}

func (t *Tx) putFiles() {
	for name, file := range t.files {
		if len(file.Labels) > 0 {
			t.put(fileKey(name), mustJSON(file))
		} else if t.store.Labelled(name) {
			t.put(fileKey(name), nil)
		}
	}
}

// ForgetFiles forgets the labelled files that gone picks. No change is stored meanwhile.
func (s *Store) ForgetFiles(gone func(File) bool) error {
	s.writer.Lock()
	defer s.writer.Unlock()
	forgotten := map[string]File{}
	err := s.deleteKeys(func(txn *badger.Txn) (keys [][]byte, _ error) {
		for item := range scan(txn, []byte{fileSpace}, nil, false) {
			var file File
			if err := valueOf(item, intoJSON(&file)); err != nil {
				return nil, err
			}
			if gone(file) {
				keys, forgotten[file.Path] = append(keys, item.KeyCopy(nil)), File{}
			}
		}
		return keys, nil
	})
	if err == nil {
		s.files.follow(forgotten)
	}
	return err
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

func (x *fileIndex) below(prefix string) (labelled []string) {
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	i, _ := slices.BinarySearch(x.paths, prefix)
	for ; i < len(x.paths) && strings.HasPrefix(x.paths[i], prefix); i++ {
		labelled = append(labelled, x.paths[i])
	}
	return labelled
}

func (x *fileIndex) follow(changed map[string]File) {
	for name, file := range changed {
		x.mutex.Lock()
		if i, found := slices.BinarySearch(x.paths, name); found && len(file.Labels) == 0 {
			x.paths = slices.Delete(x.paths, i, i+1)
		} else if !found && len(file.Labels) > 0 {
			x.paths = slices.Insert(x.paths, i, name)
		}
		x.mutex.Unlock()
	}
}
