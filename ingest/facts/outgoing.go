package facts

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/disk"
	"guard/ingest/git"
	"guard/ingest/manifests"
	"guard/ingest/places"
	"guard/ingest/secrets"
)

const maxCommittedFiles = 1000

// scan fills in what the commits of a push hold, and returns the text that they add.
func (g *gitCall) scan(push *ingest.Push, source string) (carried []string) {
	patches, whole := g.repo.outgoing(source)
	push.Secrets.More = !whole
	size := 0
	seen, dependencies := map[string]bool{}, map[ingest.Dependency]bool{}
	for _, patch := range patches {
		added := patch.Added()
		if size += len(added); size <= maxPayloadBytes {
			carried = append(carried, added)
		}
		push.ChangedLines += patch.Changed
		for _, name := range g.secretsIn(patch, added) {
			if name += " in " + cmp.Or(patch.Path, "a commit's message"); !seen[name] {
				seen[name] = true
				count(&push.Secrets, name)
			}
		}
		for _, dependency := range manifests.Added(patch.Path, patch.Lines) {
			if !dependencies[dependency] {
				dependencies[dependency] = true
				push.Dependencies = append(push.Dependencies, dependency)
			}
		}
	}
	return carried
}

func (g *gitCall) secretsIn(patch git.Patch, added string) (names []string) {
	kinds := places.Path("./" + patch.Path)
	if patch.Binary && kinds.Any(places.SecretFile) {
		return []string{"a key"}
	}
	// The call may have copied a secret file to a harmless name.
	if origin := g.scene.look(filepath.Join(g.repo.root, patch.Path)).disk; origin != "" {
		kinds |= g.scene.kindsByName(origin)
	}
	find := secrets.Find
	if kinds.Any(places.SecretFile) && !onlyPublic(added) {
		find = secrets.FindInFile
	}
	for _, secret := range find(added) {
		names = append(names, secret.Name)
	}
	return names
}

// outgoing returns the patches that no remote has of a revision or pattern, with those that the call commits.
func (r *repo) outgoing(source string) (patches []git.Patch, whole bool) {
	whole = !r.blind
	if r.Repo != nil && (len(r.merged) > 0 || !r.published(r.revision(source))) {
		tips, patterns := append(slices.Clip(r.merged), r.revision(source)), []string(nil)
		if strings.Contains(source, "*") {
			// The pattern may also match a tag or branch that the call starts.
			tips, patterns = slices.Concat(r.merged, slices.Sorted(maps.Values(r.started))), []string{source}
		} else if unknown(source) {
			tips = append(tips, "HEAD")
		}
		patches, whole, _ = r.Outgoing(tips, patterns)
	}
	committed, all := r.committed()
	return append(patches, committed...), whole && all
}

// proposedLines counts the lines that the current branch changes since it left a base, by default the main branch.
func (r *repo) proposedLines(base string) (changed int) {
	if r.Repo == nil {
		return 0
	}
	patches, _ := r.committed()
	for _, name := range []string{base, "HEAD", "main", "master"} {
		if ref := "refs/remotes/origin/" + name; r.Ref(ref) != "" {
			proposed, _, _ := r.Proposed(ref, r.revision("HEAD")) // What git cannot count stays uncounted.
			patches = append(patches, proposed...)
			break
		}
	}
	for _, patch := range patches {
		changed += patch.Changed
	}
	return changed
}

// published says, without a process, that a branch stands where origin has it.
func (r *repo) published(branch string) bool {
	if branch == "HEAD" {
		branch = r.Branch()
	}
	id := r.Ref("refs/heads/" + branch)
	return id != "" && id == r.Ref("refs/remotes/origin/"+branch)
}

// committed returns the patches of the commits that the call itself makes.
func (r *repo) committed() (patches []git.Patch, whole bool) {
	if r.root == "" || !r.did(commit) {
		return nil, true
	}
	files, whole := r.uncommitted()
	edited := map[string]bool{}
	for _, f := range append(files, r.written()...) {
		switch {
		case !f.committed:
		case len(patches) >= maxCommittedFiles:
			whole = false
		case f.New:
			patches = append(patches, r.additions(f.Path)...)
		default:
			edited[f.Path] = true
		}
	}
	if len(edited) == 0 {
		return patches, whole
	}
	edits, all, _ := r.Uncommitted()
	return append(patches, slices.DeleteFunc(edits, func(p git.Patch) bool { return !edited[p.Path] })...), whole && all
}

// uncommitted returns the files that were in no commit before the call: all of them in a repository that it starts.
func (r *repo) uncommitted() (files []pendingFile, whole bool) {
	if r.Repo != nil {
		files, whole, _ = r.pending("", true)
		// What the call has rewritten is counted as written.
		return slices.DeleteFunc(files, func(f pendingFile) bool {
			path := filepath.Join(r.root, f.Path)
			now := r.scene.look(path)
			return now.disk != path || f.New && now.writes != nil
		}), whole
	}
	secret, plain, whole := r.scene.filesIn(r.root, maxTreeVisits)
	return r.asNew(slices.DeleteFunc(append(secret, plain...), func(path string) bool { return r.scene.look(path).writes != nil })), whole
}

// written returns the files that the call has written in the working tree.
func (r *repo) written() []pendingFile {
	var paths []string
	r.scene.find(r.root).each(r.root, func(path string, n *node) {
		if n.form == file && len(paths) < maxCommittedFiles {
			paths = append(paths, path)
		}
	})
	return r.asNew(paths)
}

// asNew replays the call's steps on files that git has not been asked about.
func (r *repo) asNew(paths []string) (files []pendingFile) {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i], _ = disk.Below(path, r.root)
	}
	var ignored []string
	if r.Repo != nil && len(names) > 0 {
		ignored, _ = r.Ignored(names) // If git fails, no file is ruled out.
	}
	patterns, _ := r.scene.ReadFile(r.root + "/.gitignore")
	fresh := r.Repo == nil || r.scene.look(r.root+"/.gitignore").writes != nil
	for i, name := range names {
		change := git.Change{Path: name, New: true}
		change.Ignored = slices.Contains(ignored, name) || fresh && ignoredBy(strings.Split(patterns, "\n"), name)
		change.Untracked = !change.Ignored
		change.Unstaged = !change.Ignored && r.Repo != nil && !r.scene.look(paths[i]).created
		files = append(files, r.replay(change))
	}
	return files
}

// additions returns the patches that add a file, or the files of a folder.
func (r *repo) additions(name string) (patches []git.Patch) {
	path := filepath.Join(r.root, name)
	v := r.scene.look(path)
	if v.form == folder {
		secret, plain, _ := r.scene.filesIn(path, maxTreeVisits)
		for _, inner := range append(secret, plain...) {
			patches = append(patches, r.additions(strings.TrimPrefix(inner, r.root+"/"))...)
		}
		return patches
	}
	content, _ := v.text()
	if strings.Contains(content, "\x00") {
		return []git.Patch{{Path: name, Binary: true}}
	}
	return []git.Patch{git.Addition(name, content)}
}
