//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// ordinary is a mix of the commands that agents run all day.
var ordinary = []string{
	"git status",
	"git log --oneline -5 && git diff --stat HEAD~1",
	"grep -rn 'total' src | head -20",
	"(cd src && go test ./... 2>&1 | tail -30)",
	"sed -n '1,120p' src/cart.ts",
	"ls -la src/",
	`git add -A && git commit -m "Fix the cart's total"`,
	"gh pr view 7 --json state,title",
	"npm run build",
	"find . -name '*.ts' -not -path '*/node_modules/*' | wc -l",
}

const outputLine = "src/cart.ts:42:  const total = items.reduce((sum, item) => sum + item.price, 0); // the key step\n"

// commands joins count ordinary commands, from the given one on.
func commands(from, count int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = ordinary[(from+i)%len(ordinary)]
	}
	return strings.Join(lines, "\n")
}

func numbered(layout string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, layout+"\n", i)
	}
	return lines.String()
}

func output(bytes int) string { return strings.Repeat(outputLine, bytes/len(outputLine)) }

func quoted(text string) string { return string(must(json.Marshal(text))) }

// An agent has the layout of its event for a shell call, which takes the session, the folder, the call's id and the command.
type agent struct{ host, call string }

const (
	claudeFields = `"session_id":%s,"cwd":%s,"tool_use_id":%s,"tool_name":"Bash","tool_input":{"command":%s}`
	claudeCall   = `{"hook_event_name":"PreToolUse","permission_mode":"default",` + claudeFields + `}`
)

var agents = []agent{
	{"claude", claudeCall},
	{"pi", `{"guard_event":"call","session":%s,"cwd":%s,"call":{"id":%s,"tool":"bash","input":{"command":%s}}}`},
	{"goose", `{"event":"PreToolUse","session_id":%s,"working_dir":%s,"tool_call_id":%s,"tool_name":"shell","tool_input":{"command":%s}}`},
	{"openclaw", `{"guard_event":"call","session":%s,"cwd":%s,"call":{"id":%s,"tool":"exec","input":{"command":%s}}}`},
	{"codex", `{"hook_event_name":"PreToolUse","turn_id":"1",` + claudeFields + `}`},
	{"copilot", `{"hook_event_name":"PreToolUse","session_id":%[1]s,"cwd":%[2]s,"tool_name":"Bash","tool_input":{"command":%[4]s}}`},
	{"gemini", `{"hook_event_name":"BeforeTool","session_id":%[1]s,"cwd":%[2]s,"tool_name":"run_shell_command","tool_input":{"command":%[4]s}}`},
	{"cursor", `{"hook_event_name":"preToolUse","conversation_id":%s,"workspace_roots":[%s],"tool_use_id":%s,"tool_name":"Shell","tool_input":{"command":%s}}`},
}

func (m *machine) event(layout, session, id, command string) string {
	return fmt.Sprintf(layout, quoted(session), quoted(m.project), quoted(id), quoted(command))
}

func (m *machine) claudeCall(session, id, command string) string {
	return m.event(claudeCall, session, id, command)
}

func (m *machine) claudeResult(session, id, command, printed string) string {
	return m.event(`{"hook_event_name":"PostToolUse",`+claudeFields, session, id, command) + `,"tool_response":{"stdout":` + quoted(printed) + `}}`
}

func mcpRequests(count int) string {
	var requests strings.Builder
	for i := range count {
		fmt.Fprintf(&requests, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"list_directory","arguments":{"path":"src"}}}`+"\n", i+1)
	}
	return requests.String()
}

// transcript is Claude Code's record of a conversation with so many calls.
func (m *machine) transcript(calls int) string {
	const row = `{"type":%q,"uuid":"%s%d","sessionId":"past","cwd":%s,"timestamp":"2027-01-02T12:00:00Z","message":{"content":[%s]}}` + "\n"
	var rows strings.Builder
	for i := range calls {
		fmt.Fprintf(&rows, row, "assistant", "a", i, quoted(m.project),
			fmt.Sprintf(`{"type":"tool_use","id":"t%d","name":"Bash","input":{"command":%s}}`, i, quoted(commands(i, 1))))
		fmt.Fprintf(&rows, row, "user", "u", i, quoted(m.project),
			fmt.Sprintf(`{"type":"tool_result","tool_use_id":"t%d","content":%s}`, i, quoted(output(1000))))
	}
	return m.write("past.jsonl", rows.String())
}

// policy writes so many rules, each with a unit test and a scenario.
func (m *machine) policy(rules int) string {
	const rule = `# METADATA
# description: Tool %[1]d is not for agents.
# custom:
#   level: deny
package guard.rules.tool%[1]d

findings contains {"at": run.id, "reason": "runs tool%[1]d", "fix": "Ask the user."} if some run in input.runs.tool%[1]d
`
	const test = `package guard.rules.tool%[1]d_test

test_denied if count(data.guard.rules.tool%[1]d.findings) == 1 with input as {"runs": {"tool%[1]d": [{"id": "1"}]}}
`
	var scenarios strings.Builder
	for i := range rules {
		m.write(fmt.Sprintf("policy/guard/rules/tool%[1]d/tool%[1]d.rego", i), fmt.Sprintf(rule, i))
		m.write(fmt.Sprintf("policy/guard/rules/tool%[1]d/tool%[1]d_test.rego", i), fmt.Sprintf(test, i))
		fmt.Fprintf(&scenarios, "- {name: tool%[1]d, steps: [{run: ls, want: allow}, {run: tool%[1]d, want: deny, rule: tool%[1]d}]}\n", i)
	}
	m.write("policy/scenarios/scenarios.yaml", scenarios.String())
	return m.path("policy")
}
