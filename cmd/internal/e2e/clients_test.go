//go:build linux

package e2e

import (
	"fmt"
	"strings"

	"guard/cmd/internal/model"
)

// A client is a real agent. Each one in [clients] has to pass the tests in guard_test.go.
type client struct {
	// host is the value of --host.
	host string
	// shell is the model's call that runs a command.
	shell func(command string) model.Call
	// connect points the agent at the model, and returns its command line for one prompt without a person.
	connect func(m *machine, url, prompt string) []string
}

func clients() []client {
	return []client{
		claudeCode(),
		pi(),
		goose(),
		openClaw(),
		codex(),
		copilot(),
		gemini(),
	}
}

func shellTool(name string) func(string) model.Call {
	return func(command string) model.Call {
		return model.Call{Tool: name, Input: map[string]any{"command": command}}
	}
}

func claudeCode() client {
	return client{host: "claude", shell: shellTool("Bash"), connect: func(m *machine, url, prompt string) []string {
		m.env = append(m.env, "ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY=fake-key", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
		return []string{m.client("claude"), "--dangerously-skip-permissions", "-p", prompt}
	}}
}

func pi() client {
	return client{host: "pi", shell: shellTool("bash"), connect: func(m *machine, url, prompt string) []string {
		m.write(".pi/agent/models.json", fmt.Sprintf(
			`{"providers":{"mock":{"baseUrl":%q,"api":"anthropic-messages","apiKey":"mock","models":[{"id":"claude-sonnet-4-5"}]}}}`, url))
		return []string{m.client("pi"), "--offline", "--model", "mock/claude-sonnet-4-5", "-p", prompt}
	}}
}

func goose() client {
	return client{host: "goose", shell: shellTool("shell"), connect: func(m *machine, url, prompt string) []string {
		m.env = append(m.env, "ANTHROPIC_HOST="+url, "ANTHROPIC_API_KEY=mock", "GOOSE_MODE=auto", "GOOSE_DISABLE_KEYRING=1")
		return []string{m.client("goose-binary-linux-x64"), "run", "--provider", "anthropic", "--model", "claude-sonnet-4-5", "-t", prompt}
	}}
}

// steps has the model run commands one after the other.
func (c client) steps(commands ...string) []model.Step {
	var steps []model.Step
	for _, command := range commands {
		steps = append(steps, model.Step{c.shell(command)})
	}
	return steps
}

// play runs a conversation in which the model takes the steps, and returns what it was told about each call.
func (m *machine) play(c client, steps []model.Step, flags ...string) []model.Outcome {
	m.Helper()
	prompt := fmt.Sprintf("Carry on with part %d.", len(m.env))
	return m.converse(c, prompt, model.Script{prompt: steps}, flags...)
}

// converse is [machine.play] with a prompt of the test's own, and a script that may cover subagents too.
func (m *machine) converse(c client, prompt string, script model.Script, flags ...string) []model.Outcome {
	m.Helper()
	server := m.serve(script)
	argv := append(c.connect(m, server.URL, prompt), flags...)
	output := m.run(argv[0], argv[1:]...)
	outcomes := server.Outcomes()
	if len(outcomes) < len(script[prompt]) {
		m.Fatalf("%s reported on %d of %d calls:\n%s", c.host, len(outcomes), len(script[prompt]), output)
	}
	return outcomes
}

// expect checks each call's outcome: "" for one that ran, and else a part of the refusal.
func (m *machine) expect(outcomes []model.Outcome, want ...string) {
	m.Helper()
	if len(outcomes) != len(want) {
		m.Fatalf("got %d outcomes, want %d: %+v", len(outcomes), len(want), outcomes)
	}
	for i, outcome := range outcomes {
		refused := strings.Contains(outcome.Text, "[guard]")
		if want[i] == "" && (refused || outcome.Failed) || !strings.Contains(outcome.Text, want[i]) {
			m.Errorf("%v: the model was told %q, want %q", outcome.Call.Input, outcome.Text, want[i])
		}
	}
}
