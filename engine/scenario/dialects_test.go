package scenario_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/tidwall/gjson"

	"guard/engine/scenario"
	"guard/ingest"
)

// A variant is an agent whose hooks vary Claude Code's.
type variant struct {
	host string
	// events are its names for a start, a prompt, a call and a result.
	events [4]string
	// fields are the members of its own that every payload has.
	fields func(ingest.Event) object
	// call uses its own tool where it has one.
	call   func(ingest.Call) (tool string, input any)
	result func(ingest.Event) object
	// verdict and reason are where it reads them in the reply.
	verdict, reason string
}

func (v variant) tell(ctx context.Context, hook scenario.Hook, _ scenario.Place, event ingest.Event) (ingest.Answer, error) {
	fields := v.fields(event)
	switch event.Kind {
	case ingest.KindStart:
		fields["hook_event_name"] = v.events[0]
	case ingest.KindPrompt:
		fields["hook_event_name"], fields["prompt"] = v.events[1], event.Prompt.Text
	case ingest.KindResult:
		fields["hook_event_name"] = v.events[3]
		fields["tool_name"], fields["tool_input"] = v.call(event.Call)
		maps.Copy(fields, v.result(event))
	default:
		fields["hook_event_name"] = v.events[2]
		fields["tool_name"], fields["tool_input"] = v.call(event.Call)
	}
	payload, err := json.Marshal(fields)
	reply := hook(ctx, v.host, payload)
	if reply.Exit != 0 {
		err = fmt.Errorf("the hook ended with status %d: %s", reply.Exit, reply.Stderr)
	}
	verdict := ingest.Verdict(gjson.GetBytes(reply.Stdout, v.verdict).Str)
	return ingest.Answer{Verdict: cmp.Or(verdict, ingest.Allow), Message: gjson.GetBytes(reply.Stdout, v.reason).Str}, err
}

func codex() variant {
	return variant{
		host:   "codex",
		events: [...]string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"},
		fields: func(event ingest.Event) object {
			return object{"session_id": event.Session, "turn_id": "t", "cwd": event.Cwd, "tool_use_id": event.Call.ID}
		},
		call: func(call ingest.Call) (string, any) {
			switch in := call.Input; call.Tool {
			case "Write":
				return patch(fmt.Sprintf("*** Add File: %s\n%s", in["file_path"], marked("+", in["content"])))
			case "Edit":
				return patch(fmt.Sprintf("*** Update File: %s\n@@\n%s%s", in["file_path"], marked("-", in["old_string"]), marked("+", in["new_string"])))
			}
			return call.Tool, call.Input
		},
		result:  func(event ingest.Event) object { return object{"tool_response": event.Result.Text} },
		verdict: "hookSpecificOutput.permissionDecision",
		reason:  "hookSpecificOutput.permissionDecisionReason",
	}
}

func patch(change string) (string, any) {
	return "apply_patch", object{"command": "*** Begin Patch\n" + change + "*** End Patch"}
}

func marked(mark string, text any) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(fmt.Sprint(text), "\n"), "\n", "\n"+mark) + "\n"
}

func copilot() variant {
	return variant{
		host:   "copilot",
		events: [...]string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"},
		fields: func(event ingest.Event) object {
			return object{"session_id": event.Session, "timestamp": "2027-01-02T12:00:00Z", "cwd": event.Cwd}
		},
		call: func(call ingest.Call) (string, any) {
			return strings.NewReplacer("mcp__", "", "__", "-").Replace(call.Tool),
				renamed(call.Input, "file_path", "path", "content", "file_text", "_string", "_str")
		},
		result: func(event ingest.Event) object {
			if !event.Result.OK {
				return object{"hook_event_name": "PostToolUseFailure", "error": event.Result.Text}
			}
			return object{"tool_result": object{"result_type": "success", "text_result_for_llm": event.Result.Text}}
		},
		verdict: "permissionDecision",
		reason:  "permissionDecisionReason",
	}
}

func gemini() variant {
	return variant{
		host:   "gemini",
		events: [...]string{"SessionStart", "BeforeAgent", "BeforeTool", "AfterTool"},
		fields: func(event ingest.Event) object { return object{"session_id": event.Session, "cwd": event.Cwd} },
		call: func(call ingest.Call) (string, any) {
			if call.Tool == "WebFetch" {
				return "web_fetch", object{"prompt": fmt.Sprint("Summarise ", call.Input["url"])}
			}
			return strings.NewReplacer("Bash", "run_shell_command", "Read", "read_file", "Write", "write_file", "Edit", "replace",
				"WebSearch", "google_web_search", "__", "_").Replace(call.Tool), call.Input
		},
		result: func(event ingest.Event) object {
			response := object{"llmContent": event.Result.Text}
			if !event.Result.OK {
				response["error"] = object{"message": event.Result.Text}
			}
			return object{"tool_response": response}
		},
		verdict: "decision",
		reason:  "reason",
	}
}

func cursor() variant {
	return variant{
		host:   "cursor",
		events: [...]string{"sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse"},
		fields: func(event ingest.Event) object {
			return object{"conversation_id": event.Session, "workspace_roots": []string{event.Cwd}, "cwd": "", "tool_use_id": event.Call.ID}
		},
		call: func(call ingest.Call) (string, any) {
			if parts := strings.SplitN(call.Tool, "__", 3); len(parts) == 3 {
				return "MCP:" + parts[2], call.Input
			}
			return strings.NewReplacer("Bash", "Shell", "Edit", "StrReplace", "Agent", "Task").Replace(call.Tool), call.Input
		},
		result: func(event ingest.Event) object {
			if !event.Result.OK {
				return object{"hook_event_name": "postToolUseFailure", "error_message": event.Result.Text}
			}
			output, _ := json.Marshal(object{"output": event.Result.Text})
			return object{"tool_output": string(output)}
		},
		verdict: "permission",
		reason:  "agent_message",
	}
}
