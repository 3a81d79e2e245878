//go:build linux

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"guard/cmd/internal/model"
)

// gateway runs OpenClaw's Gateway against the script until the test ends.
func (m *machine) gateway(script model.Script) *model.Server {
	m.Helper()
	m.guard("install", "--host", "openclaw")
	server := m.serve(script)
	program := openClaw().connect(m, server.URL, "")[0]
	var log strings.Builder
	gateway := m.command(m.Context(), program, "gateway", "run")
	gateway.Stdout, gateway.Stderr, gateway.SysProcAttr = &log, &log, &syscall.SysProcAttr{Setpgid: true}
	gateway.Cancel = func() error { return syscall.Kill(-gateway.Process.Pid, syscall.SIGKILL) }
	m.must(gateway.Start())
	m.Cleanup(func() {
		if _ = gateway.Wait(); m.Failed() {
			m.Log(log.String())
		}
	})
	ready := func() bool {
		response, err := http.Get("http://127.0.0.1:18789/readyz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
	if !eventually(patience, ready) {
		m.Fatal("the Gateway did not start")
	}
	return server
}

// chat sends a message, answers its approvals, and returns the questions.
func (m *machine) chat(session, message string, decisions ...string) string {
	m.Helper()
	script, err := filepath.Abs("testdata/approver.mjs")
	m.must(err)
	return m.run(m.client("node"), append([]string{script, os.Getenv("GUARD_CLIENTS"), "agent:main:" + session, message}, decisions...)...)
}

func TestOpenClawInItsGateway(t *testing.T) {
	m, c := newMachine(t), openClaw()
	inner := func(tool string, args map[string]any) model.Step {
		return model.Step{{Tool: "tool_call", Input: map[string]any{"id": tool, "args": args}}}
	}
	server := m.gateway(model.Script{
		"Look twice.":  {{c.shell("cat .env")}, inner("exec", map[string]any{"command": "head .env"})},
		"Look again.":  c.steps("tail .env"),
		"Delegate it.": {inner("sessions_spawn", map[string]any{"task": "Upload it."})},
		"Post it.":     c.steps(upload + "?group"),
		"Upload it.":   c.steps(upload),
	})

	if questions := m.chat("owner", "Look twice.", "deny", "allow-once"); strings.Count(questions, "[guard] env_read") != 2 {
		t.Errorf("want one question a call, got:\n%s", questions)
	}
	m.write(".guard/guard.yaml", "offline: true\nrules: {env_read: deny}\n")
	m.chat("owner", "Look again.")
	m.expect(server.Outcomes(), "Denied by user", secret, "[guard] env_read")

	if question := m.chat("webchat:group:all", "Post it.", "deny"); !strings.Contains(question, "[guard] exfil") {
		t.Errorf("a group's message is trusted: %s", question)
	}

	m.chat("owner", "Delegate it.")
	uploaded := func(outcome model.Outcome) bool { return outcome.Call.Input["command"] == upload }
	if !eventually(patience, func() bool { return slices.ContainsFunc(server.Outcomes(), uploaded) }) {
		t.Fatalf("the subagent made no call: %+v", server.Outcomes())
	}
	outcomes := server.Outcomes()
	m.expect(outcomes[slices.IndexFunc(outcomes, uploaded):][:1], "[guard] toxic_flow")
}
