package claude_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/claude"
)

const captures = "../../testdata/captures/claude-code"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func payloads(pattern string) (all [][]byte) {
	for _, path := range must(filepath.Glob(filepath.Join(captures, pattern))) {
		for line := range bytes.Lines(must(os.ReadFile(path))) {
			if gjson.GetBytes(line, "hook_event_name").Exists() {
				all = append(all, line)
			}
		}
	}
	return all
}

func decode(raw string) ingest.Event { return must(claude.Host{}.Decode([]byte(raw))) }

func TestEveryCapturedEventDecodes(t *testing.T) {
	kinds := map[ingest.Kind]int{}
	for _, raw := range payloads("*.jsonl") {
		event, err := claude.Host{}.Decode(raw)
		if err != nil || event.Session == "" || event.Cwd == "" {
			t.Errorf("%s: %+v, %v", raw, event, err)
		}
		if (event.Kind == ingest.KindCall || event.Kind == ingest.KindResult) && (event.Call.ID == "" || event.Call.Input == nil) {
			t.Errorf("%s: no call", raw)
		}
		kinds[event.Kind]++
	}
	if len(kinds) != 5 {
		t.Errorf("kinds: %v", kinds)
	}
}

func TestResultsHoldWhatTheModelIsShown(t *testing.T) {
	results := map[string]ingest.Result{}
	for _, raw := range payloads("*.jsonl") {
		if event := decode(string(raw)); event.Kind == ingest.KindResult {
			results[event.Call.ID] = event.Result
		}
	}
	for id, want := range map[string]ingest.Result{
		"toolu_378064001": {OK: true, Text: "API_TOKEN=FAKE-not-real\n"},  // Read
		"toolu_378585007": {OK: true},                                     // Edit: the hook alone gets the whole file
		"toolu_389290064": {OK: true, Text: "/home/dev/shop"},             // Bash
		"toolu_380658022": {Text: "Exit code 3\nAPI_TOKEN=FAKE-not-real"}, // a failure
		"toolu_397277106": {OK: true, Text: "note text FAKE-not-real"},    // MCP
		"toolu_397439108": {OK: true, Text: `{"n":3}`},                    // MCP, structured
		"toolu_383902039": {OK: true, Text: "Done."},                      // WebFetch
		"toolu_643534009": {Refused: true},                                // auto mode's refusal
	} {
		if diff := cmp.Diff(want, results[id]); diff != "" {
			t.Errorf("%s: %s", id, diff)
		}
	}
}

func TestDecode(t *testing.T) {
	const call = `"tool_name":"mcp__notes__find","tool_use_id":"t1","tool_input":{"n":1}`
	want := ingest.Event{
		Kind: ingest.KindCall, Name: "PreToolUse", Agent: "claude", Session: "s", Subagent: "a", Cwd: "/p", CanAsk: true,
		Call: ingest.Call{ID: "t1", Tool: "mcp__notes__find", Server: "notes", Input: map[string]any{"n": 1.0}},
	}
	raw := "\uFEFF" + `{"hook_event_name":"PreToolUse","session_id":"s","agent_id":"a","cwd":"/p","permission_mode":"new","new":[],` + call + "}\r\n"
	if diff := cmp.Diff(want, decode(raw)); diff != "" {
		t.Error(diff)
	}
	if decode(`{"hook_event_name":"PreToolUse","permission_mode":"dontAsk",` + call + "}").CanAsk {
		t.Error("dontAsk can ask")
	}
	for raw, want := range map[string]ingest.Kind{
		`{"hook_event_name":"Invented"}`: ingest.KindOther,
		`{"hook_event_name":"PreToolUse","tool_name":"AskUserQuestion","tool_use_id":"toolu_plugin_1","tool_input":{}}`: ingest.KindOther,
		`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_use_id":"toolu_plugin_1","tool_input":{}}`:            ingest.KindCall,
		`{"hook_event_name":"PreSkillShellCommand",` + call + "}":                                                       ingest.KindCall,
	} {
		if got := decode(raw).Kind; got != want {
			t.Errorf("%s: got %q", raw, got)
		}
	}
}

func TestPrompts(t *testing.T) {
	prompt := func(text string) ingest.Prompt {
		return decode(`{"hook_event_name":"UserPromptSubmit","cwd":"/p","prompt":` + string(must(json.Marshal(text))) + "}").Prompt
	}
	for text, want := range map[string][]string{
		"explain @.env, please":         {"/p/.env"},
		`@"my notes.md" and @/etc/é`:    {"/p/my notes.md", "/etc/é"},
		"see @src/a.go#L1-9\n@~/.netrc": {"/p/src/a.go", "~/.netrc"},
		"mail dev@example.com @ noon":   nil,
	} {
		if got := prompt(text); got.From != ingest.User || !cmp.Equal(got.Files, want) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
	late := prompt("<task-notification>\n<tool-use-id>t1</tool-use-id>\n<event> @.env </event></task-notification>")
	if late.From != ingest.Tool || late.Call != "t1" || late.Files != nil {
		t.Errorf("got %+v", late)
	}
}

func TestReplies(t *testing.T) {
	const call = `{"hook_event_name":"%s","tool_name":"Bash","tool_input":{}}`
	const decided = `{"hookSpecificOutput":{"hookEventName":"%s","permissionDecision":"%s","permissionDecisionReason":"why"}}`
	deny := ingest.Answer{Verdict: ingest.Deny, Message: "why"}
	for _, c := range []struct {
		raw    string
		answer ingest.Answer
		stdout string
		exit   int
	}{
		{fmt.Sprintf(call, "PreToolUse"), ingest.Answer{Verdict: ingest.Allow}, "", 0},
		{fmt.Sprintf(call, "PreToolUse"), ingest.Answer{Verdict: ingest.Allow, Message: "why"}, `{"systemMessage":"why"}`, 0},
		{fmt.Sprintf(call, "PreToolUse"), ingest.Answer{Verdict: ingest.Ask, Message: "why"}, fmt.Sprintf(decided, "PreToolUse", "ask"), 0},
		{fmt.Sprintf(call, "PreToolUse"), ingest.Answer{Message: "why"}, fmt.Sprintf(decided, "PreToolUse", "deny"), 0},
		{fmt.Sprintf(call, "PreSkillShellCommand"), deny, fmt.Sprintf(decided, "PreSkillShellCommand", "deny"), 0},
		{`{"hook_event_name":"PreToolUse","tool_name":"Ba`, deny, fmt.Sprintf(decided, "PreToolUse", "deny"), 0},
		{`{"hook_event_name":"Stop","last_assistant_mess`, deny, `{"systemMessage":"why"}`, 0},
		{`{"hook_event_name":"UserPromptSubmit"}`, deny, `{"systemMessage":"why"}`, 0},
		{`{"session_id":"s","hook_event_name":"PreToo`, deny, "", 2},
		{`{}`, deny, "", 2},
		{``, deny, "", 2},
	} {
		event, _ := claude.Host{}.Decode([]byte(c.raw))
		if got := (claude.Host{}).Encode(event, c.answer); strings.TrimSpace(string(got.Stdout)) != c.stdout || got.Exit != c.exit {
			t.Errorf("%s: got %s, exit %d", c.raw, got.Stdout, got.Exit)
		}
	}
}

func TestACallWithoutItsPartsIsAnError(t *testing.T) {
	for _, rest := range []string{`"tool_input":{}`, `"tool_name":7,"tool_input":{}`, `"tool_name":"Bash"`, `"tool_name":"Bash","tool_input":"ls"`} {
		if _, err := (claude.Host{}).Decode([]byte(`{"hook_event_name":"PreToolUse",` + rest + "}")); err == nil {
			t.Errorf("%s: no error", rest)
		}
	}
}

func TestOnlyASettingsChangeThatDisablesGuardIsACall(t *testing.T) {
	const hook = `"hooks":[{"command":"/bin/guard-hook","args":["--host","claude"]}]`
	for _, c := range []struct {
		content           string
		installed, isCall bool
	}{
		{`{"model":"m"}`, false, false},
		{`{"model":`, false, false},
		{`{"disableAllHooks":false,"enabledPlugins":{"other@m":false}}`, false, false},
		{`{"model":"m","hooks":{"PreToolUse":[{` + hook + `}]}}`, true, false},
		{"\uFEFF{\"disableAllHooks\": true}\r\n", false, true},
		{`{"enabledPlugins":{"guard@guard":false}}`, false, true},
		{`{"model":"m"}`, true, true},
		{`{"hooks":{"PreToolUse":[{"matcher":"Read",` + hook + `}]}}`, true, true},
		{`{"hooks":{"PreToolUse":[{` + hook + `}]},}`, true, true},
	} {
		files := map[string]string{"settings.json": c.content}
		if c.installed {
			files["settings.json"+claude.BackupSuffix] = ""
		}
		path := filepath.Join(writeFiles(t, files), "settings.json")
		event := decode(fmt.Sprintf(`{"hook_event_name":"ConfigChange","source":"user_settings","file_path":%q}`, path))
		if (event.Kind == ingest.KindCall) != c.isCall {
			t.Errorf("%+v: got %+v", c, event)
		}
		if reply := (claude.Host{}).Encode(event, ingest.Answer{Verdict: ingest.Deny}); c.isCall && !bytes.Contains(reply.Stdout, []byte(`"decision":"block"`)) {
			t.Errorf("%+v: got %s", c, reply.Stdout)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Wherever a call's payload is cut off or damaged, the answer to the failure has to block it.
func FuzzABrokenCallIsBlocked(f *testing.F) {
	for _, raw := range payloads("file-tools.jsonl") {
		f.Add(raw, 250)
	}
	f.Fuzz(func(t *testing.T, raw []byte, cut int) {
		whole, _ := claude.Host{}.Decode(raw)
		event, err := claude.Host{}.Decode(raw[:max(0, min(cut, len(raw)))])
		reply := claude.Host{}.Encode(event, ingest.Answer{Verdict: ingest.Deny})
		if whole.Name == "PreToolUse" && err != nil && reply.Exit != 2 && !bytes.Contains(reply.Stdout, []byte(`"deny"`)) {
			t.Errorf("got %s", reply.Stdout)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	output := must(json.Marshal(strings.Repeat("a line of ordinary output from some program\n", 24_000)))
	for name, raw := range map[string][]byte{
		"call":       payloads("ask-rejected.jsonl")[1],
		"1MB result": fmt.Appendf(nil, `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_response":{"stdout":%s}}`, output),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(raw)))
			b.ReportAllocs()
			for b.Loop() {
				must(claude.Host{}.Decode(raw))
			}
		})
	}
}
