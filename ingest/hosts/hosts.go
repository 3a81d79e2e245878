// Package hosts lists the agents whose hook protocols Guard speaks.
package hosts

import (
	"fmt"
	"strings"
	"sync"

	"guard/ingest"
	"guard/ingest/claude"
	"guard/ingest/dialects"
	"guard/ingest/extension"
	"guard/ingest/goose"
	"guard/ingest/mcp"
	"guard/ingest/openclaw"
	"guard/ingest/payload"
	"guard/ingest/pi"
)

// Default is the host of a hook that names none.
const Default = "claude"

type entry struct {
	name string
	host ingest.Host
	// sent recognises the agent's payloads on Claude Code's hook, which several other agents run too.
	sent func(payload.Object) bool
}

// all is in the order in which payloads are recognised.
var all = sync.OnceValue(func() []entry {
	return []entry{
		{name: Default, host: claude.Host{}},
		{name: "pi", host: pi.Host{}},
		{name: "goose", host: goose.Host{}},
		dialect(dialects.Cursor()),
		dialect(dialects.Gemini()),
		dialect(dialects.Codex()),
		dialect(dialects.Copilot()),
		{name: "openclaw", host: openclaw.Host{}},
		{name: mcp.Name, host: mcp.Host{}},
	}
})

func dialect(d dialects.Dialect) entry {
	return entry{name: d.Agent, host: d, sent: d.Sent}
}

// For returns the host that reads a payload which arrived on the named agent's hook.
func For(name string, raw []byte) (ingest.Host, error) {
	if name == "" || name == Default {
		return recognise(payload.Peek(raw)), nil
	}
	return Named(name)
}

// Named returns an agent's own host.
func Named(name string) (ingest.Host, error) {
	for _, entry := range all() {
		if entry.name == name {
			return entry.host, nil
		}
	}
	return nil, fmt.Errorf("unknown host %q: use one of %s", name, strings.Join(Names(), ", "))
}

func recognise(object payload.Object) ingest.Host {
	if extension.Sent(object) {
		return claude.Mod{}
	}
	for _, entry := range all() {
		if entry.sent != nil && entry.sent(object) {
			return entry.host
		}
	}
	return claude.Host{Peeked: object}
}

// Names lists the hosts that [For] knows.
func Names() []string {
	var names []string
	for _, entry := range all() {
		names = append(names, entry.name)
	}
	return names
}
