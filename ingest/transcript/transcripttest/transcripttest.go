// Package transcripttest compares an agent's history with a short description of it.
package transcripttest

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"guard/ingest"
)

// Expect fails the test unless [Describe] gives these lines.
func Expect(tb testing.TB, history ingest.History, want ...string) {
	tb.Helper()
	if diff := cmp.Diff(want, Describe(history)); diff != "" {
		tb.Error(diff, history.Warnings)
	}
}

// Describe gives one line for each event, and then one for each warning.
func Describe(history ingest.History) []string {
	var lines []string
	for _, event := range history.Events {
		line := describe(event)
		if event.Subagent != "" {
			line = "[" + event.Subagent + "] " + line
		}
		lines = append(lines, line)
	}
	for range history.Warnings {
		lines = append(lines, "warning")
	}
	return lines
}

func describe(event ingest.Event) string {
	outcome := "failed"
	switch {
	case event.Kind == ingest.KindStart:
		return "start from " + event.Parent
	case event.Kind == ingest.KindPrompt:
		return fmt.Sprintf("%s: %s", event.Prompt.From, event.Prompt.Text)
	case event.Kind == ingest.KindCall:
		return fmt.Sprintf("call %s %v", event.Call.Tool, event.Call.Input)
	case event.Result.Refused:
		outcome = "refused"
	case event.Result.OK:
		outcome = "ok"
	}
	if event.Result.Unattended {
		outcome += " unattended"
	}
	return fmt.Sprintf("%s: %q", outcome, event.Result.Text)
}
