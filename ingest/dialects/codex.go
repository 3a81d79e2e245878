package dialects

import (
	"guard/ingest"
	"guard/ingest/payload"
)

// Codex is Codex CLI. It never asks: to Codex an ask is a failed hook, and the call runs.
func Codex() Dialect {
	return Dialect{
		Agent: "codex",
		Sent:  func(object payload.Object) bool { return object.Has("turn_id") },
		result: func(object payload.Object) ingest.Result {
			response := object["tool_response"]
			return ingest.Result{OK: !response.Get("isError").Bool(), Text: payload.Text(response)}
		},
		reply: claudeReply,
	}
}
