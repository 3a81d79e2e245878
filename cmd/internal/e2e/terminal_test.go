//go:build linux

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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
	pid := strings.TrimSpace(t.do("display-message", "-p", "#{pane_pid}"))
	m.Cleanup(func() {
		_ = m.command(context.Background(), tmux, "-S", socket, "kill-server").Run()
		// Until it has ended, the agent could start another daemon.
		eventually(patience, func() bool { _, err := os.Readlink("/proc/" + pid + "/exe"); return err != nil })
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

// pressUntil presses a key again only if the agent has plainly dropped it.
func (t terminal) pressUntil(key, what string, done func() bool) {
	t.Helper()
	t.until(what, func() bool {
		if done() {
			return true
		}
		t.press(key)
		return eventually(15*time.Second, done)
	})
}

// say types a line, and sends it once the agent has taken it in.
func (t terminal) say(text string) {
	t.Helper()
	before := t.screen()
	t.do("send-keys", "-l", text)
	t.until("the typed text", func() bool { screen := t.screen(); return screen != before && strings.Contains(screen, text) })
	t.press("Enter")
}

// choose waits for a dialog, moves down to an option, takes it, and waits until the model hears of the call.
func (t terminal) choose(down int, option string) {
	t.Helper()
	t.shows(option)
	heard := len(t.model.Outcomes())
	selected := func() string { return selection.FindString(t.screen()) }
	for range down {
		before := selected()
		t.pressUntil("Down", "the next option", func() bool { now := selected(); return now != "" && now != before })
	}
	if !strings.Contains(selected(), option) {
		t.Fatalf("%q is not selected:\n%s", option, t.screen())
	}
	t.pressUntil("Enter", "the call's outcome", func() bool { return len(t.model.Outcomes()) > heard })
}

// selection is the line of a dialog that Claude Code or pi points at.
var selection = regexp.MustCompile(`(?m)^\s*(❯ \d\.|→) .*`)

func (t terminal) until(what string, done func() bool) {
	t.Helper()
	if !eventually(patience, done) {
		t.Fatalf("waited in vain for %s:\n%s\n%+v", what, t.screen(), t.model.Outcomes())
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
	t.until("the turn's end", func() bool { return !strings.Contains(t.screen(), "esc to interrupt") })
}
