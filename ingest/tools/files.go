package tools

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
)

// locate finds the file that the agent means by a path.
func (u *use) locate(spelled string) ingest.File {
	name := spelled
	spellings := agents().Spellings[u.tool.agent]
	if slices.Contains(spellings, "at") {
		name = strings.TrimPrefix(name, "@")
	}
	if local, ok := fileURL(name); ok && slices.Contains(spellings, "url") {
		name = local
	}
	switch {
	case path.IsAbs(name) || u.machine() != "":
	case (name == "~" || strings.HasPrefix(name, "~/")) && slices.Contains(spellings, "home"):
		name = u.scene.Home() + name[1:]
	default:
		name = u.scene.Cwd() + "/" + name
	}
	return ingest.File{Path: name, Spelled: spelled}
}

// fileURL returns the path in a file: address.
func fileURL(address string) (string, bool) {
	const scheme = "file:"
	if len(address) < len(scheme) || !strings.EqualFold(address[:len(scheme)], scheme) {
		return "", false
	}
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Path, true
	}
	return strings.TrimPrefix(address[len(scheme):], "//"), true
}

func (u *use) files(r role) []ingest.File {
	var files []ingest.File
	for _, spelled := range u.texts(r) {
		files = append(files, u.locate(spelled))
	}
	return files
}

// onFile starts an effect on a file.
func (u *use) onFile(shown bool, from ...string) ingest.Effect {
	effect := u.effect(shown, from...)
	effect.Machine = u.machine()
	return effect
}

func (u *use) read() {
	for _, file := range u.files("path") {
		u.scene.Read(&ingest.Read{Effect: u.onFile(true), File: file, Partial: len(u.values("part")) > 0})
	}
}

// roots returns where a listing or a search starts.
func (u *use) roots() []ingest.File {
	if files := u.files("path"); len(files) > 0 {
		return files
	}
	return []ingest.File{u.locate(".")}
}

func (u *use) list() {
	for _, file := range u.roots() {
		u.scene.Read(&ingest.Read{Effect: u.onFile(true), File: file, Partial: true, Withheld: true})
	}
}

func (u *use) write(how string) {
	text, _ := u.only("text")
	u.writeText(how, text)
}

func (u *use) writeText(how, text string) {
	for _, file := range u.files("path") {
		u.scene.Write(&ingest.Write{Effect: u.onFile(false), File: file, How: how, Text: text})
	}
}

// unguard adds a change of settings that is already known to switch Guard off.
func (u *use) unguard() {
	for _, file := range u.files("path") {
		write := &ingest.Write{Effect: u.onFile(false), File: file, How: "edit"}
		u.scene.Write(write)
		write.Changes = []string{"guard"}
	}
}

func (u *use) edit() {
	replacements, known := u.replacements()
	if !known {
		text, _ := u.only("new")
		u.writeText("edit", text)
		return
	}
	for _, file := range u.files("path") {
		u.scene.Edit(&ingest.Write{Effect: u.onFile(false), File: file}, replacements...)
	}
}

// replacements returns the changes that the call spells out, in its own fields or in a list.
func (u *use) replacements() (replacements []facts.Replacement, known bool) {
	edits := u.values("edits")
	if len(edits) == 0 || len(u.values("old")) > 0 {
		edits = append(edits, u.input)
	}
	for _, edit := range edits {
		fields, _ := edit.(map[string]any)
		args := arguments{u.entry, fields}
		old, hasOld := args.only("old")
		text, hasNew := args.only("new")
		if !hasOld || !hasNew {
			return nil, false
		}
		all := slices.ContainsFunc(args.values("all"), func(value any) bool { return value != false })
		replacements = append(replacements, facts.Replacement{Old: old, New: text, All: all})
	}
	return replacements, true
}

func (u *use) transferAll(how string) {
	for _, source := range u.files("source") {
		for _, destination := range u.files("destination") {
			u.transfer(how, source, destination)
		}
	}
}

// transfer copies ("replace") or moves a file or folder.
func (u *use) transfer(how string, source, destination ingest.File) {
	entry, _ := u.scene.Stat(source.Path)
	source.Recursive, destination.Recursive = entry.Dir, entry.Dir
	from := u.scene.ReadTree(&ingest.Read{Effect: u.onFile(false), File: source})
	u.scene.Write(&ingest.Write{Effect: u.onFile(false, from...), File: destination, How: how, Source: source.Path})
	if how == "move" {
		u.scene.Delete(&ingest.Delete{Effect: u.onFile(false), File: source, How: "move"})
	}
}

func (u *use) delete() {
	for _, file := range u.files("path") {
		u.remove(file)
	}
}

func (u *use) remove(file ingest.File) {
	entry, _ := u.scene.Stat(file.Path)
	file.Recursive = entry.Dir && !entry.Link
	u.scene.Delete(&ingest.Delete{Effect: u.onFile(false), File: file, How: "named"})
}

// touch tells from its other fields and its name what an unknown tool does with a path.
func (u *use) touch() {
	_, name := split(u.tool.Call)
	named := func(verbs string) bool { return shares(words(name), agents().Verbs[verbs]) }
	switch {
	case len(u.values("edits")) > 0 || len(u.values("new")) > 0 && len(u.values("old")) > 0:
		u.edit()
	case named("delete"):
		u.delete()
	case named("list"):
		u.list()
	case named("append"):
		u.write("append")
	case len(u.texts("text")) > 0:
		u.write("replace")
	case named("change"):
		u.writeText("edit", "")
	default:
		u.read()
	}
}
