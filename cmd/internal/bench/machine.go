//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"

	"guard/cmd/internal/wire"
)

// A machine is a throwaway home with one git project and a daemon of its own.
type machine struct {
	*bench
	home, project string
	// scale is how many times the usual size its inputs have.
	scale int
	calls atomic.Int64
}

func (b *bench) newMachine(scale int) *machine {
	// Guard takes the temporary folder for disposable, and would gather fewer facts there.
	cache := must(os.UserCacheDir())
	check(os.MkdirAll(cache, 0o700))
	home := must(os.MkdirTemp(cache, "guard-bench"))
	m := &machine{bench: b, home: home, project: filepath.Join(home, "shop"), scale: scale}
	m.write(".guard/guard.yaml", "offline: true\n")
	m.write("shop/.env", "BILLING_API_KEY=fake-7Qx2Lm94Zt61-not-a-real-key\n")
	m.write("shop/.gitignore", ".env\n")
	m.write("shop/package.json", `{"scripts": {"build": "tsc"}}`)
	m.write("shop/src/cart.ts", outputLine)
	for _, command := range []string{"init -b main", "add .", "-c user.name=Dev -c user.email=dev@example.com commit -m start"} {
		m.run("git", strings.Fields(command)...)
	}
	m.run(m.program("guard"), "daemon", "start")
	return m
}

func (m *machine) close() {
	m.stopDaemon()
	check(os.RemoveAll(m.home))
}

func (m *machine) stopDaemon() { m.run(m.program("guard"), "daemon", "stop") }

func (m *machine) program(name string) string { return filepath.Join(m.guard, name) }

func (m *machine) helper(name string) string { return filepath.Join(m.helpers, name) }

func (m *machine) path(name string) string { return filepath.Join(m.home, name) }

func (m *machine) write(name, content string) string {
	check(os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	check(os.WriteFile(m.path(name), []byte(content), 0o600))
	return m.path(name)
}

func (m *machine) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = m.project, []string{"HOME=" + m.home, "PATH=" + os.Getenv("PATH")}
	return command
}

func (m *machine) run(program string, args ...string) {
	if output, err := m.command(program, args...).CombinedOutput(); err != nil {
		check(fmt.Errorf("%s %v: %w\n%s", program, args, err, output))
	}
}

// send hands a Claude Code event to the daemon as guard-hook does, and returns what the hook would print.
func (m *machine) send(event string) string {
	conn := must(wire.Dial(m.path(".guard")))
	defer conn.Close()
	reply := must(conn.Exchange(wire.Request{
		Build: wire.Build(m.program("guard")), Method: wire.HookMethod, Argument: "claude", Payload: []byte(event),
	}))
	return string(reply.Stdout) + string(reply.Stderr)
}

// sendAllowed makes sure that the figures are not those of quick refusals.
func (m *machine) sendAllowed(event string) {
	if reply := m.send(event); reply != "" {
		check(fmt.Errorf("an ordinary event was answered with %s", reply))
	}
}

// play records a call and its result for each two events.
func (m *machine) play(session string, events int) {
	for i := range events / 2 {
		id, command := m.nextID(), ordinary[i%len(ordinary)]
		m.sendAllowed(m.claudeCall(session, id, command))
		m.sendAllowed(m.claudeResult(session, id, command, outputLine))
	}
}

func (m *machine) nextID() string { return fmt.Sprint("toolu_", m.calls.Add(1)) }
