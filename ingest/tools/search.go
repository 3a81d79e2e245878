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
		for _, secretFile := range u.scene.SecretFiles(root.Path) {
			u.searchWithin(ingest.File{Path: secretFile, Spelled: secretFile})
		}
	}
}

// searchWithin adds a secret file below a search's root. Searches skip what git ignores unless a
// glob picks it, so otherwise it counts as withheld, which still lets its values be known in the output.
func (u *use) searchWithin(file ingest.File) {
	picks := func(glob string) bool {
		return doublestar.MatchUnvalidated(path.Base(glob), path.Base(file.Path)) && strings.Trim(glob, "*/") != ""
	}
	if slices.ContainsFunc(u.texts("glob"), picks) {
		u.searchFile(file)
	} else {
		u.scene.Read(&ingest.Read{Effect: u.onFile(true), File: file, Partial: true, Withheld: true})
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
