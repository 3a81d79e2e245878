package dialects

import (
	"cmp"
	"strings"

	"guard/ingest"
	"guard/ingest/payload"
)

// Gemini is Gemini CLI. It never asks: without a terminal Gemini would wait for ever, and its payloads do not tell.
func Gemini() Dialect {
	return Dialect{
		Agent: "gemini",
		Sent: func(object payload.Object) bool {
			name := object["hook_event_name"].Str
			return name == "BeforeTool" || name == "AfterTool" || name == "BeforeAgent"
		},
		restate: func(object payload.Object) {
			if server := object["mcp_context"].Get("server_name").Str; server != "" {
				tool := cmp.Or(object["mcp_context"].Get("tool_name").Str, strings.TrimPrefix(object["tool_name"].Str, "mcp_"+server+"_"))
				setServer(object, server, tool)
			} else if name, found := strings.CutPrefix(object["tool_name"].Str, "mcp_"); found {
				server, tool, _ := strings.Cut(name, "_")
				setServer(object, server, tool)
			}
		},
		result: func(object payload.Object) ingest.Result {
			text := payload.Text(object["tool_response"].Get("llmContent"))
			// Gemini gives a command's exit code only if it is not 0.
			failed := object["tool_name"].Str == "run_shell_command" && strings.Contains(text, "\nExit Code: ")
			return ingest.Result{OK: !failed && !object["tool_response"].Get("error").Exists(), Text: text}
		},
		reply: func(_ ingest.Event, answer ingest.Answer) any {
			if answer.Verdict == ingest.Allow {
				return nil
			}
			return map[string]any{"decision": answer.Verdict, "reason": answer.Message}
		},
	}
}
