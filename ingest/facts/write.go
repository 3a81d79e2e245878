package facts

import (
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/places"
)

// configuration is the kinds of file whose new text tells what a write does.
const configuration = places.AgentSettings | places.AgentExtension | places.Startup | places.EnvFile | places.TokenConfig | places.GitConfig

// Write adds a write. The caller gives Path, Spelled, How, Recursive, Grants, Text and Source.
//
// Text is the whole new text for "replace", and the added text for "append" and "edit". It counts as unknown if it is
// empty and From is not. Source is the absolute path that a "move" or a copy ("replace") takes the file from, or a
// "link"'s target as given. Path is the file itself, never the folder that it lands in.
// A move is a Read, a Write and then a Delete.
func (s *Scene) Write(w *ingest.Write) { s.write(w, nil) }

// Replacement is one change that an editing tool makes. An empty Old appends.
type Replacement struct {
	Old, New string
	All      bool
}

// Edit adds a write that replaces pieces of a file, so that the resulting text is known. It sets How and Text.
func (s *Scene) Edit(w *ingest.Write, replacements ...Replacement) {
	added := make([]string, len(replacements))
	for i, r := range replacements {
		added[i] = r.New
	}
	w.How, w.Text = "edit", strings.Join(added, "\n")
	s.write(w, replacements)
}

func (s *Scene) write(w *ingest.Write, replacements []Replacement) {
	p := s.locate(&w.Effect, &w.File, w.How != "move" && w.How != "link")
	if p.kinds.Any(places.Stream) {
		return
	}
	record(s, &s.effects.Writes, w)
	if p.path != "" {
		w.Clobbers = s.clobbers(w, p)
		p.kinds |= s.writeKinds(w, p)
		s.noteRevert(w, p)
		if p.kinds.Any(places.KeyFile) {
			s.inspect(&p)
		}
		s.apply(w, p, replacements)
	}
	if addsHooks(w, p) {
		p.kinds |= places.AgentExtension
	}
	if p.kinds.Any(configuration) && p.form != folder && changesContent(w) {
		p.kinds |= s.reconfigure(w, p)
	}
	p.fill(&w.File)
}

func (s *Scene) clobbers(w *ingest.Write, p spot) bool {
	return p.place == inHome && p.form == file && (w.How == "replace" || w.How == "move") &&
		!s.made(p.path) && s.repoOnDisk(p.path) == nil && !s.backedUp(p.path)
}

func changesContent(w *ingest.Write) bool {
	return w.How != "mkdir" && w.How != "mode" && w.How != "owner"
}

func (s *Scene) writeKinds(w *ingest.Write, p spot) places.Kinds {
	kinds := s.guardKinds(p.path) &^ places.HoldsGuard
	if p.exists() && p.kinds.Any(places.SecretFile|places.GitInternal) && s.made(p.path) {
		kinds |= places.Made
	}
	switch source := sourceOf(w, p.path); {
	case w.How == "mkdir":
	case source != "":
		if source = s.resolve(source, true); s.look(source).form == folder {
			kinds |= s.holdings(p.path, source)
		}
	case w.Recursive && !p.kinds.Any(places.Home|places.ProjectRoot|places.ProjectParent):
		// Unpacking into the home or the project is no sign that their settings are touched.
		kinds |= s.holdings(p.path, p.path)
	}
	return kinds
}

// sourceOf returns the absolute path that a write takes its content from, or "".
func sourceOf(w *ingest.Write, path string) string {
	switch {
	case filepath.IsAbs(w.Source):
		return w.Source
	case w.How == "link" && w.Source != "" && !unknown(w.Source):
		return filepath.Dir(path) + "/" + w.Source
	}
	return ""
}

// holdings says which protected files a folder would have if it held what the folder content does.
func (s *Scene) holdings(path, content string) (kinds places.Kinds) {
	const agent = places.AgentSettings | places.AgentExtension
	for _, name := range places.Below(s.tableName(path), places.Guard|agent|places.CredentialStore) {
		held := s.look(s.resolve(filepath.Join(content, name), true))
		if !held.exists() {
			continue
		}
		inner := s.kindsByName(filepath.Join(path, name))
		if inner.Any(places.Guard) || inner.Any(agent) && installsGuard(name, held) {
			kinds |= places.HoldsGuard
		}
		if inner.Any(agent) {
			kinds |= places.HoldsAgentSettings
		}
		if inner.Any(places.CredentialStore) {
			kinds |= places.HoldsCredentials
		}
	}
	return kinds
}

// apply lays a write over the disk.
func (s *Scene) apply(w *ingest.Write, p spot, replacements []Replacement) {
	switch {
	case w.How == "mode" || w.How == "owner" || virtual(p.path):
	case w.How == "mkdir":
		if !p.exists() {
			s.place(p.path, view{form: folder, created: true}, nil)
		}
	case w.How == "link" && sourceOf(w, p.path) != "":
		s.place(p.path, view{form: link, target: w.Source, created: true}, nil)
	case w.How != "append" && filepath.IsAbs(w.Source) && s.look(s.resolve(w.Source, w.How != "move")).exists():
		s.transfer(w, p)
	case p.form == folder:
		s.pour(w, p)
	case w.Recursive && !p.exists():
		s.place(p.path, view{form: folder, created: true, writes: []string{w.ID}}, nil)
	default:
		s.place(p.path, rewritten(w, p, replacements), nil)
	}
}

// pour notes that a write may have put anything into a folder.
func (s *Scene) pour(w *ingest.Write, p spot) {
	p.writes = joinWrites(p.writes, w)
	s.node(p.path).view = p.view
}

// joinWrites adds a write to those whose data is in a file. Each later read lists them all, so
// once they are many the new one takes them over as its own sources, and stands for them.
func joinWrites(earlier []string, w *ingest.Write) []string {
	const many = 16
	if len(earlier) >= many {
		w.From, earlier = slices.Concat(w.From, earlier), nil
	}
	return append(slices.Clip(earlier), w.ID)
}

// transfer lays a copy or a move over the disk.
func (s *Scene) transfer(w *ingest.Write, p spot) {
	moves := w.How == "move"
	from := s.resolve(w.Source, !moves)
	if from == p.path {
		return
	}
	if p.form == folder && !moves {
		s.pour(w, p)
		return
	}
	arrived := &node{}
	if n := s.find(from); n != nil {
		arrived = n.clone()
	}
	arrived.view = s.look(from)
	arrived.writes = []string{w.ID}
	arrived.added = slices.Clip(arrived.added)
	if moves {
		arrived.moved = true
		arrived.created = arrived.created || s.made(from)
	} else {
		arrived.each(p.path, func(_ string, n *node) { n.created, n.moved = !p.exists() || p.created, false })
		if onDisk := arrived.disk; onDisk != "" {
			put(&s.copies, onDisk, p.path)
			s.unlessItRuns(func() { delete(s.copies, onDisk) })
		}
	}
	s.place(p.path, arrived.view, arrived.children)
}

// rewritten returns a file as a write leaves it.
func rewritten(w *ingest.Write, p spot, replacements []Replacement) view {
	v := p.view
	if v.form != file {
		v = view{form: file, created: true}
	}
	known := w.Text != "" || len(w.From) == 0 && w.Source == ""
	switch w.How {
	case "append":
		v.added, v.opaque = append(v.added, w.Text), v.opaque || !known
	case "edit":
		v.opaque = true
		// Only configuration is worth reading for an edit.
		if replacements != nil && p.kinds.Any(configuration) {
			if content, ok := replaced(p.view, replacements); ok {
				v.disk, v.added, v.opaque = "", []string{content}, false
			}
		}
	default:
		return view{form: file, added: []string{w.Text}, opaque: !known, writes: []string{w.ID}, created: v.created}
	}
	v.writes = joinWrites(v.writes, w)
	return v
}

func replaced(before view, replacements []Replacement) (string, bool) {
	content, ok := before.text()
	ok = ok || !before.exists()
	for _, r := range replacements {
		old := strings.ReplaceAll(r.Old, "\r\n", "\n")
		matches := strings.Count(content, old)
		switch {
		case old == "":
			content += r.New
		case matches == 0 || matches > 1 && !r.All || matches*len(r.New) > maxFileBytes:
			// The tool refuses, or matches more loosely than this.
			return "", false
		default:
			content = strings.ReplaceAll(content, old, r.New)
		}
	}
	return content, ok
}

// made says whether the agent created a resolved path or a folder above it.
func (s *Scene) made(path string) bool {
	if v := s.look(path); v.created || v.moved {
		return v.created
	}
	return s.madeEarlier(path)
}

func (s *Scene) madeEarlier(path string) bool {
	s.bearings()
	for ; s.env.Made != nil && !s.shared(path); path = filepath.Dir(path) {
		made, asked := s.madeBefore[path]
		if !asked {
			made = s.env.Made(path)
			put(&s.madeBefore, path, made)
		}
		if made {
			return true
		}
	}
	return false
}

// Ownership says how the answers of [Env.Made] change once the call has run: the paths that it
// created, and those that it deleted or that now hold something which the agent did not make.
func (s *Scene) Ownership() (made, unmade []string) {
	adopted := map[string]bool{}
	s.overlay.each("/", func(path string, n *node) {
		switch {
		case n.form == absent:
			unmade = append(unmade, path)
		case n.created:
			made = append(made, path)
		case n.moved:
			for ; path != "/" && !adopted[path]; path = filepath.Dir(path) {
				adopted[path] = true
				unmade = append(unmade, path)
			}
		}
	})
	return slices.DeleteFunc(made, func(path string) bool { return adopted[path] }), unmade
}
