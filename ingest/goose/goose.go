// Package goose speaks goose's hook protocol, and reads from goose's database the tool output that its hooks leave out.
package goose

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
)

const agent = "goose"

// Host is goose's command hook.
type Host struct{}

// Decode implements [ingest.Host].
func (Host) Decode(raw []byte) (ingest.Event, error) {
	object, err := payload.Parse(raw)
	event := ingest.Event{Name: object.String("event"), Agent: agent, Session: object.String("session_id"), Cwd: object.String("working_dir")}
	switch event.Name {
	case "":
		if err == nil {
			err = errors.New("the event has no name in its field \"event\"")
		}
	case "SessionStart":
		// goose hands out the id of a deleted session again.
		event.Kind, event.Fresh = ingest.KindStart, true
	case "Stop":
		// Like a resume, this has Guard catch up with the database, which now holds the last results.
		event.Kind = ingest.KindStart
	case "UserPromptSubmit":
		event.Kind, event.Prompt = ingest.KindPrompt, ingest.Prompt{Text: object["message"].Str, From: ingest.User}
	case "PreToolUse":
		event.Kind = ingest.KindCall
		if err == nil {
			event.Call, err = decodeCall(object, "tool_call_id", "tool_name", "tool_input")
		}
	case "PostToolUse", "PostToolUseFailure":
		event.Kind, event.Result = ingest.KindResult, ingest.Result{OK: event.Name == "PostToolUse"} // History has the text.
		event.Call, _ = decodeCall(object, "tool_call_id", "tool_name", "tool_input")
	}
	return event, err
}

// decodeCall spells SERVER__TOOL as other agents do.
func decodeCall(object payload.Object, id, tool, input string) (ingest.Call, error) {
	if object != nil && object[input].Type == gjson.Null {
		object[input] = gjson.Parse("{}") // Arguments are optional in MCP, and goose passes that on.
	}
	call, err := object.Call(id, tool, input)
	if server, _, ok := strings.Cut(call.Tool, "__"); ok && call.Server == "" {
		call.Tool, call.Server = "mcp__"+call.Tool, server
	}
	return call, err
}

// Encode implements [ingest.Host]. goose takes anything on stdout for a failure, and a block on Stop forces another turn.
func (Host) Encode(event ingest.Event, answer ingest.Answer) ingest.Reply {
	if answer.Verdict != ingest.Allow && (event.Kind == ingest.KindCall || event.Name == "") {
		return payload.Block(answer.Message)
	}
	return ingest.Reply{Stderr: []byte(answer.Message)}
}
