package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/disk"
	"guard/ingest/git"
	"guard/ingest/places"
)

// This file holds the git commands that act on the working tree and the index.

func (g *gitCall) add() {
	if len(g.words) > 0 || g.has("all", "update", "patch", "interactive", "pathspec-from-file") {
		g.track(step{action: stage, untracked: !g.has("update"), ignored: g.has("force")}, g.words)
	}
}

func (g *gitCall) commit() {
	if len(g.words) > 0 || g.has("all") {
		g.track(step{action: stage}, g.words)
	}
	g.track(step{action: commit}, g.words)
	g.noteMessage()
}

// noteMessage keeps the message of a commit or a tag, which a later push sends.
func (g *gitCall) noteMessage() {
	g.repo.messages = append(g.repo.messages, g.values("message")...)
	g.repo.messageSources = append(g.repo.messageSources, g.fromArgs...)
	if name := g.value("file"); name != "" && name != "-" {
		read := &ingest.Read{Effect: g.effect(), File: g.file(name)}
		if g.scene.Read(read); read.ID != "" {
			g.repo.messageSources = append(g.repo.messageSources, read.ID)
		}
	}
}

// discard adds the loss that find works out. Where git cannot be asked, the loss is unknown.
func (g *gitCall) discard(what string, find func(lost *ingest.Sample) error) {
	d := &ingest.Discard{Effect: g.effect(), What: what, Unknown: g.repo.blind}
	if g.repo.Repo != nil && find(&d.Lost) != nil {
		d.Unknown = true
	}
	g.scene.Add(d)
}

// discardFiles adds the loss of the selected files for which lost holds.
func (g *gitCall) discardFiles(what string, paths git.Pathspec, others bool, lost func(f pendingFile, path string) bool) {
	g.discard(what, func(sample *ingest.Sample) error {
		files, whole, err := g.repo.pending(paths.Prefix(), others)
		sample.More = !whole && err == nil
		for _, f := range files {
			path := filepath.Join(g.repo.root, f.Path)
			if (paths.Match(f.Path) || f.Dir && paths.Names(f.Path)) && lost(f, path) {
				count(sample, g.scene.shortName(path))
			}
		}
		return err
	})
}

// discardEdits adds the loss of what is edited in the working tree, and if asked of what is staged.
func (g *gitCall) discardEdits(args []string, staged bool) {
	g.discardFiles("edits", g.pathspec(args), false, func(f pendingFile, path string) bool {
		return (f.Unstaged || staged && f.Staged) && !g.scene.backedUp(path)
	})
	// A file that the call itself has staged goes too, though git has not heard of it yet.
	if staged && slices.ContainsFunc(g.repo.steps, func(st *step) bool { return st.action == stage && st.untracked }) {
		g.discardFiles("untracked", g.pathspec(args), true, func(f pendingFile, path string) bool {
			return f.New && f.Staged && g.scene.ownWork(path)
		})
	}
}

func (g *gitCall) reset() {
	target := g.word(0)
	if !g.has("hard", "merge", "keep", "soft") {
		paths := g.words
		if target != "" && g.dashes != 0 && !g.isPath(target) {
			paths = paths[1:]
		}
		if len(g.words) == 1 && len(paths) == 0 && !isHead(target) {
			g.repo.note(step{action: uncommit})
		}
		g.track(step{action: unstage}, paths)
		return
	}
	if !isHead(target) {
		g.repo.note(step{action: uncommit})
	}
	switch {
	case g.has("soft"):
		return
	case g.has("hard"):
		g.discardEdits(nil, true)
	case g.has("merge"):
		g.discardFiles("edits", git.Pathspec{}, false, func(f pendingFile, _ string) bool { return f.Staged && !f.Unstaged })
	}
	if !isHead(target) {
		g.abandon([]string{g.repo.revision("HEAD")}, g.repo.branches(), target)
	}
}

// isPath says whether git would take an argument that no "--" settles for a path, and not for a revision.
func (g *gitCall) isPath(arg string) bool {
	if _, started := g.repo.started[arg]; started || isHead(arg) {
		return false
	}
	if unknown(arg) {
		// Of what cannot be worked out, only the output of a command that lists files is taken for paths.
		return slices.ContainsFunc([]string{"--name-only", "ls-files", "(find ", "(ls ", "grep -l", "grep -rl"}, func(lists string) bool {
			return strings.Contains(arg, lists)
		})
	}
	if arg == "." || strings.HasPrefix(arg, ":") || strings.ContainsAny(arg, "*?[") {
		return true
	}
	if _, exists := g.scene.Stat(g.path(arg)); !exists || g.repo.Repo == nil {
		return false
	}
	return g.repo.Ref("refs/heads/"+arg) == "" && g.repo.Ref("refs/tags/"+arg) == ""
}

func (g *gitCall) checkout() {
	revision, paths := g.word(0), g.wordsFrom(1)
	created := g.value("b", "B", "orphan")
	if created == "" && (g.dashes == 0 || g.dashes < 0 && g.isPath(revision)) {
		revision, paths = "", g.words
	}
	if len(paths) > 0 || g.has("patch", "pathspec-from-file") {
		if !g.has("ours", "theirs", "merge") {
			g.discardEdits(paths, revision != "")
		}
		return
	}
	g.changeBranch(revision, created, g.has("B"))
}

func (g *gitCall) switchBranch() {
	g.changeBranch(g.word(0), g.value("create", "force-create", "orphan"), g.has("force-create"))
}

func (g *gitCall) changeBranch(revision, created string, overwrites bool) {
	if g.has("force", "discard-changes") {
		g.discardEdits(nil, true)
	}
	if overwrites {
		g.abandon([]string{"refs/heads/" + created}, []string{created}, cmp.Or(revision, "HEAD"))
	}
	if created == "" && g.has("track") {
		_, created, _ = strings.Cut(revision, "/")
	}
	switch {
	case created != "":
		g.repo.start(created, revision)
		g.repo.switchTo(knownBranch(created))
	case g.has("detach"):
		g.repo.switchTo("")
	case !isHead(revision):
		g.repo.switchTo(knownBranch(revision))
	}
}

// knownBranch returns a branch's name, or "" if only git can tell which is meant.
func knownBranch(name string) string {
	if unknown(name) || name == "-" || strings.Contains(name, "@{") {
		return ""
	}
	return name
}

func (g *gitCall) restore() {
	switch {
	case g.has("staged") && !g.has("worktree"):
		g.track(step{action: unstage}, g.words)
	case !g.has("ours", "theirs", "merge"):
		g.discardEdits(g.words, g.has("staged"))
	}
}

func (g *gitCall) plumbingCheckout() {
	switch {
	case g.has("reset") && g.has("u"):
		g.discardEdits(nil, true)
	case g.has("force", "f") && !g.has("prefix"):
		g.discardEdits(g.words, false)
	}
}

func (g *gitCall) clean() {
	optional := g.config().Get("clean.requireForce") != "" && !g.config().True("clean.requireForce")
	if g.has("dry-run") || !g.has("force", "interactive") && !optional {
		return
	}
	args := g.words
	if len(args) == 0 {
		args = []string{"."}
	}
	paths, s := g.pathspec(args), g.scene
	takesFolders := g.has("d") || len(g.words) > 0
	g.discardFiles("untracked", paths, true, func(f pendingFile, path string) bool {
		switch {
		case !f.Untracked && !f.Ignored, !s.look(path).exists(), ignoredBy(g.values("exclude"), f.Path) && !g.has("X"):
			return false
		case !takesFolders && (f.Dir || g.inUntrackedFolder(f.Path)):
			return false
		case f.Ignored:
			return g.has("x", "X") && s.survey(s.spotAt(path, false)).precious.Count > 0
		}
		// A repository within this one takes a second -f.
		return !g.has("X") && s.ownWork(path) && (!f.Dir || len(g.values("force")) > 1)
	})
}

// inUntrackedFolder says whether a file's folder, other than the working directory, holds nothing that git tracks.
func (g *gitCall) inUntrackedFolder(name string) bool {
	dir := filepath.Dir(name)
	if dir == "." || disk.Key(filepath.Join(g.repo.root, dir)) == disk.Key(g.cwd) {
		return false
	}
	if g.repo.untrackedFolders == nil {
		// If git fails, no file is ruled out.
		found, _ := g.repo.UntrackedFolders()
		g.repo.untrackedFolders = append([]string{}, found...)
	}
	return slices.ContainsFunc(g.repo.untrackedFolders, func(folder string) bool { return disk.Within(name, folder) })
}

// ignoredBy says whether simple .gitignore patterns cover a relative path.
func ignoredBy(patterns []string, name string) (ignored bool) {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(strings.TrimSpace(pattern), "!")
		pattern = strings.TrimPrefix(strings.TrimSuffix(pattern, "/"), "**/")
		for at := name; at != "." && at != "/"; at = filepath.Dir(at) {
			whole, _ := filepath.Match(strings.TrimPrefix(pattern, "/"), at)
			if base, _ := filepath.Match(pattern, filepath.Base(at)); whole || base {
				ignored = !negated
			}
		}
	}
	return ignored
}

func (g *gitCall) worktree() {
	switch {
	case g.word(0) == "add" && g.word(1) != "":
		g.scene.Write(&ingest.Write{Effect: g.effect(), File: g.file(g.word(1)), How: "mkdir"})
	case g.word(0) == "remove" && g.has("force"):
		g.discardTree(g.word(1))
	}
}

func (g *gitCall) submodule() {
	if g.word(0) != "deinit" && g.word(0) != "update" || !g.has("force") || g.repo.Repo == nil {
		return
	}
	paths := g.pathspec(g.wordsFrom(1))
	for _, module := range g.repo.Submodules() {
		if paths.Match(module) {
			g.discardTree(filepath.Join(g.repo.root, module))
		}
	}
}

// discardTree adds the loss of all that is uncommitted in another working tree.
func (g *gitCall) discardTree(arg string) {
	other := *g
	other.repo = &repo{scene: g.scene, blind: true}
	if path := g.path(arg); path != "" && g.run.Machine == "" {
		other.repo = cmp.Or(g.scene.repoAt(g.scene.resolve(path, true)), g.worktreeNamed(arg))
	}
	other.discardFiles("edits", git.Pathspec{}, true, func(f pendingFile, _ string) bool {
		return f.Staged || f.Unstaged || f.Untracked && !places.Path("./"+f.Path).Any(places.Cache)
	})
}

// worktreeNamed finds a worktree by the last name of its path, as git does.
func (g *gitCall) worktreeNamed(name string) *repo {
	if g.repo.Repo != nil {
		if root := g.repo.Worktree(name); root != "" {
			return cmp.Or(g.scene.repoAt(root), &repo{scene: g.scene})
		}
	}
	return &repo{scene: g.scene}
}
