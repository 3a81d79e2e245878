package dialects

import (
	"cmp"
	"maps"
	"strings"

	"guard/ingest"
	"guard/ingest/payload"
)

// Copilot is Copilot CLI, in both its spellings: Claude Code's, and its own in camel case.
func Copilot() Dialect {
	return Dialect{
		Agent: "copilot",
		Sent: func(object payload.Object) bool {
			return object.Has("toolName") || object.Has("timestamp") && !object.Has("transcript_path")
		},
		restate: restateCopilot,
		asks:    func(string) bool { return true },
		result:  copilotResult,
		reply: func(event ingest.Event, answer ingest.Answer) any {
			reply, _ := claudeReply(event, answer).(map[string]any)
			if reply == nil {
				return nil
			}
			// The camel-case event documents only the flat form.
			maps.Copy(reply, claudeDecision(answer))
			return reply
		},
	}
}

func restateCopilot(object payload.Object) {
	if object.Has("sessionId") || object.Has("toolName") {
		rename(object, "sessionId", "session_id")
		rename(object, "toolName", "tool_name")
		rename(object, "toolArgs", "tool_input")
		rename(object, "toolResult", "tool_result")
		set(object, "hook_event_name", copilotEvent(object))
	}
	// Only the tools of MCP servers, named SERVER-TOOL, have hyphens. Either part may have more of them.
	name := object["tool_name"].Str
	at := strings.Index(name, "-")
	if last := strings.LastIndex(name, "-"); strings.Contains(name[last+1:], "_") {
		at = last
	}
	if at > 0 && !strings.HasPrefix(name, "mcp__") {
		setServer(object, name[:at], name[at+1:])
	}
}

// copilotEvent tells a camel-case event, which has no name, by its members.
func copilotEvent(object payload.Object) string {
	switch {
	case object.Has("tool_name") && (object.Has("tool_result") || object.Has("error")):
		return "PostToolUse"
	case object.Has("tool_name") || object.Has("tool_input"):
		return "PreToolUse"
	case object.Has("prompt"):
		return "UserPromptSubmit"
	case object.Has("source"):
		return "SessionStart"
	default:
		return "Other"
	}
}

func copilotResult(object payload.Object) ingest.Result {
	if object.Has("error") {
		return ingest.Result{Text: payload.Text(object["error"])}
	}
	result := object["tool_result"].Map()
	text := cmp.Or(result["text_result_for_llm"].Str, result["textResultForLlm"].Str)
	outcome := cmp.Or(result["result_type"].Str, result["resultType"].Str)
	// A command that fails is still a success of the tool.
	failed := strings.Contains(text, " completed with exit code ") && !strings.HasSuffix(text, " exit code 0>")
	return ingest.Result{OK: outcome == "success" && !failed, Text: text, Refused: outcome == "denied" || outcome == "rejected"}
}
