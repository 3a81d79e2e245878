package claude_test

import (
	"strings"
	"testing"

	"guard/ingest/claude"
)

func TestHeadless(t *testing.T) {
	for command, want := range map[string]bool{
		"/opt/bin/claude -p go":                    true,
		"claude --model m --print":                 true,
		"claude --continue":                        false,
		"claude -p --permission-prompt-tool=stdio": false,
		"python3 driver.py -p":                     false,
		"":                                         false,
	} {
		if got := (claude.Host{}).Headless(strings.Fields(command)); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}
