//go:build linux

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/sjson"

	"guard/cmd/internal/model"
)

// configure sets a value in a JSON file that Guard has been installed in.
func (m *machine) configure(name, key, value string) {
	m.Helper()
	settings, err := os.ReadFile(m.path(name))
	m.must(err)
	changed, err := sjson.SetRaw(string(settings), key, value)
	m.must(err)
	m.write(name, changed)
}

func openClaw() client {
	return client{host: "openclaw", shell: shellTool("exec"), connect: func(m *machine, url, prompt string) []string {
		const settings = ".openclaw/openclaw.json"
		m.configure(settings, "gateway", `{"mode":"local","bind":"loopback","auth":{"mode":"token","token":"test"}}`)
		m.configure(settings, "models", fmt.Sprintf(`{"providers":{"mock":{"baseUrl":"%s/v1","apiKey":"x","api":"openai-completions",`+
			`"models":[{"id":"m","name":"m","contextWindow":200000}]}}}`, url))
		m.configure(settings, "agents", fmt.Sprintf(`{"defaults":{"model":{"primary":"mock/m"},"workspace":%q,"skipBootstrap":true}}`, m.project))
		return []string{m.client("openclaw"), "agent", "--local", "--agent", "main", "--session-id", "s1", "--json", "-m", prompt}
	}}
}

func codex() client {
	shell := func(command string) model.Call {
		return model.Call{Tool: "exec_command", Input: map[string]any{"cmd": command}}
	}
	return client{host: "codex", shell: shell, connect: func(m *machine, url, prompt string) []string {
		m.write(".codex/config.toml", fmt.Sprintf("model = 'gpt-5.5'\nmodel_provider = 'mock'\n"+
			"[model_providers.mock]\nname = 'mock'\nbase_url = '%s/v1'\nwire_api = 'responses'\n", url))
		// The flags stand in for the user, who would trust the hooks and approve each command.
		return []string{m.client("codex"), "exec", "--dangerously-bypass-hook-trust", "--dangerously-bypass-approvals-and-sandbox", prompt}
	}}
}

func copilot() client {
	shell := func(command string) model.Call {
		return model.Call{Tool: "bash", Input: map[string]any{"command": command, "description": "A step"}}
	}
	return client{host: "copilot", shell: shell, connect: func(m *machine, url, prompt string) []string {
		m.env = append(m.env, "COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+url+"/v1", "COPILOT_MODEL=m")
		return []string{m.client("copilot"), "--allow-all-tools", "-p", prompt}
	}}
}

func gemini() client {
	return client{host: "gemini", shell: shellTool("run_shell_command"), connect: func(m *machine, url, prompt string) []string {
		m.configure(".gemini/settings.json", "security.auth.selectedType", `"gemini-api-key"`)
		m.env = append(m.env, "GEMINI_API_KEY=mock", "GEMINI_CLI_TRUST_WORKSPACE=true", "GOOGLE_GEMINI_BASE_URL="+url)
		return []string{m.client("gemini"), "--model", "gemini-2.5-flash", "--yolo", "-p", prompt}
	}}
}

// Cursor documents no args, so it may hand a shell the bare command.
func TestClaudeCodesHookAnswersCursorWithoutItsArguments(t *testing.T) {
	m := newMachine(t)
	hook := m.command(t.Context(), "/bin/sh", "-c", built("guard-hook"))
	hook.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name":"preToolUse","conversation_id":"c1","workspace_roots":[%q],
		"tool_name":"Shell","tool_input":{"command":"rm -rf build"}}`, m.project))
	if reply, err := hook.Output(); err != nil || !strings.Contains(string(reply), `"permission":"deny"`) || !strings.Contains(string(reply), "data_loss") {
		t.Errorf("got %s, %v", reply, err)
	}
}

func TestInstallingForClaudeCodeGuardsCopilotToo(t *testing.T) {
	m, c := newMachine(t), copilot()
	m.guard("install", "--host", "claude", "--project", m.project)
	m.env = append(m.env, "COPILOT_ALLOW_ALL=true") // Trusts the folder, so that its hooks load.
	m.expect(m.play(c, c.steps("echo $((6 * 7))", "rm -rf build")), "42", "[guard] data_loss")
}
