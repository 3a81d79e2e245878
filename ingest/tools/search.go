package tools

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"guard/ingest"
	"guard/ingest/secrets"
)

// search adds the reads of a tool that prints the matching lines of files.
func (u *use) search() {
	for _, root := range u.roots() {
		entry, _ := u.scene.Stat(root.Path)
		if !entry.Dir {
			u.searchFile(root)
			continue
		}
		root.Recursive = true
		u.scene.Read(&ingest.Read{Effect: u.onFile(true), File: root, Partial: true})
		u.searchGlobbed(root)
	}
}

// searchGlobbed adds the dot-files that a glob picks, since these are searched even where git ignores them.
func (u *use) searchGlobbed(root ingest.File) {
	globs := u.texts("glob")
	if len(globs) == 0 {
		return
	}
	for _, entry := range u.scene.ReadDir(root.Path) {
		picks := func(glob string) bool { return doublestar.MatchUnvalidated(glob, entry.Name) }
		if !entry.Dir && strings.HasPrefix(entry.Name, ".") && slices.ContainsFunc(globs, picks) {
			u.searchFile(ingest.File{Path: root.Path + "/" + entry.Name, Spelled: path.Join(root.Spelled, entry.Name)})
		}
	}
}

func (u *use) searchFile(file ingest.File) {
	read := &ingest.Read{Effect: u.onFile(true), File: file, Partial: true}
	u.scene.Read(read)
	if len(read.Secrets) == 0 || len(u.values("context")) > 0 {
		return
	}
	text, readable := u.scene.ReadFile(read.Path)
	// Ignoring case covers every tool's switch for it.
	pattern, err := regexp.Compile("(?i)" + strings.Join(u.texts("pattern"), "|"))
	if !readable || err != nil {
		return
	}
	read.Secrets = nil
	for _, secret := range secrets.FindInFile(text) {
		start := strings.LastIndexByte(text[:secret.Start], '\n') + 1
		rest, _, _ := strings.Cut(text[secret.End:], "\n")
		if slices.ContainsFunc(strings.Split(text[start:secret.End]+rest, "\n"), pattern.MatchString) {
			read.Secrets = append(read.Secrets, secret.Name)
		}
	}
	read.Withheld = len(read.Secrets) == 0
}
