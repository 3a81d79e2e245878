package openclaw_test

import (
	"testing"

	"guard/ingest/openclaw"
)

func TestToolsOfServersAreNamedAsInEveryAgent(t *testing.T) {
	for tool, want := range map[string][2]string{
		"web_fetch":       {"web_fetch", ""},
		"notes__add":      {"mcp__notes__add", "notes"},
		"mcp__notes__add": {"mcp__notes__add", "notes"},
	} {
		event, err := openclaw.Host{}.Decode([]byte(`{"guard_event":"call","session":"s","call":{"tool":"` + tool + `","input":{}}}`))
		if got := [2]string{event.Call.Tool, event.Call.Server}; err != nil || got != want || event.Agent != "openclaw" {
			t.Errorf("%s gave %+v, %v", tool, event, err)
		}
	}
}
