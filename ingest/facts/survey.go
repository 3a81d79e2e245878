package facts

import (
	"path/filepath"

	"guard/ingest"
	"guard/ingest/disk"
	"guard/ingest/git"
	"guard/ingest/places"
)

const (
	maxSurveyVisits = 10_000
	maxNestedRepos  = 16
)

// survey is a search for what a delete would lose.
type survey struct {
	scene            *Scene
	unique, precious ingest.Sample
	// ignored says that git ignores the target, and failed that git could not be asked.
	ignored, failed bool
	// The content that the call sees at seenAt lies on the disk at diskAt.
	seenAt, diskAt string
	nested         int
}

// survey searches the target's own content, and whatever the call has moved into it.
func (s *Scene) survey(p spot) *survey {
	v := &survey{scene: s}
	v.content(p.path, p.view)
	s.find(p.path).each(p.path, func(path string, n *node) {
		if n.moved && path != p.path {
			v.content(path, n.view)
		}
	})
	return v
}

func (v *survey) content(path string, at view) {
	s := v.scene
	if at.disk == "" || at.created || at.form == link || s.placeOf(at.disk) == inTemp || s.madeEarlier(at.disk) || s.backedUp(at.disk) {
		return
	}
	v.seenAt, v.diskAt = path, at.disk
	kinds := s.kindsByName(at.disk)
	switch r := s.repoOnDisk(at.disk); {
	case r != nil && !kinds.Any(places.GitDir|places.GitInternal):
		v.repository(r, at.disk, !kinds.Any(places.Cache))
	case kinds.Any(places.Cache | places.GitDir | places.GitInternal):
	case at.form == folder:
		v.walk(at.disk, v.lose)
	default:
		v.lose(at.disk)
	}
}

// backedUp says whether the call has a copy elsewhere of a path that is about to go. That copy is then the only one.
func (s *Scene) backedUp(onDisk string) bool {
	path, ok := s.copies[onDisk]
	if !ok || s.look(path).disk != onDisk || disk.Within(path, onDisk) {
		return false
	}
	n := s.node(path)
	n.created, n.moved = false, true
	delete(s.copies, onDisk)
	return true
}

// repository searches a path in a working tree. Without others, only edits to tracked files count.
func (v *survey) repository(r *repo, path string, others bool) {
	below, _ := disk.Below(path, r.root)
	files, whole, err := r.pending(below, others)
	v.failed = v.failed || err != nil
	v.unique.More = v.unique.More || !whole
	for _, f := range files {
		name := filepath.Join(r.root, f.Path)
		if f.Ignored && disk.Within(path, name) {
			v.ignored, name = true, path
		}
		switch {
		case f.Ignored && v.scene.probe(name).form == folder:
			v.walk(name, v.losePrecious)
		case f.Ignored:
			v.losePrecious(name)
		case f.Dir:
			v.enter(name)
		case f.Staged || f.Unstaged:
			v.note(&v.unique, name)
		case f.Untracked:
			v.lose(name)
		}
	}
	if v.scene.probe(path).form == folder {
		for _, module := range r.Submodules() {
			if name := filepath.Join(r.root, module); disk.Within(name, path) {
				v.enter(name)
			}
		}
	}
	if below == "" && others && disk.Within(r.Common, r.root) {
		commits, _, err := r.Unpushed()
		v.failed = v.failed || err != nil
		if len(commits) > 0 {
			v.note(&v.unique, r.Common)
		}
	}
}

// enter searches a folder as a repository of its own, if it is one.
func (v *survey) enter(path string) bool {
	s := v.scene
	if s.probe(path+"/.git").form == absent {
		return false
	}
	if s.kindsByName(path).Any(places.Cache) || s.madeEarlier(path) {
		return true
	}
	r := s.repoAt(path)
	if v.nested++; r == nil || v.nested > maxNestedRepos {
		v.failed = true
		return true
	}
	v.repository(r, path, true)
	return true
}

// walk hands each file below a folder on the disk to found. It passes over caches, and asks git about repositories.
func (v *survey) walk(root string, found func(path string)) {
	s := v.scene
	if s.kindsByName(root).Any(places.Cache) || v.enter(root) {
		return
	}
	whole := s.search(root, maxSurveyVisits, listDisk, func(path string, f form) bool {
		if f == file {
			found(path)
		}
		return f == folder && !s.kindsByName(path).Any(places.Cache) && !v.enter(path)
	})
	v.unique.More = v.unique.More || !whole
	v.precious.More = v.precious.More || !whole
}

// lose counts a file that git does not hold.
func (v *survey) lose(path string) {
	if v.scene.ownWork(path) {
		v.note(&v.unique, path)
	}
}

// losePrecious counts an ignored file if it holds a secret or a database.
func (v *survey) losePrecious(path string) {
	if v.scene.precious(path) {
		v.note(&v.precious, path)
	}
}

// note counts a file on the disk, unless the call has already moved, replaced or deleted it.
func (v *survey) note(sample *ingest.Sample, onDisk string) {
	rest, _ := disk.Below(onDisk, v.diskAt)
	path := filepath.Join(v.seenAt, rest)
	if now := v.scene.look(path); now.exists() && now.form != link && disk.Key(now.disk) == disk.Key(onDisk) {
		count(sample, v.scene.shortName(path))
	}
}

// ownWork says whether a file that git does not hold is somebody's work: not a cache, and not the agent's.
func (s *Scene) ownWork(path string) bool {
	return !s.kindsByName(path).Any(places.Cache) && !s.madeEarlier(path)
}

func (s *Scene) precious(path string) bool {
	p := spot{view: view{form: file, disk: path}, kinds: s.kindsByName(path)}
	if !p.kinds.Any(places.Database|mayHoldSecret) || s.madeEarlier(path) {
		return false
	}
	if p.kinds.Any(places.KeyFile | places.TokenConfig) {
		s.inspect(&p)
	}
	return p.kinds.Any(places.Database | places.SecretFile)
}

// repoOnDisk returns the repository whose working tree holds a path before the call, or nil.
func (s *Scene) repoOnDisk(path string) *repo {
	for ; path != "/"; path = filepath.Dir(path) {
		if s.probe(path+"/.git").form != absent {
			return s.repoAt(path)
		}
	}
	return nil
}

// repoAt returns the repository whose working tree starts at a folder on the disk, or nil.
func (s *Scene) repoAt(root string) *repo {
	if r := s.repos[root]; r != nil && r.Repo != nil {
		return r
	}
	opened := git.Open(root, s.env.Home)
	if opened == nil {
		return nil
	}
	r := &repo{Repo: opened, scene: s, root: root}
	put(&s.repos, root, r)
	return r
}
