package tools

import (
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
)

// fileChange is one file's part of a patch in the "*** Begin Patch" format.
type fileChange struct {
	// verb is "Add", "Update" or "Delete".
	verb, path, moveTo string
	hunks              []hunk
}

// hunk holds a stretch of lines before and after the change.
type hunk struct{ before, after []string }

// parsePatch reads a patch as leniently as the tools that apply it: they accept indented headers and CRLF.
func parsePatch(patch string) []*fileChange {
	var changes []*fileChange
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, namesFile := strings.Cut(header, " File: ")
		if isHeader && namesFile && (verb == "Add" || verb == "Update" || verb == "Delete") {
			changes = append(changes, &fileChange{verb: verb, path: strings.TrimSpace(path), hunks: []hunk{{}}})
			continue
		}
		if len(changes) == 0 {
			continue
		}
		change := changes[len(changes)-1]
		if target, moves := strings.CutPrefix(header, "Move to: "); isHeader && moves {
			change.moveTo = strings.TrimSpace(target)
		} else {
			change.addLine(line)
		}
	}
	return changes
}

func (c *fileChange) addLine(line string) {
	if line == "" {
		line = " "
	}
	last := &c.hunks[len(c.hunks)-1]
	switch line[0] {
	case '@':
		c.hunks = append(c.hunks, hunk{})
	case ' ':
		last.before, last.after = append(last.before, line[1:]), append(last.after, line[1:])
	case '-':
		last.before = append(last.before, line[1:])
	case '+':
		last.after = append(last.after, line[1:])
	}
}

func (c *fileChange) replacements() []facts.Replacement {
	var replacements []facts.Replacement
	for _, h := range c.hunks {
		if len(h.before)+len(h.after) > 0 {
			replacements = append(replacements, facts.Replacement{Old: strings.Join(h.before, "\n"), New: strings.Join(h.after, "\n")})
		}
	}
	return replacements
}

func patchedPaths(patches []string) []string {
	var paths []string
	for _, patch := range patches {
		for _, change := range parsePatch(patch) {
			paths = append(paths, change.path)
		}
	}
	return paths
}

func (u *use) patch() {
	for _, patch := range u.texts("patch") {
		changes := parsePatch(patch)
		if len(changes) == 0 && u.tool.known {
			u.gap("the patch of the " + u.tool.Tool + " call names no file")
		}
		for _, change := range changes {
			u.applyChange(change)
		}
	}
}

func (u *use) applyChange(change *fileChange) {
	file := u.locate(change.path)
	write := &ingest.Write{Effect: u.onFile(false), File: file}
	switch change.verb {
	case "Add":
		write.How, write.Text = "replace", strings.Join(change.hunks[0].after, "\n")+"\n"
		u.scene.Write(write)
	case "Delete":
		u.remove(file)
	case "Update":
		u.scene.Edit(write, change.replacements()...)
		if change.moveTo != "" {
			u.transfer("move", file, u.locate(change.moveTo))
		}
	}
}
