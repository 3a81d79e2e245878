package facts

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest/disk"
)

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// form is what stands at a path.
type form uint8

const (
	// untouched marks a node that only leads to others.
	untouched form = iota
	absent
	file
	folder
	link
	// special is a FIFO, socket or device.
	special
)

// view is what the call sees at a path.
type view struct {
	form form
	// target is where a link leads.
	target string
	// disk is where the content lies until the call runs, or "" if the call supplies all of it.
	disk string
	// added is the text that the call has put after that content, and opaque says that it made other changes.
	added  []string
	opaque bool
	// writes are the ids of the writes whose data is in it.
	writes []string
	// created says that the call made it, so that nothing is lost with it.
	created bool
	// moved says that the call moved it here.
	moved bool
}

func (v view) exists() bool { return v.form > absent }

// node is a path that the call has changed, or a folder above one.
type node struct {
	view
	name     string
	children map[string]*node
}

func (n *node) clone() *node {
	twin := &node{view: n.view, name: n.name}
	twin.added, twin.writes = slices.Clip(n.added), slices.Clip(n.writes)
	for key, child := range n.children {
		put(&twin.children, key, child.clone())
	}
	return twin
}

// each visits a node and all that are below it, in order.
func (n *node) each(path string, visit func(string, *node)) {
	if n == nil {
		return
	}
	visit(path, n)
	for _, key := range slices.Sorted(maps.Keys(n.children)) {
		child := n.children[key]
		child.each(filepath.Join(path, child.name), visit)
	}
}

// find returns the node of a resolved path, or nil.
func (s *Scene) find(path string) *node {
	n := &s.overlay
	for name := range strings.SplitSeq(path, "/") {
		if name != "" && n != nil {
			n = n.children[disk.Key(name)]
		}
	}
	return n
}

// node returns the node of a resolved path, and makes it if need be.
func (s *Scene) node(path string) *node {
	n := &s.overlay
	for name := range strings.SplitSeq(path, "/") {
		if name == "" {
			continue
		}
		if n.children[disk.Key(name)] == nil {
			put(&n.children, disk.Key(name), &node{name: name})
		}
		n = n.children[disk.Key(name)]
	}
	return n
}

// look returns what is at a resolved path, without following a link there.
func (s *Scene) look(path string) view {
	v := view{disk: path}
	n, rest := &s.overlay, strings.TrimPrefix(path, "/")
	for n != nil && rest != "" {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		if n = n.children[disk.Key(name)]; n == nil || n.form == untouched {
			continue
		}
		if rest == "" {
			return n.view
		}
		v = view{writes: n.writes, created: n.created, moved: n.moved}
		if n.form == folder && n.disk != "" {
			v.disk = n.disk + "/" + rest
		}
	}
	found := s.probe(v.disk)
	v.form, v.target = found.form, found.target
	return v
}

// probe is what the disk has at a path.
type probe struct {
	form   form
	target string
}

func (s *Scene) probe(path string) probe {
	found, ok := s.probes[path]
	if ok {
		return found
	}
	found.form = absent
	if path != "" {
		if info, err := os.Lstat(path); err == nil {
			found.form = formOf(info.Mode())
		}
	}
	if found.form == link {
		found.target, _ = os.Readlink(path)
	}
	put(&s.probes, path, found)
	return found
}

func formOf(mode fs.FileMode) form {
	switch {
	case mode.IsRegular():
		return file
	case mode.IsDir():
		return folder
	case mode&fs.ModeSymlink != 0:
		return link
	}
	return special
}

// resolve follows the links in an absolute path as the kernel would. A link at its end is followed on request,
// or if a slash comes after it.
func (s *Scene) resolve(path string, follow bool) string {
	return s.trace(path, follow, func(string) {})
}

// trace is resolve, and tells of each other name that the path has on the way.
func (s *Scene) trace(path string, follow bool, alias func(string)) string {
	done, rest := s.pastProject(path)
	for links := 0; rest != ""; {
		name, after, more := strings.Cut(rest, "/")
		rest = after
		switch name {
		case "", ".":
			continue
		case "..":
			done = done[:max(0, strings.LastIndexByte(done, '/'))]
			continue
		}
		next := joined(done, name, path)
		target := ""
		if (more || follow) && links < maxLinks {
			target = s.linkAt(next)
		}
		if target == "" {
			done = next
			continue
		}
		links++
		alias(filepath.Join(next, rest))
		if target[0] == '/' {
			done = ""
		}
		if more {
			target += "/"
		}
		rest = target + rest
	}
	if done == "" {
		return "/"
	}
	return done
}

// pastProject splits off the project's own path, which is known to hold no link unless the call has changed a part of it.
func (s *Scene) pastProject(path string) (done, rest string) {
	if s.bearing == nil || s.bearing.project == "" {
		return "", path
	}
	rest, within := strings.CutPrefix(path, s.bearing.project)
	if !within || !strings.HasPrefix(rest, "/") {
		return "", path
	}
	n := &s.overlay
	for name := range strings.SplitSeq(s.bearing.project[1:], "/") {
		if n = n.children[disk.Key(name)]; n == nil {
			break
		} else if n.form != untouched {
			return "", path
		}
	}
	return s.bearing.project, rest[1:]
}

// joined returns folder/name. That is mostly how the whole path starts, and then needs no memory of its own.
func joined(folder, name, whole string) string {
	end := len(folder) + 1 + len(name)
	if end <= len(whole) && whole[:len(folder)] == folder && whole[len(folder)] == '/' && whole[len(folder)+1:end] == name {
		return whole[:end]
	}
	return folder + "/" + name
}

// linkAt returns where a link leads, or "". Those of /proc and /dev would answer for Guard's process, not the agent's.
func (s *Scene) linkAt(path string) string {
	switch {
	case path == "/proc/self/root":
		return "/"
	case path == "/proc/self/cwd":
		return s.env.Cwd
	case virtual(path):
		return ""
	}
	return s.look(path).target
}

func virtual(path string) bool {
	return strings.HasPrefix(path, "/proc/") || strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}

// place puts something at a resolved path, in place of all that was there, and makes the folders above it.
func (s *Scene) place(path string, v view, children map[string]*node) {
	if parent := filepath.Dir(path); parent != path && !s.look(parent).exists() {
		s.place(parent, view{form: folder, created: true}, nil)
	}
	n := s.node(path)
	n.view, n.children = v, children
}

// remove takes away what is at a resolved path.
func (s *Scene) remove(path string) {
	before, n := s.look(path), s.node(path)
	was := *n
	n.view, n.children = view{form: absent}, nil
	s.unlessItRuns(func() {
		switch n := s.node(path); {
		case n.form == absent:
			*n = was
		case n.form == folder && n.disk == "" && before.form == folder:
			n.disk, n.created = before.disk, before.created
		}
	})
}
