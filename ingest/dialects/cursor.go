package dialects

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
)

// Cursor is Cursor's agent. Its general events see every tool but cannot ask; the older ones for the shell and MCP can.
func Cursor() Dialect {
	return Dialect{
		Agent:   "cursor",
		Sent:    func(object payload.Object) bool { return object.Has("cursor_version") || object.Has("workspace_roots") },
		restate: restateCursor,
		asks:    func(event string) bool { return event == "beforeShellExecution" || event == "beforeMCPExecution" },
		result:  cursorResult,
		reply:   cursorReply,
	}
}

func restateCursor(object payload.Object) {
	rename(object, "conversation_id", "session_id")
	if object["cwd"].Str == "" {
		object["cwd"] = object["workspace_roots"].Get("0")
	}
	// The older events have their tool's one argument at the top.
	lift := func(tool, field string) {
		set(object, "tool_name", tool)
		object["tool_input"] = gjson.Parse(`{"` + field + `":` + cmp.Or(object[field].Raw, "null") + `}`)
	}
	name, ofServer := strings.CutPrefix(object["tool_name"].Str, "MCP:")
	switch event := object["hook_event_name"].Str; {
	case strings.HasSuffix(event, "ShellExecution"):
		lift("Shell", "command")
	case event == "beforeReadFile":
		lift("Read", "file_path")
	case ofServer || strings.HasSuffix(event, "MCPExecution") && name != "":
		server, tool, found := strings.Cut(name, ":")
		if !found {
			server, tool = cmp.Or(object["mcp_server_name"].Str, "unnamed"), name
		}
		setServer(object, server, tool)
	}
}

func cursorResult(object payload.Object) ingest.Result {
	if object.Has("error_message") {
		return ingest.Result{Text: object["error_message"].Str, Refused: object["failure_type"].Str == "permission_denied"}
	}
	for _, key := range []string{"result_json", "output"} {
		rename(object, key, "tool_output")
	}
	output := object["tool_output"]
	if _, err := payload.Parse([]byte(output.Str)); err == nil && !object.Has("output") {
		output = gjson.Parse(output.Str)
	}
	return ingest.Result{OK: output.Get("exitCode").Int() == 0 && !output.Get("isError").Bool(), Text: payload.Text(output)}
}

// cursorReply spells an allow out, because some versions block on silence.
func cursorReply(event ingest.Event, answer ingest.Answer) any {
	switch {
	case event.Kind == ingest.KindPrompt:
		return map[string]any{"continue": true}
	case event.Kind != ingest.KindCall:
		return map[string]any{}
	case answer.Verdict == ingest.Allow:
		return map[string]any{"permission": answer.Verdict}
	default:
		return map[string]any{"permission": answer.Verdict, "user_message": answer.Message, "agent_message": answer.Message}
	}
}
