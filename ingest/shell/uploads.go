package shell

import (
	"regexp"
	"strings"
	"sync"

	"guard/ingest"
)

var clientWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`) })

// carryUploads adds the files that a script for a client such as sftp uploads.
// The pattern's first group is a change of the local folder, and its others are files.
func (in *interp) carryUploads(send *ingest.Send, script value, commands *regexp.Regexp) {
	defer in.scope.undo(len(in.scope.trail))
	var files []string
	for _, groups := range commands.FindAllStringSubmatch(script.text, -1) {
		if folder := in.clientNames(groups[1]); folder != nil {
			in.scope.set(dirName, scalar(value{text: in.folder(folder[0].text)}))
		}
		for _, name := range in.clientNames(strings.Join(groups[2:], " ")) {
			if in.spend(stepBytes) {
				send.Body, files = true, append(files, in.readTree(name, nil)...)
			}
		}
	}
	in.carry(send, value{from: distinct(files)}, false)
}

// clientNames expands quotes, ~ and globs, which is all that such a client does.
func (in *interp) clientNames(text string) (names []value) {
	for _, word := range clientWord().FindAllString(text, -1) {
		if name := in.withHome(strings.Trim(word, `"'`)); in.spend(entryBytes) {
			names = in.glob(names, name, name.text)
		}
	}
	return names
}
