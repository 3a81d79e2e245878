package scenario_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"guard/engine"
	"guard/engine/scenario"
	"guard/ingest"
	"guard/ingest/goose"
)

type object = map[string]any

// withoutMentions leaves out the one difference: only Claude Code's hook tells from a prompt's text that an @file is attached.
func withoutMentions(cases []scenario.Scenario) []scenario.Scenario {
	return slices.DeleteFunc(cases, func(one scenario.Scenario) bool {
		return slices.ContainsFunc(one.Steps, func(step scenario.Step) bool { return strings.Contains(" "+step.Prompt, " @") })
	})
}

func TestCasesGetTheSameVerdictsInEveryAgent(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays every case seven times")
	}
	runner, policy := newRunner(t)
	var engines sync.Map
	runner.Connect = func(home string) (scenario.Hook, func() error, error) {
		opened, err := engine.Open(engine.Options{Home: filepath.Join(home, ".guard"), UserHome: home, Machine: filepath.Join(home, "etc"), Policy: policy, InMemory: true})
		if err != nil {
			return nil, nil, err
		}
		engines.Store(home, opened)
		return opened.Hook, func() error { engines.Delete(home); return opened.Close() }, nil
	}
	for agent, dialect := range map[string]scenario.Dialect{
		"pi":       extension("pi", piCall),
		"openclaw": extension("openclaw", openClawCall),
		"goose":    approving(&engines, tellGoose),
		"codex":    approving(&engines, codex().tell),
		"copilot":  copilot().tell,
		"gemini":   approving(&engines, gemini().tell),
		"cursor":   approving(&engines, cursor().tell),
	} {
		t.Run(agent, func(t *testing.T) {
			runner.Dialect = dialect
			for _, one := range withoutMentions(allCases(t)) {
				mustPass(t, runner, one)
			}
		})
	}
}

func extension(host string, own func(ingest.Call) ingest.Call) scenario.Dialect {
	return func(ctx context.Context, hook scenario.Hook, place scenario.Place, event ingest.Event) (ingest.Answer, error) {
		event.Call = own(event.Call)
		return scenario.Extension(host)(ctx, hook, place, event)
	}
}

// approving is for an agent that cannot ask: it blocks, the user approves in a terminal, and the same call then passes.
func approving(engines *sync.Map, tell scenario.Dialect) scenario.Dialect {
	return func(ctx context.Context, hook scenario.Hook, place scenario.Place, event ingest.Event) (ingest.Answer, error) {
		answer, err := tell(ctx, hook, place, event)
		_, rest, asks := strings.Cut(answer.Message, "once with `guard approve ")
		if err != nil || !asks {
			return answer, err
		}
		id, _, _ := strings.Cut(rest, "`")
		opened, _ := engines.Load(place.Home)
		if _, err := opened.(*engine.Engine).Approve(engine.Reply{Decision: id, Pick: ingest.PickOnce}); err != nil {
			return answer, err
		}
		if again, err := tell(ctx, hook, place, event); err != nil || again.Verdict != ingest.Allow {
			return answer, errors.Join(err, fmt.Errorf("after its approval: %s", again.Message))
		}
		return ingest.Answer{Verdict: ingest.Ask, Message: answer.Message}, nil
	}
}

func openClawCall(call ingest.Call) ingest.Call {
	call = piCall(call)
	call.Tool = strings.NewReplacer("bash", "exec", "WebFetch", "web_fetch", "WebSearch", "web_search", "mcp__", "").Replace(call.Tool)
	return call
}

// piCall uses pi's own tool where there is one. Others stand for tools that an extension adds.
func piCall(call ingest.Call) ingest.Call {
	switch in := call.Input; call.Tool {
	case "Bash":
		call.Tool = "bash"
	case "Read":
		call.Tool, call.Input = "read", renamed(in, "file_path", "path")
	case "Write":
		call.Tool, call.Input = "write", renamed(in, "file_path", "path")
	case "Edit":
		call.Tool, call.Input = "edit", object{"path": in["file_path"], "edits": []object{{"oldText": in["old_string"], "newText": in["new_string"]}}}
	case "Glob":
		call.Tool = "find"
	}
	return call
}

func renamed(input object, pairs ...string) object {
	out, names := object{}, strings.NewReplacer(pairs...)
	for key, value := range input {
		out[names.Replace(key)] = value
	}
	return out
}

// tellGoose sends an event as goose does: output reaches only the database, and only after its event.
func tellGoose(ctx context.Context, hook scenario.Hook, place scenario.Place, event ingest.Event) (answer ingest.Answer, err error) {
	call := gooseCall(event.Call)
	name := map[ingest.Kind]string{
		ingest.KindStart: "SessionStart", ingest.KindPrompt: "UserPromptSubmit", ingest.KindCall: "PreToolUse", ingest.KindResult: "PostToolUse",
	}[event.Kind]
	if event.Kind == ingest.KindStart && event.Subagent != "" {
		return answer, nil
	} else if event.Kind == ingest.KindResult && !event.Result.OK {
		name += "Failure"
	}
	send := func(name string) ingest.Reply {
		payload, _ := json.Marshal(object{
			"event": name, "session_id": event.Session, "working_dir": event.Cwd, "message": event.Prompt.Text,
			"tool_call_id": call.ID, "tool_name": call.Tool, "tool_input": call.Input,
		})
		return hook(ctx, "goose", payload)
	}
	reply := send(name)
	if event.Result.Text != "" {
		err = storeResult(goose.Database(place.Home), event)
		send("Stop")
	}
	if reply.Exit == 2 {
		return ingest.Answer{Verdict: ingest.Deny, Message: string(reply.Stderr)}, err
	}
	return ingest.Answer{Verdict: ingest.Allow}, err
}

func gooseCall(call ingest.Call) ingest.Call {
	switch call.Tool {
	case "Bash":
		call.Tool = "shell"
	case "Write", "Edit":
		call.Tool, call.Input = strings.ToLower(call.Tool), renamed(call.Input, "file_path", "path", "old_string", "before", "new_string", "after")
	}
	call.Tool = strings.TrimPrefix(call.Tool, "mcp__")
	return call
}

func storeResult(path string, event ingest.Event) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	db, err := sqlite3.Open(path)
	if err != nil {
		return err
	}
	content, _ := json.Marshal([]object{{"type": "toolResponse", "id": event.Call.ID, "toolResult": object{
		"value": object{"content": []object{{"type": "text", "text": event.Result.Text}}, "isError": !event.Result.OK},
	}}})
	return errors.Join(db.Exec(fmt.Sprintf(`PRAGMA synchronous = OFF;
		CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, working_dir, session_type, parent_session_id, created_at);
		CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, session_id, role, content_json, metadata_json);
		INSERT OR IGNORE INTO sessions (id, working_dir) VALUES (%[1]s, %s);
		INSERT INTO messages (session_id, role, content_json) VALUES (%[1]s, 'user', %[3]s)`,
		sqlite3.Quote(event.Session), sqlite3.Quote(event.Cwd), sqlite3.Quote(string(content)))), db.Close())
}
