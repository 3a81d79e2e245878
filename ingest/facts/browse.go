package facts

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"guard/ingest/disk"
	"guard/ingest/text"
)

const (
	maxFileBytes = 4 << 20
	// maxFolderEntries bounds one listing, and maxVisits all searches of one call.
	maxFolderEntries = 100_000
	maxVisits        = 50_000
)

// Entry describes a file or folder.
type Entry struct {
	Name string
	// Dir is also true for a link to a folder.
	Dir, Link bool
}

// Stat describes what is at an absolute path, if anything.
func (s *Scene) Stat(path string) (Entry, bool) {
	if !filepath.IsAbs(path) {
		return Entry{}, false
	}
	path = s.resolve(path, false)
	v := s.look(path)
	return s.describe(filepath.Dir(path), child{filepath.Base(path), v.form}), v.exists()
}

// ReadDir lists a folder, sorted by name.
func (s *Scene) ReadDir(path string) []Entry {
	if !filepath.IsAbs(path) {
		return nil
	}
	path = s.resolve(path, true)
	children := s.list(path)
	entries := make([]Entry, len(children))
	for i, c := range children {
		entries[i] = s.describe(path, c)
	}
	return entries
}

func (s *Scene) describe(parent string, c child) Entry {
	if c.form == link {
		return Entry{Name: c.name, Link: true, Dir: s.look(s.resolve(parent+"/"+c.name, true)).form == folder}
	}
	return Entry{Name: c.name, Dir: c.form == folder}
}

// ReadFile returns the text of a regular file, unless it is absent, too large, or written by the call with unknown text.
// It adds no effect.
func (s *Scene) ReadFile(path string) (string, bool) {
	if !filepath.IsAbs(path) {
		return "", false
	}
	v := s.look(s.resolve(path, true))
	// A script goes back to the same few manifests line after line.
	const remembered = 16
	unchanged := v.form == file && v.added == nil && !v.opaque
	if content, known := s.texts[v.disk]; known && unchanged {
		return content, true
	}
	content, whole := v.text()
	if !whole {
		return "", false
	}
	if unchanged && len(s.texts) < remembered {
		put(&s.texts, v.disk, content)
	}
	return content, true
}

// text returns as much of a file's text as is known, and whether that is all of it.
func (v view) text() (content string, whole bool) {
	if v.form != file || virtual(v.disk) {
		return "", false
	}
	whole = true
	if v.disk != "" {
		var data []byte
		data, whole, _ = disk.Read(v.disk, maxFileBytes)
		content = text.DecodeScript(data)
	}
	return content + strings.Join(v.added, ""), whole && !v.opaque
}

type child struct {
	name string
	form form
}

// list returns what the call sees in a resolved folder, sorted by name. The caller must not change the list.
func (s *Scene) list(path string) []child {
	v := s.look(path)
	if v.form != folder {
		return nil
	}
	children, listed := s.listings[v.disk]
	if !listed {
		children = listDisk(v.disk)
		put(&s.listings, v.disk, children)
	}
	if n := s.find(path); n != nil && n.children != nil {
		children = slices.DeleteFunc(slices.Clone(children), func(c child) bool {
			changed := n.children[disk.Key(c.name)]
			return changed != nil && changed.form != untouched
		})
		for _, changed := range n.children {
			if changed.exists() {
				children = append(children, child{changed.name, changed.form})
			}
		}
		sortByName(children)
	}
	return children
}

// listDisk lists a folder as it is before the call. What cannot be listed is empty, as it is to the agent.
func listDisk(path string) []child {
	dir, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	entries, _ := dir.ReadDir(maxFolderEntries)
	children := make([]child, len(entries))
	for i, entry := range entries {
		children[i] = child{entry.Name(), formOf(entry.Type())}
	}
	sortByName(children)
	return children
}

func sortByName(children []child) {
	slices.SortFunc(children, func(a, b child) int { return cmp.Compare(a.name, b.name) })
}

// search visits what is below a folder, the nearest first, and enters the folders for which visit returns true.
// It says whether it got through within limit entries. The folder's own entries are always visited.
func (s *Scene) search(root string, limit int, list func(string) []child, visit func(path string, f form) bool) (whole bool) {
	stop := min(s.visited+limit, maxVisits)
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		if queue[0] != root && s.visited >= stop {
			return false
		}
		for _, c := range list(queue[0]) {
			s.visited++
			path := strings.TrimSuffix(queue[0], "/") + "/" + c.name
			if visit(path, c.form) && c.form == folder {
				queue = append(queue, path)
			}
		}
	}
	return true
}
