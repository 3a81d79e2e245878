package owner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/ingest/text"
)

const (
	maxReason = 200
	maxName   = 40
	// maxCommandWords is enough for a program and its subcommand.
	maxCommandWords = 2
)

// message is also the body of a plain JSON webhook.
type message struct {
	// Kind is "ask" or "report".
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Text  string `json:"text"`

	Decision string    `json:"decision,omitempty"`
	Link     string    `json:"link,omitempty"`
	Expires  time.Time `json:"expires,omitzero"`
}

func askMessage(held *engine.Decision, link string, expires time.Time) message {
	lines := []string{fmt.Sprintf("A call in %s waits for you until %s:", text.Line(filepath.Base(held.Cwd), maxName), expires.Format("15:04:05 MST")), ""}
	return message{
		Kind:  "ask",
		Title: fmt.Sprintf("Guard: %s on %s asks for approval", render.AgentTitle(held.Agent), machine()),
		Text:  strings.Join(append(lines, reasons(held)...), "\n"),

		Decision: held.ID.String(), Link: link, Expires: expires.Truncate(time.Second),
	}
}

func machine() string {
	name, err := os.Hostname()
	if err != nil {
		return "this machine"
	}
	return text.Line(name, maxName)
}

// reasons has a line for each rule that stops the call.
func reasons(d *engine.Decision) (lines []string) {
	var told []string
	for _, finding := range d.Findings {
		if finding.Level != "audit" && !slices.Contains(told, finding.Rule) {
			told = append(told, finding.Rule)
			lines = append(lines, text.Line(finding.Rule+": "+withoutArguments(finding.Reason), maxReason))
		}
	}
	return lines
}

// withoutArguments cuts a command that a reason quotes down to its first plain words.
// Secrets that Guard recognises are masked already, but an argument may be one that it does not.
func withoutArguments(reason string) string {
	from, to := strings.Index(reason, "`"), strings.LastIndex(reason, "`")
	if from == to {
		return reason
	}
	words := strings.Fields(reason[from+1 : to])
	plain := 0
	for plain < min(len(words), maxCommandWords) && words[plain][0] != '-' && strings.Trim(words[plain], "abcdefghijklmnopqrstuvwxyz-") == "" {
		plain++
	}
	if plain < len(words) {
		words = append(words[:plain], "…")
	}
	return reason[:from+1] + strings.Join(words, " ") + reason[to:]
}
