package dialects_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"guard/ingest"
	"guard/ingest/hosts"
)

// decode reads a payload on the named agent's hook.
func decode(t *testing.T, hook, payload string) (ingest.Host, ingest.Event, error) {
	t.Helper()
	host, err := hosts.For(hook, []byte(payload))
	if err != nil {
		t.Fatal(err)
	}
	event, err := host.Decode([]byte(payload))
	return host, event, err
}

func summary(event ingest.Event) string {
	switch event.Kind {
	case ingest.KindPrompt:
		return fmt.Sprint("prompt ", event.Prompt.Text, event.Prompt.Files)
	case ingest.KindCall:
		return fmt.Sprint("call ", event.Call.Tool, " ", event.Call.Input)
	case ingest.KindResult:
		return fmt.Sprintf("result %s %t %q", event.Call.Tool, event.Result.OK, event.Result.Text)
	default:
		return string(event.Kind)
	}
}

// TestCapturedEvents reads what the real clients sent. Copilot sent each event in both its spellings.
func TestCapturedEvents(t *testing.T) {
	for agent, starts := range map[string][]string{
		"codex": {
			"start", "prompt Go on", "call Bash map[command:cat a.txt]", `result Bash true "one\n"`, "call apply_patch map[command:*** Begin",
			"call mcp__my_files__read_text_file map[path:a.txt]", `result mcp__my_files__read_text_file true "one`,
		},
		"copilot": {
			"start", "prompt Go on", "call bash map[command:cat a.txt", "call Bash map[command:cat a.txt", `result bash true "one`, `result Bash true "one`,
			`result Bash false "no`, `result view false "Path does not`, `result Read false "Path does not`, "call mcp__my_files__read_text_file",
		},
		"gemini": {
			"start", "prompt Go on", "call run_shell_command map[command:cat a.txt]", "result run_shell_command true", "result run_shell_command false",
			`result read_file true "one\n"`, "result read_file false", "call mcp__my_files__read_text_file",
		},
	} {
		t.Run(agent, func(t *testing.T) {
			capture, err := os.ReadFile("testdata/" + agent + ".jsonl")
			if err != nil {
				t.Fatal(err)
			}
			var seen strings.Builder
			for line := range strings.Lines(string(capture)) {
				_, event, err := decode(t, agent, line)
				if err != nil || event.Agent != agent || event.Session == "" || !strings.HasPrefix(event.Cwd, "/home/dev/shop") {
					t.Errorf("%s gave %+v, %v", line, event, err)
				}
				if _, foreign, _ := decode(t, "claude", line); event.Call.Tool != "" && !cmp.Equal(event, foreign) {
					t.Errorf("on Claude Code's hook, %s gave %+v", line, foreign)
				}
				seen.WriteString("\n" + summary(event))
			}
			for _, start := range starts {
				if !strings.Contains(seen.String(), "\n"+start) {
					t.Errorf("no event begins with %q in%s", start, &seen)
				}
			}
		})
	}
}

func cursor(event, members string) string {
	return "\uFEFF" + `{"conversation_id":"c1","workspace_roots":["/shop"],"cwd":"","hook_event_name":"` + event + `",` + members + "}"
}

func TestDocumentedEvents(t *testing.T) {
	for payload, want := range map[string]string{
		cursor("preToolUse", `"tool_name":"Shell","tool_input":{"command":"ls"}`):                            "call Shell map[command:ls]",
		cursor("preToolUse", `"tool_name":"MCP:add","tool_input":{}`):                                        "call mcp__unnamed__add map[]",
		cursor("beforeShellExecution", `"command":"ls"`):                                                     "call Shell map[command:ls]",
		cursor("beforeMCPExecution", `"tool_name":"add","mcp_server_name":"notes","tool_input":"{\"a\":1}"`): "call mcp__notes__add map[a:1]",
		cursor("beforeReadFile", `"file_path":"/shop/.env","content":"x"`):                                   "call Read map[file_path:/shop/.env]",
		cursor("beforeSubmitPrompt", `"prompt":"See","attachments":[{"type":"file","file_path":"/a"}]`):      "prompt See[/a]",
		cursor("postToolUse", `"tool_name":"Shell","tool_output":"{\"exitCode\":1,\"stdout\":\"a\\nb\"}"`):   `result Shell false "a\nb"`,
		cursor("postToolUseFailure", `"tool_name":"Read","error_message":"gone"`):                            `result Read false "gone"`,
		cursor("afterShellExecution", `"command":"ls","output":"{\"a\":1}"`):                                 `result Shell true "{\"a\":1}"`,
		cursor("stop", `"status":"completed"`):                                                               "",

		`{"sessionId":"c1","cwd":"/shop","toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`:        "call bash map[command:ls]",
		`{"sessionId":"c1","cwd":"/shop","toolName":"apply_patch","toolArgs":"*** Begin Patch"}`:      "call apply_patch map[input:*** Begin Patch]",
		`{"sessionId":"c1","cwd":"/shop","toolName":"github-mcp-server-get_issue","toolArgs":{}}`:     "call mcp__github-mcp-server__get_issue map[]",
		`{"sessionId":"c1","cwd":"/shop","toolName":"context7-resolve-library-id","toolArgs":"{}\n"}`: "call mcp__context7__resolve-library-id map[]",
	} {
		_, event, err := decode(t, "claude", payload)
		if got := summary(event); err != nil || got != want || event.Session != "c1" || event.Cwd != "/shop" {
			t.Errorf("%s gave %q in %s of %q, %v", payload, got, event.Cwd, event.Session, err)
		}
	}
}

func TestReplies(t *testing.T) {
	const (
		call       = `"tool_name":"Bash","tool_input":{}`
		claudeDeny = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"why"}}`
	)
	for _, test := range []struct {
		payload string
		verdict ingest.Verdict
		want    string
	}{
		{`{"turn_id":"t","hook_event_name":"PreToolUse",` + call + `}`, ingest.Allow, ""},
		{`{"turn_id":"t","hook_event_name":"PreToolUse",` + call + `}`, ingest.Ask, claudeDeny},
		{`{"turn_id":"t","hook_event_name":"PostToolUse",` + call + `}`, ingest.Deny, ""},
		{`{"hook_event_name":"BeforeTool",` + call + `}`, ingest.Ask, `{"decision":"deny","reason":"why"}`},
		{`{"toolName":"bash","toolArgs":{}}`, ingest.Ask, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask",` +
			`"permissionDecisionReason":"why"},"permissionDecision":"ask","permissionDecisionReason":"why"}`},
		{cursor("preToolUse", call), ingest.Allow, `{"permission":"allow"}`},
		{cursor("preToolUse", call), ingest.Ask, `{"agent_message":"why","permission":"deny","user_message":"why"}`},
		{cursor("beforeShellExecution", `"command":"ls"`), ingest.Ask, `{"agent_message":"why","permission":"ask","user_message":"why"}`},
		{cursor("beforeSubmitPrompt", `"prompt":"hi"`), ingest.Deny, `{"continue":true}`},
	} {
		host, event, _ := decode(t, "claude", test.payload)
		reply := host.Encode(event, ingest.Answer{Verdict: test.verdict, Message: "why"})
		if got := strings.TrimSpace(string(reply.Stdout)); got != test.want || reply.Exit != 0 {
			t.Errorf("%s to %s is %s, exit %d", test.verdict, test.payload, got, reply.Exit)
		}
	}
}

func TestAnUnreadableEventBlocks(t *testing.T) {
	for _, agent := range []string{"codex", "copilot", "gemini", "cursor"} {
		for _, payload := range []string{"", "[]", "{}", `{"tool_name":"Bash","tool_inp`, `{"hook_event_name":"PreToolUse","tool_name":"Bash"}`} {
			host, event, err := decode(t, agent, payload)
			reply := host.Encode(event, ingest.Answer{Verdict: ingest.Deny, Message: "why"})
			if err == nil || reply.Exit != 2 && !strings.Contains(string(reply.Stdout), `"deny"`) {
				t.Errorf("%s: %q gave %v and %+v", agent, payload, err, reply)
			}
		}
	}
}
