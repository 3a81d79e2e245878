package facts

import (
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest/disk"
	"guard/ingest/git"
)

// maxNarrowQueries is how many paths git is asked about one by one, before it is asked about the whole tree once.
const maxNarrowQueries = 4

// repo is a repository with what the call has done to it so far.
type repo struct {
	// Repo is nil where nothing is on the disk: there is no repository, the call makes it, or it is blind.
	*git.Repo
	scene *Scene
	root  string
	// blind says that the repository is on another machine or at an unknown place.
	blind bool

	settings *git.Config
	// switched holds the branches that may be current once the call has switched. An unknown one is "".
	switched []string
	// started gives the revision that each of the call's new branches or tags starts at.
	started map[string]string
	// kept are the revisions that these or a push make safe, and merged those that the call merges.
	kept, merged []string
	steps        []*step
	// messages are the texts of the call's commits, and messageSources the ids of what flows into them.
	messages, messageSources []string
	// applied are the older stashes whose content the call has put back.
	applied []string

	statuses         map[statusQuery]status
	untrackedFolders []string
}

// repoAround returns the repository that git would use in a folder.
func (s *Scene) repoAround(machine, dir string) *repo {
	if machine != "" || !filepath.IsAbs(dir) {
		return &repo{scene: s, blind: true}
	}
	for dir = s.resolve(dir, true); dir != "/"; dir = filepath.Dir(dir) {
		if r := s.repos[dir]; r != nil {
			return r
		}
		if found := s.look(dir + "/.git"); found.exists() && found.disk != "" {
			if r := s.repoAt(filepath.Dir(found.disk)); r != nil {
				return r
			}
		}
	}
	return &repo{scene: s}
}

func (r *repo) config() *git.Config {
	switch {
	case r.settings != nil:
	case r.Repo != nil:
		r.settings = &git.Config{Settings: slices.Clone(r.Config().Settings)}
	case r.blind:
		r.settings = &git.Config{}
	default:
		if r.scene.userConfig == nil {
			r.scene.userConfig = git.UserConfig(r.scene.env.Home)
		}
		r.settings = &git.Config{Settings: slices.Clone(r.scene.userConfig.Settings)}
	}
	return r.settings
}

// branches returns the branches that may be current.
func (r *repo) branches() []string {
	switch {
	case r.switched != nil:
		return r.switched
	case r.Repo != nil:
		return []string{r.Branch()}
	}
	return []string{""}
}

func (r *repo) switchTo(branch string) {
	before := r.branches()
	r.switched = []string{branch}
	r.scene.unlessItRuns(func() {
		r.switched = slices.Concat(r.switched, before)
		slices.Sort(r.switched)
		r.switched = slices.Compact(r.switched)
	})
}

// start notes a new branch or tag.
func (r *repo) start(name, at string) {
	at = r.revision(at)
	put(&r.started, name, at)
	r.keep(at)
}

func (r *repo) keep(revision string) {
	n := len(r.kept)
	r.kept = append(r.kept, revision)
	r.scene.unlessItRuns(func() { r.kept = r.kept[:n] })
}

// revision spells a name as the repository knows it before the call.
func (r *repo) revision(name string) string {
	if isHead(name) {
		name = "HEAD"
		if r.switched != nil && r.switched[0] != "" {
			name = r.switched[0]
		}
	}
	if at, ok := r.started[name]; ok {
		return at
	}
	return name
}

func isHead(name string) bool { return name == "" || name == "HEAD" || name == "@" }

// action is what a step does to the files that it selects.
type action uint8

const (
	stage action = iota
	unstage
	commit
	uncommit
	stash
	unstash
)

// step is a git command of the call that moves content between the working tree, the index, a commit and a stash.
// Steps are only noted, so that add and commit cost nothing, and are replayed when a later effect asks.
type step struct {
	action action
	paths  git.Pathspec
	// untracked and ignored say whether it takes such files too.
	untracked, ignored bool
	// doubtful says that it may not have run.
	doubtful bool
}

func (r *repo) note(st step) {
	r.steps = append(r.steps, &st)
	r.scene.unlessItRuns(func() { st.doubtful = true })
}

func (r *repo) did(a action) bool {
	return slices.ContainsFunc(r.steps, func(st *step) bool { return st.action == a })
}

// pendingFile is content that was in no commit before the call, and where the call's steps have put it.
type pendingFile struct {
	git.Change
	committed bool
	// shelved is the file as it was when a stash took it.
	shelved *git.Change
}

func (r *repo) replay(change git.Change) pendingFile {
	f := pendingFile{Change: change}
	for _, st := range r.steps {
		if st.paths.Match(f.Path) {
			f.undergo(st)
		}
	}
	return f
}

func (f *pendingFile) undergo(st *step) {
	before := f.Change
	taken := f.Staged || f.Unstaged || f.Untracked && st.untracked || f.Ignored && st.ignored
	switch {
	case st.action == stage && taken:
		f.Staged, f.Unstaged, f.Untracked, f.Ignored = true, false, false, false
	case st.action == unstage && f.Staged:
		f.Staged, f.Unstaged, f.Untracked = false, !f.New, f.New
	case st.action == commit && f.Staged:
		f.Staged, f.committed = false, true
	case st.action == uncommit && f.committed:
		f.Staged, f.committed = true, st.doubtful
	case st.action == stash && taken:
		f.Staged, f.Unstaged, f.Untracked, f.Ignored, f.shelved = false, false, false, false, &before
	case st.action == unstash && f.shelved != nil:
		f.Change = *f.shelved
		if !st.doubtful {
			f.shelved = nil
		}
	}
	if st.doubtful {
		f.Staged, f.Unstaged = f.Staged || before.Staged, f.Unstaged || before.Unstaged
		f.Untracked, f.Ignored = f.Untracked || before.Untracked, f.Ignored || before.Ignored
	}
}

type statusQuery struct {
	below  string
	others bool
}

type status struct {
	changes []git.Change
	whole   bool
	err     error
}

// pending returns the uncommitted files below a path relative to the root, as the call's steps leave them.
func (r *repo) pending(below string, others bool) (files []pendingFile, whole bool, err error) {
	query := statusQuery{below, others}
	if _, asked := r.statuses[statusQuery{"", others}]; asked || len(r.statuses) >= maxNarrowQueries {
		query.below = ""
	}
	found, ok := r.statuses[query]
	if !ok {
		found.changes, found.whole, found.err = r.Status(query.below, others)
		slices.SortFunc(found.changes, func(a, b git.Change) int { return byPath(a, b.Path) })
		put(&r.statuses, query, found)
	}
	for _, change := range found.concerning(below) {
		files = append(files, r.replay(change))
	}
	return files, found.whole, found.err
}

func byPath(change git.Change, path string) int {
	return strings.Compare(disk.Key(change.Path), disk.Key(path))
}

// concerning returns the changes at or below a path, and an ignored folder above it. A glob asks once for each match.
func (s status) concerning(path string) (changes []git.Change) {
	if path == "" {
		return s.changes
	}
	for at := path; at != "."; at = filepath.Dir(at) {
		i, _ := slices.BinarySearchFunc(s.changes, at, byPath)
		for ; i < len(s.changes) && byPath(s.changes[i], at) == 0; i++ {
			changes = append(changes, s.changes[i])
		}
	}
	// The byte after '/' is '0'.
	first, _ := slices.BinarySearchFunc(s.changes, path+"/", byPath)
	end, _ := slices.BinarySearchFunc(s.changes, path+"0", byPath)
	return append(changes, s.changes[first:end]...)
}
