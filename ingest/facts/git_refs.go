package facts

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
	"guard/ingest/git"
)

// This file holds the git commands that act on branches, stashes and history.

var errUnknowable = errors.New("only known when the command runs")

// abandon adds the loss of the commits that only the tips reach, once the branches are gone or point at the target.
func (g *gitCall) abandon(tips, branches []string, target string) {
	g.discard("commits", func(lost *ingest.Sample) error {
		if slices.ContainsFunc(tips, unknown) {
			return errUnknowable
		}
		commits, whole, err := g.repo.Orphans(tips, branches, append(slices.Clip(g.repo.kept), target))
		countAll(lost, commits, whole || err != nil)
		return err
	})
}

func countAll(sample *ingest.Sample, names []string, whole bool) {
	for _, name := range names {
		count(sample, name)
	}
	sample.More = !whole
}

func (g *gitCall) deleteBranches(names []string, target string) {
	tips := make([]string, len(names))
	for i, name := range names {
		tips[i] = "refs/heads/" + name
	}
	g.abandon(tips, names, target)
}

func (g *gitCall) branch() {
	forced := g.has("force", "D", "M", "C")
	switch {
	case len(g.words) == 0 || g.has("remotes", "all", "list", "contains", "no-contains", "merged", "no-merged", "points-at", "set-upstream-to"):
	case g.has("delete", "D"):
		if forced {
			g.deleteBranches(g.words, "")
		}
	case g.has("move", "M", "copy", "C"):
		name, source := g.words[len(g.words)-1], "HEAD"
		if len(g.words) > 1 {
			source = g.words[0]
		}
		if forced {
			g.deleteBranches([]string{name}, g.repo.revision(source))
		}
		g.repo.start(name, source)
		if g.has("move", "M") && (source == "HEAD" || slices.Contains(g.repo.branches(), source)) {
			g.repo.switchTo(knownBranch(name))
		}
	default:
		if forced {
			g.deleteBranches(g.words[:1], g.repo.revision(g.word(1)))
		}
		g.repo.start(g.word(0), g.word(1))
	}
}

func (g *gitCall) merge() {
	g.repo.merged = append(g.repo.merged, g.words...)
	for _, name := range g.words {
		g.repo.keep(name)
	}
}

func (g *gitCall) tag() {
	if len(g.words) > 0 && !g.has("delete", "list", "verify") {
		g.repo.start(g.word(0), g.word(1))
		g.noteMessage()
	}
}

func (g *gitCall) updateRef() {
	name, isBranch := strings.CutPrefix(g.word(0), "refs/heads/")
	target := g.word(1)
	if g.has("d", "delete") {
		target = ""
	}
	switch {
	case name == "refs/stash":
		g.dropStashes(-1)
	case name == "HEAD":
		g.deleteBranches(g.repo.branches(), target)
	case isBranch || unknown(name):
		g.deleteBranches([]string{name}, target)
	}
}

func (g *gitCall) stash() {
	verb, name := g.word(0), g.word(1)
	if g.dashes == 0 {
		verb = ""
	}
	st := step{action: stash, untracked: g.has("include-untracked", "all"), ignored: g.has("all")}
	switch verb {
	case "", "push", "save":
		paths := g.wordsFrom(min(len(verb), 1))
		if verb == "save" {
			paths = nil
		}
		if !g.has("staged") {
			g.track(st, paths)
		}
	case "pop", "apply":
		g.repo.applied = append(g.repo.applied, stashIndex(name))
		g.scene.unlessItRuns(func() { g.repo.applied = nil })
		g.repo.note(step{action: unstash})
		if verb == "pop" {
			g.repo.applied = nil
		}
	case "drop":
		if !slices.Contains(g.repo.applied, stashIndex(name)) {
			g.dropStash(name)
		}
		g.repo.applied = nil
	case "clear":
		g.dropStashes(-1)
	}
}

// stashIndex returns the N of stash@{N}.
func stashIndex(name string) string {
	return cmp.Or(strings.TrimSuffix(strings.TrimPrefix(name, "stash@{"), "}"), "0")
}

func (g *gitCall) dropStash(name string) {
	index, err := strconv.Atoi(stashIndex(name))
	if err != nil {
		g.discard("stash", func(*ingest.Sample) error { return errUnknowable })
		return
	}
	g.dropStashes(index)
}

// dropStashes adds the loss of the stash at an index, or of all for -1.
func (g *gitCall) dropStashes(index int) {
	g.discard("stash", func(lost *ingest.Sample) error {
		stashes, err := g.repo.Stashes()
		if g.repo.shelves() {
			stashes = slices.Insert(stashes, 0, "the stash that this command makes")
		}
		for i, name := range stashes {
			if index < 0 || i == index {
				count(lost, name)
			}
		}
		return err
	})
}

// shelves says whether a stash that the call has made still holds something.
func (r *repo) shelves() bool {
	if !r.did(stash) {
		return false
	}
	files, _, err := r.pending("", true)
	return err != nil || slices.ContainsFunc(files, func(f pendingFile) bool { return f.shelved != nil })
}

// soon says whether an expiry date gives up git's grace period.
func soon(date string) bool { return date != "" && date != "never" && date != "false" }

func (g *gitCall) reflog() {
	expires := g.word(0) == "expire" && slices.ContainsFunc(g.values("expire", "expire-unreachable"), soon)
	if g.has("dry-run") || !expires && g.word(0) != "delete" && g.word(0) != "drop" {
		return
	}
	g.discard("commits", func(lost *ingest.Sample) error {
		commits, whole, err := g.repo.Forgotten()
		countAll(lost, commits, whole || err != nil)
		return err
	})
	// The list of stashes is a reflog.
	if g.has("all") && soon(g.value("expire")) || strings.Contains(g.word(1), "stash") {
		g.dropStashes(-1)
	}
}

// prune destroys dropped stashes and other commits that nothing refers to.
func (g *gitCall) prune(always bool) {
	if !g.has("dry-run") && (always || soon(g.value("prune"))) {
		g.discard("commits", func(lost *ingest.Sample) error {
			commits, whole, err := g.repo.Dangling()
			countAll(lost, commits, whole || err != nil)
			return err
		})
	}
}

func (g *gitCall) rewriteHistory() {
	if g.has("dry-run", "analyze", "version") {
		return
	}
	g.discard("history", func(lost *ingest.Sample) error {
		count(lost, cmp.Or(g.repo.branches()[0], "HEAD"))
		return nil
	})
}

func (g *gitCall) init() {
	path := g.path(g.word(0))
	if path == "" || g.run.Machine != "" {
		return
	}
	if root := g.scene.resolve(path, true); g.scene.repoAround("", root).root != root {
		g.scene.Write(&ingest.Write{Effect: g.effect(), File: ingest.File{Path: root + "/.git"}, How: "mkdir"})
		r := &repo{scene: g.scene, root: root, settings: git.UserConfig(g.scene.env.Home)}
		r.switched = []string{cmp.Or(g.value("initial-branch"), r.settings.Get("init.defaultBranch"), "master")}
		put(&g.scene.repos, root, r)
	}
}
