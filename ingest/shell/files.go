package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/programs"
)

const tempDir = "/tmp"

// absolute puts the working directory before a relative path.
func (in *interp) absolute(text string) string {
	if h := in.leadingHole(text); h != nil && h.kind != simple {
		if h.kind == verbatim && !path.IsAbs(h.text) {
			return in.dir() + "/" + text
		}
		return in.inTempDir(h, text)
	}
	if dir := in.dir(); !path.IsAbs(text) && dir != "." && (in.machine == "" || !strings.HasPrefix(text, "~")) {
		return strings.TrimSuffix(dir, "/") + "/" + text
	}
	return text
}

func (in *interp) leadingHole(text string) *hole {
	return in.soleHole(text[:min(len(text), holeBytes)])
}

// inTempDir resolves $TMPDIR/name, provided that it would hit nothing were the variable not set.
func (in *interp) inTempDir(h *hole, text string) string {
	rest := text[holeBytes:]
	name, _, _ := strings.Cut(strings.TrimPrefix(rest, "/"), "/")
	if h.spelled != "$TMPDIR" || name == "" || !in.shaped(name) || isWild(name[:1]) {
		return text
	}
	if _, exists := in.scene.Stat("/" + name); exists {
		return text
	}
	return path.Join(tempDir, rest)
}

// file describes a path as far as it is known.
func (in *interp) file(name value) ingest.File {
	full := in.absolute(name.text)
	if !in.shaped(full) {
		return ingest.File{Spelled: in.spell(full)}
	}
	return ingest.File{Spelled: in.spell(name.text), Path: in.fill(full, func(h *hole, _ string) string {
		if h.kind == verbatim {
			return h.text
		}
		return strings.ReplaceAll(h.spelled, "/", "_")
	})}
}

// onDisk returns the absolute path of a file that the scene can look at.
func (in *interp) onDisk(text string) (string, bool) {
	full := in.file(value{text: text}).Path
	return full, full != "" && in.machine == ""
}

func (in *interp) stat(text string) (facts.Entry, bool) {
	if full, ok := in.onDisk(text); ok && in.spend(entryBytes) {
		return in.scene.Stat(full)
	}
	return facts.Entry{}, false
}

func (in *interp) exists(text string) bool {
	_, exists := in.stat(text)
	return exists
}

func (in *interp) isDir(text string) bool {
	entry, _ := in.stat(text)
	return entry.Dir
}

func (in *interp) readDir(text string) []facts.Entry {
	full, ok := in.onDisk(text)
	if !ok || in.stopped {
		return nil
	}
	entries := slices.Clone(in.scene.ReadDir(full))
	in.spend((len(entries) + 1) * entryBytes)
	for i := range entries {
		entries[i].Name = in.adopt(entries[i].Name)
	}
	return entries
}

// readFile returns a file's text without adding an effect.
func (in *interp) readFile(text string) (string, bool) {
	full, ok := in.onDisk(text)
	if !ok {
		return "", false
	}
	content, ok := in.scene.ReadFile(full)
	return in.adopt(content), in.spend(len(content)) && ok
}

// read adds the read of a file, with the intent given, and returns its content.
func (in *interp) read(name value, intent ingest.Read) value {
	if p, ok := in.device(name.text); ok {
		return in.content(p)
	}
	return in.contentOf(in.addRead(name, intent))
}

func (in *interp) addRead(name value, intent ingest.Read) *ingest.Read {
	read := &intent
	recursive := read.Recursive
	read.Effect, read.File = in.effect(nil), in.file(name)
	read.Recursive = recursive
	in.scene.Read(read)
	read.From = union(read.From, in.fromArchives(read))
	in.spend(len(read.From) * idBytes)
	in.flows.secret = in.flows.secret || holdsSecret(read)
	return read
}

// readTree adds the read of a file or of all in a folder, and returns the sources of its content.
func (in *interp) readTree(name value, excludes []programs.Value) []string {
	if p, ok := in.device(name.text); ok {
		return in.sources(in.content(p))
	}
	root, before := &ingest.Read{Effect: in.effect(nil), File: in.file(name)}, len(in.scene.Effects().Reads)
	in.scene.ReadTree(root)
	var ids []string
	for _, read := range in.scene.Effects().Reads[before:] {
		if in.spend(effectBytes + len(read.From)*idBytes); in.excluded(strings.TrimPrefix(read.Path, root.Path), excludes) {
			read.Withheld, read.Secrets = true, nil
		} else {
			ids = append(ids, read.ID)
		}
	}
	in.noteSecrets(ids)
	return ids
}

// excluded reports whether a pattern certainly matches a path below some root, or a name in that path.
func (in *interp) excluded(below string, patterns []programs.Value) bool {
	below = strings.Trim(below, "/")
	return below != "" && slices.ContainsFunc(patterns, func(v programs.Value) bool {
		pattern := strings.Trim(strings.TrimPrefix(v.Text, "./"), "/")
		return slices.ContainsFunc(append(strings.Split(below, "/"), below, "./"+below), func(name string) bool {
			return in.matches(name, pattern) == succeeds
		})
	})
}

// noteSecrets looks for secrets among effects that the scene has added.
func (in *interp) noteSecrets(ids []string) {
	for effect := range in.upstream(ids) {
		in.flows.secret = in.flows.secret || holdsSecret(effect)
	}
}

// contentOf returns what a read yields. Only a secret file is looked at before its text is needed.
func (in *interp) contentOf(read *ingest.Read) value {
	if read.ID == "" {
		return in.unknown(spelledUnknown, nil)
	}
	from := []string{read.ID}
	if v, ok := in.written[read.Path]; ok && read.Machine == "" {
		return value{text: v.text, from: from, matched: v.matched}
	}
	load := func() (string, bool) {
		if read.Path == "" || read.Machine != "" {
			return "", false
		}
		content, ok := in.scene.ReadFile(read.Path)
		return content, in.spend(len(content)) && ok
	}
	if !in.carriesSecret(read.ID) {
		return in.later(from, func(int) value {
			if content, ok := load(); ok {
				return value{text: in.adopt(content), from: from}
			}
			return in.unknown(spelledUnknown, from)
		})
	}
	content, ok := load()
	switch hidden := in.hide(content, from); {
	case ok && hasHoles(hidden):
		return value{text: hidden, from: from}
	case !ok && (slices.Contains(read.Kinds, "env_file") || strings.HasSuffix(read.Spelled, "/environ")):
		return in.newHole(hole{kind: listing, spelled: spelledUnknown, from: from})
	}
	return in.unknown(spelledUnknown, from)
}

// write adds a write of content. The caller gives the file and how it is written.
func (in *interp) write(w *ingest.Write, content value) {
	if w.Spelled == "" || in.found(w.Path) == fileMissing && in.exists(w.Path) && !in.hasWritten(w.Spelled) {
		return
	}
	content = in.force(content, quickSearch)
	w.Effect = in.effect(in.sources(content))
	text := content.text
	if w.How == "append" {
		text = strings.Join(in.alternatives(text), "") // whichever is added, it is among these
	}
	literal := in.fill(text, func(*hole, string) string { return "" })
	if in.known(text) || strings.TrimSpace(literal) != "" {
		w.Text = in.reveal(text)
	}
	in.escape(w.From)
	in.scene.Write(w)
	in.remember(w, content)
}

// remember keeps the holes of a written file, of which the scene has only the spelling.
func (in *interp) remember(w *ingest.Write, content value) {
	if w.Path == "" || w.Machine != "" || w.How == "mode" || w.How == "owner" {
		return
	}
	before, kept := in.written[w.Path]
	switch {
	case w.How == "append" && kept:
		content = concat(before, content)
	case w.How == "append" && !w.Exists || w.How == "replace" && w.Source == "":
	default:
		content = value{}
	}
	if delete(in.written, w.Path); hasHoles(content.text) && in.spend(len(content.text)) {
		if in.written == nil {
			in.written = map[string]value{}
		}
		in.written[w.Path] = content
	}
}

func (in *interp) remove(name value, recursive bool, how string) {
	if name.text == "" {
		return
	}
	if how == "" {
		if how = "named"; name.matched {
			how = "matched"
		}
	}
	d := &ingest.Delete{Effect: in.effect(nil), File: in.file(name), How: how}
	if d.Recursive = recursive; in.found(d.Path) == filePresent && !in.exists(d.Path) {
		return
	}
	in.scene.Delete(d)
}

// temporary returns a new name in a folder, after a template that ends in X's.
func (in *interp) temporary(template string) string {
	in.temporaries++
	end := strings.LastIndex(template, "XXX") + len("XXX")
	if end < len("XXX") {
		template += ".XXX"
		end = len(template)
	}
	return template[:end] + strconv.Itoa(in.temporaries) + template[end:]
}

// dirname is the program of that name, which does not clean the path.
func dirname(text string) string {
	folder, _ := path.Split(strings.TrimRight(text, "/"))
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		return trimmed
	case path.IsAbs(text):
		return "/"
	}
	return "."
}
