// Package dialects speaks the hook protocols that vary Claude Code's: those of
// Codex CLI, Copilot CLI, Gemini CLI and Cursor. Each is only a mapping onto [ingest.Event].
package dialects

import (
	"cmp"
	"errors"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
)

// A Dialect is one agent's [ingest.Host].
type Dialect struct {
	// Agent is the agent's name in events.
	Agent string
	// Sent recognises the agent's payloads among Claude Code's.
	Sent func(payload.Object) bool

	// restate gives a payload's members Claude Code's names. It may be nil.
	restate func(payload.Object)
	// asks says whether the agent puts an ask on this event to a person. It may be nil.
	asks func(event string) bool
	// result reads a call's outcome.
	result func(payload.Object) ingest.Result
	// reply answers a call, or a prompt. Where it returns nil the hook is silent.
	reply func(ingest.Event, ingest.Answer) any
}

// Decode implements [ingest.Host].
func (d Dialect) Decode(raw []byte) (ingest.Event, error) {
	object, err := payload.Parse(raw)
	if d.restate != nil && object != nil {
		d.restate(object)
	}
	name := object.String("hook_event_name")
	event := ingest.Event{
		Kind:     kindOf(name),
		Name:     name,
		Agent:    d.Agent,
		Session:  object.String("session_id"),
		Subagent: object.String("agent_id"),
		Cwd:      object.String("cwd"),
		CanAsk:   d.asks != nil && d.asks(name),
	}
	switch {
	case err != nil:
	case name == "":
		err = errors.New("the event has no hook_event_name")
	case event.Kind == ingest.KindPrompt:
		event.Prompt = prompt(object)
	case event.Kind == ingest.KindCall:
		event.Call, err = call(object)
	case event.Kind == ingest.KindResult:
		// The model has read the output, whatever is wrong with the rest.
		event.Call, _ = call(object)
		event.Result = d.result(object)
	}
	return event, err
}

func prompt(object payload.Object) ingest.Prompt {
	prompt := ingest.Prompt{Text: object["prompt"].Str, From: ingest.User}
	for _, attachment := range object["attachments"].Array() {
		if path := cmp.Or(attachment.Get("file_path").Str, attachment.Get("filePath").Str); path != "" {
			prompt.Files = append(prompt.Files, path)
		}
	}
	return prompt
}

// call accepts an input that is a string: an object in JSON, or free text such as a patch.
func call(object payload.Object) (ingest.Call, error) {
	if input := object["tool_input"]; input.Type == gjson.String {
		object["tool_input"] = gjson.Parse(`{"input":` + input.Raw + `}`)
		if _, err := payload.Parse([]byte(input.Str)); err == nil {
			object["tool_input"] = gjson.Parse(input.Str)
		}
	}
	return object.Call("tool_use_id", "tool_name", "tool_input")
}

// Encode implements [ingest.Host].
func (d Dialect) Encode(event ingest.Event, answer ingest.Answer) ingest.Reply {
	if event.Name == "" && answer.Verdict != ingest.Allow {
		return payload.Block(answer.Message)
	}
	if answer.Verdict == ingest.Ask && !event.CanAsk {
		answer.Verdict = ingest.Deny
	}
	if event.Kind != ingest.KindCall {
		// A block would swallow the prompt or the result.
		answer.Verdict = ingest.Allow
	}
	var reply ingest.Reply
	if object := d.reply(event, answer); object != nil {
		reply = payload.Reply(object)
	}
	if answer.Verdict == ingest.Allow && answer.Message != "" {
		reply.Stderr = []byte(answer.Message + "\n")
	}
	return reply
}

// kindOf knows the events of all four agents, whose names do not clash.
func kindOf(name string) ingest.Kind {
	switch name {
	case "SessionStart", "SubagentStart", "sessionStart":
		return ingest.KindStart
	case "UserPromptSubmit", "BeforeAgent", "beforeSubmitPrompt":
		return ingest.KindPrompt
	case "PreToolUse", "BeforeTool", "preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile":
		return ingest.KindCall
	case "PostToolUse", "PostToolUseFailure", "AfterTool", "postToolUse", "postToolUseFailure", "afterShellExecution", "afterMCPExecution":
		return ingest.KindResult
	default:
		return ingest.KindOther
	}
}

// claudeDecision is a refusal or an ask in Claude Code's words.
func claudeDecision(answer ingest.Answer) map[string]any {
	return map[string]any{"permissionDecision": answer.Verdict, "permissionDecisionReason": answer.Message}
}

func claudeReply(_ ingest.Event, answer ingest.Answer) any {
	if answer.Verdict == ingest.Allow {
		return nil
	}
	decision := claudeDecision(answer)
	decision["hookEventName"] = "PreToolUse"
	return map[string]any{"hookSpecificOutput": decision}
}

// rename moves a member to Claude Code's name for it, if it is there.
func rename(object payload.Object, from, to string) {
	if object.Has(from) {
		object[to] = object[from]
	}
}

func set(object payload.Object, key, value string) {
	object[key] = gjson.Result{Type: gjson.String, Str: value}
}

// setServer names the call's tool as one of an MCP server.
func setServer(object payload.Object, server, tool string) {
	set(object, "tool_name", "mcp__"+server+"__"+tool)
}
