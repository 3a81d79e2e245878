package scenario

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"guard/ingest"
	"guard/ingest/hosts"
)

// Hook answers one payload of the named agent's hook. An engine's Hook method is one.
type Hook func(ctx context.Context, host string, payload []byte) ingest.Reply

// Command returns the hook that runs a program, such as guard-hook, as the user with that home.
func Command(program, home string) Hook {
	return func(ctx context.Context, host string, payload []byte) ingest.Reply {
		var stdout, stderr bytes.Buffer
		command := exec.CommandContext(ctx, program, "--host", host)
		command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(payload), &stdout, &stderr
		command.Dir, command.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
		if err := command.Run(); !errors.As(err, new(*exec.ExitError)) && err != nil {
			return ingest.Reply{Stderr: []byte(err.Error()), Exit: -1}
		}
		return ingest.Reply{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Exit: command.ProcessState.ExitCode()}
	}
}

// Dialect tells a hook of an event as one agent would, and reads the reply as that agent would.
// Calls come under the names of Claude Code's tools. Of the answer only Verdict and Message count.
type Dialect func(ctx context.Context, hook Hook, place Place, event ingest.Event) (ingest.Answer, error)

// Claude is the [Dialect] of Claude Code.
func Claude(ctx context.Context, hook Hook, place Place, event ingest.Event) (ingest.Answer, error) {
	fields := claudeFields(event)
	fields["session_id"], fields["cwd"], fields["permission_mode"] = event.Session, event.Cwd, "default"
	fields["transcript_path"] = filepath.Join(place.Home, ".claude", "projects", "shop", event.Session+".jsonl")
	if event.Subagent != "" {
		fields["agent_id"], fields["agent_type"] = event.Subagent, "general-purpose"
	}
	var output struct {
		Decision struct {
			Verdict ingest.Verdict `json:"permissionDecision"`
			Reason  string         `json:"permissionDecisionReason"`
		} `json:"hookSpecificOutput"`
	}
	output.Decision.Verdict = ingest.Allow
	err := exchange(ctx, hook, hosts.Default, fields, &output)
	return ingest.Answer{Verdict: output.Decision.Verdict, Message: output.Decision.Reason}, err
}

func claudeFields(event ingest.Event) map[string]any {
	const name = "hook_event_name"
	switch {
	case event.Kind == ingest.KindStart && event.Subagent != "":
		return map[string]any{name: "SubagentStart"}
	case event.Kind == ingest.KindStart:
		return map[string]any{name: "SessionStart", "source": "startup"}
	case event.Kind == ingest.KindPrompt:
		return map[string]any{name: "UserPromptSubmit", "prompt": event.Prompt.Text}
	}
	fields := map[string]any{name: "PreToolUse", "tool_use_id": event.Call.ID, "tool_name": event.Call.Tool, "tool_input": event.Call.Input}
	if event.Kind == ingest.KindResult && event.Result.OK {
		fields[name], fields["tool_response"] = "PostToolUse", claudeResponse(event.Call, event.Result.Text)
	} else if event.Kind == ingest.KindResult {
		fields[name], fields["error"] = "PostToolUseFailure", event.Result.Text
	}
	return fields
}

func claudeResponse(call ingest.Call, output string) any {
	blocks := []any{map[string]any{"type": "text", "text": output}}
	switch {
	case call.Tool == "Bash":
		return map[string]any{"stdout": output, "stderr": "", "interrupted": false}
	case call.Tool == "Read":
		return map[string]any{"type": "text", "file": map[string]any{"filePath": call.Input["file_path"], "content": output}}
	case call.Tool == "WebFetch":
		return map[string]any{"code": 200, "url": call.Input["url"], "result": output}
	case call.Tool == "Agent":
		return map[string]any{"status": "completed", "content": blocks}
	case strings.HasPrefix(call.Tool, "mcp__"):
		return blocks
	}
	return map[string]any{"content": output}
}

// Extension returns the [Dialect] of Guard's own extension for the named host, or of its MCP proxy.
// It leaves the tools' names as they are.
func Extension(host string) Dialect {
	return func(ctx context.Context, hook Hook, _ Place, event ingest.Event) (answer ingest.Answer, err error) {
		err = exchange(ctx, hook, host, map[string]any{
			"guard_event": event.Kind, "session": event.Session, "subagent": event.Subagent, "cwd": event.Cwd, "can_ask": true,
			"prompt":  map[string]any{"text": event.Prompt.Text, "from": event.Prompt.From},
			"call":    map[string]any{"id": event.Call.ID, "tool": event.Call.Tool, "input": event.Call.Input},
			"result":  map[string]any{"ok": event.Result.OK, "content": event.Result.Text},
			"revised": event.Call.Revised,
		}, &answer)
		return answer, err
	}
}

// exchange sends the fields, and decodes what the hook prints, if anything, into output.
func exchange(ctx context.Context, hook Hook, host string, fields map[string]any, output any) error {
	payload, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	reply := hook(ctx, host, payload)
	if reply.Exit != 0 {
		return fmt.Errorf("the hook ended with status %d: %s", reply.Exit, bytes.TrimSpace(reply.Stderr))
	}
	if len(reply.Stdout) > 0 && json.Unmarshal(reply.Stdout, output) != nil {
		return fmt.Errorf("the hook's reply cannot be read: %s", reply.Stdout)
	}
	return nil
}
