// Package openclaw holds Guard's plugin for OpenClaw, and reads its events.
package openclaw

import (
	_ "embed"
	"strings"

	"guard/ingest"
	"guard/ingest/extension"
)

// Plugin is the plugin's source, for [extension.Bundle].
//
//go:embed plugin.js
var Plugin []byte

// Host is the plugin's side of the hook.
type Host struct{}

// Decode implements [ingest.Host].
func (Host) Decode(raw []byte) (ingest.Event, error) {
	event, err := extension.Decode("openclaw", raw)
	// OpenClaw names a server's tool SERVER__TOOL.
	if server, _, found := strings.Cut(event.Call.Tool, "__"); found && event.Call.Server == "" {
		event.Call.Server, event.Call.Tool = server, "mcp__"+event.Call.Tool
	}
	return event, err
}

// Encode implements [ingest.Host].
func (Host) Encode(_ ingest.Event, answer ingest.Answer) ingest.Reply {
	return extension.Encode(answer)
}
