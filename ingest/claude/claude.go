// Package claude speaks Claude Code's hook protocol, and reads its transcripts and settings.
package claude

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/extension"
	"guard/ingest/payload"
)

const (
	agent        = "claude"
	configChange = "ConfigChange"
	// dialogPrefix begins the id of the call with which a mod puts a question to the user.
	dialogPrefix = "toolu_plugin_"
)

// Host is Claude Code's command hook.
type Host struct {
	// Peeked saves reading the payload twice, if it has been looked at already. It may be nil.
	Peeked payload.Object
}

// Decode implements [ingest.Host].
func (h Host) Decode(raw []byte) (ingest.Event, error) {
	object, err := payload.Confirm(raw, h.Peeked)
	event := ingest.Event{
		Name:       object.String("hook_event_name"),
		Agent:      agent,
		Session:    object.String("session_id"),
		Subagent:   object.String("agent_id"),
		Cwd:        object.String("cwd"),
		Transcript: object.String("transcript_path"),
		CanAsk:     object["permission_mode"].Str != "dontAsk",
	}
	event.Kind = kindOf(event.Name)
	switch {
	case err != nil:
		return event, err
	case object["hook_event_name"].Str == "":
		return ingest.Event{}, errors.New("the event has no hook_event_name")
	case event.Name == configChange:
		return decodeConfigChange(event, object), nil
	case object["tool_name"].Str == "AskUserQuestion" && strings.HasPrefix(object["tool_use_id"].Str, dialogPrefix):
		event.Kind = ingest.KindOther
	}
	switch event.Kind {
	case ingest.KindStart:
		event.Forked = object["source"].Str == "fork"
	case ingest.KindPrompt:
		event.Prompt = newPrompt(object.String("prompt_id"), object["prompt"].Str)
		if event.Prompt.From == ingest.User {
			event.Prompt.Files = mentions(event.Prompt.Text, event.Cwd)
		}
	case ingest.KindCall:
		event.Call, err = object.Call("tool_use_id", "tool_name", "tool_input")
	case ingest.KindResult:
		// The model has read the output, whatever is wrong with the rest.
		event.Call, _ = object.Call("tool_use_id", "tool_name", "tool_input")
		event.Result = decodeResult(event, object)
	default:
	}
	return event, err
}

func kindOf(name string) ingest.Kind {
	switch name {
	case "SessionStart", "SubagentStart":
		return ingest.KindStart
	case "UserPromptSubmit":
		return ingest.KindPrompt
	case "PreToolUse", "PreSkillShellCommand", configChange:
		return ingest.KindCall
	case "PostToolUse", "PostToolUseFailure", "PermissionDenied":
		return ingest.KindResult
	default:
		return ingest.KindOther
	}
}

func decodeResult(event ingest.Event, object payload.Object) ingest.Result {
	switch event.Name {
	case "PermissionDenied":
		return ingest.Result{Refused: true}
	case "PostToolUseFailure":
		return ingest.Result{Text: payload.Text(object["error"])}
	default:
		return ingest.Result{OK: true, Text: shown(event.Call.Tool, object["tool_response"])}
	}
}

// shown leaves out what Claude Code tells its hooks but not the model, such as the whole of an edited file.
func shown(tool string, response gjson.Result) string {
	var part gjson.Result
	switch tool {
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		return ""
	case "Bash", "PowerShell":
		if streams := response.Map(); streams["stdout"].Exists() {
			if stderr := streams["stderr"].Str; stderr != "" {
				return streams["stdout"].Str + "\n" + stderr
			}
			part = streams["stdout"]
		}
	case "Read":
		part = response.Get("file.content")
	case "WebFetch":
		part = response.Get("result")
	case "Agent", "Task":
		part = response.Get("content")
	}
	if part.Exists() {
		return payload.Text(part)
	}
	return payload.Text(response)
}

// Encode implements [ingest.Host]. An allow is silence, which leaves Claude Code's own permissions in force.
func (Host) Encode(event ingest.Event, answer ingest.Answer) ingest.Reply {
	switch {
	case answer.Verdict == ingest.Allow && answer.Message == "":
		return ingest.Reply{}
	case answer.Verdict == ingest.Allow, event.Name != "" && event.Kind != ingest.KindCall:
		// Blocking here would swallow a prompt, or on Stop force another turn.
		return payload.Reply(map[string]string{"systemMessage": answer.Message})
	case event.Name == configChange:
		return payload.Reply(map[string]string{"decision": "block", "reason": answer.Message})
	case event.Name == "":
		return payload.Block(answer.Message)
	}
	decision := ingest.Deny
	if answer.Verdict == ingest.Ask {
		decision = ingest.Ask
	}
	return payload.Reply(map[string]map[string]string{"hookSpecificOutput": {
		"hookEventName":            event.Name,
		"permissionDecision":       string(decision),
		"permissionDecisionReason": answer.Message,
	}})
}

// Mod is Guard's mod for Claude Code, which shares its conversations with the hook.
type Mod struct{}

// Decode implements [ingest.Host].
func (Mod) Decode(raw []byte) (ingest.Event, error) {
	return extension.Decode(agent, raw)
}

// Encode implements [ingest.Host].
func (Mod) Encode(_ ingest.Event, answer ingest.Answer) ingest.Reply {
	return extension.Encode(answer)
}
