//go:build linux

package e2e

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"guard/cmd/internal/model"
)

// A terminal is an interactive agent in a tmux server of its own.
type terminal struct {
	*machine
	tmux  string
	model *model.Server
}

// open starts the client without a prompt, as a person would.
func (m *machine) open(c client, script model.Script, flags ...string) terminal {
	m.Helper()
	tmux, err := exec.LookPath("tmux")
	if err != nil {
		missing(m, "tmux is not installed")
	}
	t := terminal{m, tmux, m.serve(script)}
	argv := c.connect(m, t.model.URL, "")
	m.write(".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding":true,"bypassPermissionsModeAccepted":true,
		"customApiKeyResponses":{"approved":["fake-key"]},"projects":{%q:{"hasTrustDialogAccepted":true}}}`, m.project))
	t.do(slices.Concat([]string{"-u", "new-session", "-d", "-x", "110", "-y", "50"}, argv[:slices.Index(argv, "-p")], flags)...)
	m.Cleanup(func() {
		_ = m.command(context.Background(), tmux, "-S", socket, "kill-server").Run()
		time.Sleep(time.Second) // The agent still writes to its home as it exits.
	})
	return t
}

// socket is relative to the project, because the path of a socket has to be short.
const socket = "../tmux"

func (t terminal) do(args ...string) string {
	t.Helper()
	return t.run(t.tmux, append([]string{"-S", socket}, args...)...)
}

func (t terminal) screen() string { return t.do("capture-pane", "-p") }

func (t terminal) press(keys ...string) {
	t.Helper()
	for _, key := range keys {
		// Keys that come at once are taken for a paste, and a new dialog ignores the first ones.
		time.Sleep(600 * time.Millisecond)
		t.do("send-keys", key)
	}
}

func (t terminal) say(text string) {
	t.Helper()
	t.do("send-keys", "-l", text)
	t.press("Enter")
}

func (t terminal) until(what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s:\n%s\n%+v", what, t.screen(), t.model.Outcomes())
		}
	}
}

// shows waits until all the texts are on the screen, however its lines break.
func (t terminal) shows(texts ...string) {
	t.Helper()
	t.until(fmt.Sprintf("%q", texts), func() bool {
		screen := strings.Join(strings.Fields(strings.ReplaceAll(t.screen(), "│", " ")), " ")
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) })
	})
}

// told waits for the model to hear of as many calls as are wanted, and checks them as [machine.expect] does.
func (t terminal) told(want ...string) {
	t.Helper()
	t.until("the calls' outcomes", func() bool { return len(t.model.Outcomes()) >= len(want) })
	t.expect(t.model.Outcomes(), want...)
	time.Sleep(time.Second) // The turn ends.
}
