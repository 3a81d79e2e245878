package facts

import (
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/places"
)

// This file holds the git commands that read, write or delete files as any other program would.

// protected files matter for being in their place, and not only for their content.
const protected = places.Guard | places.AgentSettings | places.AgentExtension | places.HoldsGuard | places.HoldsAgentSettings

// remove is git rm, which refuses to lose an edit unless it is forced.
func (g *gitCall) remove() {
	if g.has("cached", "dry-run") {
		return
	}
	if g.has("force") {
		g.discardEdits(g.words, true)
	}
	for _, arg := range g.words {
		// Git keeps the content, so as a delete this only matters where a file must stay in its place.
		d := &ingest.Delete{Effect: g.effect(), File: g.file(arg), How: "move"}
		if p := g.scene.locate(&d.Effect, &d.File, false); p.path != "" && (p.kinds | g.scene.protectedKinds(p)).Any(protected) {
			d.Recursive = p.form == folder
			g.scene.Delete(d)
		}
	}
}

func (g *gitCall) move() {
	if len(g.words) < 2 || g.has("dry-run") {
		return
	}
	s, last := g.scene, len(g.words)-1
	into, _ := s.Stat(g.path(g.words[last]))
	for _, arg := range g.words[:last] {
		from, to := g.file(arg), g.file(g.words[last])
		if into.Dir {
			to = g.file(filepath.Join(g.words[last], filepath.Base(arg)))
		}
		entry, _ := s.Stat(from.Path)
		from.Recursive, to.Recursive = entry.Dir, entry.Dir
		read := &ingest.Read{Effect: g.effect(), File: from}
		s.Read(read)
		write := &ingest.Write{Effect: g.effect(), File: to, How: "move", Source: from.Path}
		write.From = []string{read.ID}
		s.Write(write)
		s.Delete(&ingest.Delete{Effect: g.effect(), File: from, How: "move"})
	}
}

// show reads the secret files that are named as REVISION:PATH.
func (g *gitCall) show() {
	for _, arg := range g.words {
		_, name, ok := strings.Cut(arg, ":")
		if !ok || !places.Path("./"+name).Any(places.SecretFile) || g.has("e", "t", "s") {
			continue
		}
		read := &ingest.Read{Effect: g.effect(), File: g.file(name)}
		if !strings.HasPrefix(name, "./") && g.repo.root != "" {
			read.Path = filepath.Join(g.repo.root, name)
		}
		read.Shown = g.run.Shown
		g.scene.Read(read)
		// The revision's text counts, whatever the working tree has now.
		if read.Exists = true; !slices.Contains(read.Kinds, "secret_file") {
			read.Kinds = append(read.Kinds, "secret_file")
		}
		g.sources = append(g.sources, read.ID)
	}
}

// noteRevert treats "git show REVISION:FILE > FILE" as the checkout that it is.
func (s *Scene) noteRevert(w *ingest.Write, p spot) {
	for _, id := range w.From {
		run, ok := s.byID(id).(*ingest.Run)
		if !ok || run.Program != "git" || run.Command != "show" && run.Command != "cat-file" || w.How != "replace" {
			continue
		}
		g := &gitCall{scene: s, run: run, cwd: run.Cwd}
		g.readGlobals(run.Args)
		if slices.ContainsFunc(run.Operands, func(arg string) bool {
			_, name, _ := strings.Cut(arg, ":")
			return filepath.Join(g.repo.root, name) == p.path
		}) {
			g.discardEdits([]string{p.path}, false)
		}
	}
}

// diffFiles is git diff --no-index, which prints any two files.
func (g *gitCall) diffFiles() {
	for _, arg := range g.words {
		read := &ingest.Read{Effect: g.effect(), File: g.file(arg), Partial: true}
		read.Shown, read.Withheld = g.run.Shown, g.has("stat", "shortstat", "numstat", "name-only", "name-status", "quiet")
		if g.scene.Read(read); read.ID != "" && !read.Withheld {
			g.sources = append(g.sources, read.ID)
		}
	}
}

// applyPatches edits the files that patch files name.
func (g *gitCall) applyPatches() {
	if g.has("check", "stat", "cached") || g.run.Machine != "" {
		return
	}
	if diff := g.pipedDiff(); diff != nil && g.has("reverse") {
		g.discardEdits(slices.DeleteFunc(slices.Clone(diff.Operands), isHead), slices.ContainsFunc(diff.Operands, isHead))
	}
	for _, arg := range g.words {
		patch, _ := g.scene.ReadFile(g.path(arg))
		for line := range strings.Lines(patch) {
			if name, ok := strings.CutPrefix(line, "+++ b/"); ok {
				name, _, _ = strings.Cut(strings.TrimSuffix(name, "\n"), "\t")
				g.scene.Write(&ingest.Write{Effect: g.effect(), File: g.file(name), How: "edit"})
			}
		}
	}
}

// pipedDiff returns the git diff whose output this command takes for its patch, or nil.
func (g *gitCall) pipedDiff() *ingest.Run {
	runs := g.scene.effects.Runs["git"]
	if len(runs) < 2 || len(g.words) > 0 && g.words[0] != "-" {
		return nil
	}
	if before := runs[len(runs)-2]; before.Command == "diff" && !before.Shown {
		return before
	}
	return nil
}
