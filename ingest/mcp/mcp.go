// Package mcp reads the events of Guard's own MCP proxy. They are in the format of
// package extension, and also name the server and any change in the tool's definition.
package mcp

import (
	"guard/ingest"
	"guard/ingest/extension"
	"guard/ingest/payload"
)

// Name is the proxy's name as a host.
const Name = "mcp"

// Host is the proxy.
type Host struct{}

// Decode implements [ingest.Host].
func (Host) Decode(raw []byte) (ingest.Event, error) {
	object, err := payload.Parse(raw)
	if err != nil {
		return ingest.Event{}, err
	}
	event, err := extension.Read(Name, object)
	if err == nil && event.Call.Tool != "" {
		event.Call.Server, event.Call.Revised = object.String("server"), object.String("revised")
	}
	return event, err
}

// Encode implements [ingest.Host].
func (Host) Encode(_ ingest.Event, answer ingest.Answer) ingest.Reply {
	return extension.Encode(answer)
}
