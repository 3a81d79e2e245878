package claude

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"guard/ingest"
	"guard/ingest/transcript"
)

// newPrompt reads the text of a user's turn, which is also how background tasks report.
func newPrompt(turn, text string) ingest.Prompt {
	if strings.Contains(text, "<task-notification>") {
		return ingest.Prompt{ID: transcript.PromptID("task", text), Text: text, From: ingest.Tool, Call: element(text, "tool-use-id")}
	}
	prompt := ingest.Prompt{Text: text, From: ingest.User}
	if turn != "" {
		// Prompts typed while the model works share their turn's id.
		prompt.ID = transcript.PromptID(turn, text)
	}
	return prompt
}

// element is the text of the first <name> element. Claude Code's markup is not well-formed XML.
func element(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	content, _, _ := strings.Cut(rest, "</"+name+">")
	return content
}

var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\s)@(?:"([^"]+)"|(\S*[\pL\pN_]))`)
})

// mentions lists the paths in @path, @"a path" and @path#L1-9.
func mentions(text, cwd string) []string {
	if !strings.Contains(text, "@") {
		return nil
	}
	var paths []string
	for _, match := range mention().FindAllStringSubmatch(text, -1) {
		path, _, _ := strings.Cut(match[1]+match[2], "#")
		switch {
		case path == "":
		case filepath.IsAbs(path), strings.HasPrefix(path, "~/"):
			paths = append(paths, path)
		default:
			paths = append(paths, filepath.Join(cwd, path))
		}
	}
	return paths
}
