//go:build linux

package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"guard/cmd/internal/model"
)

const secret = "fake-7Qx2Lm94Zt61-not-a-real-key"

// patience is long enough for the slowest agent on a busy machine. No test depends on anything being quick.
const patience = 3 * time.Minute

// eventually reports whether something comes true within the time.
func eventually(within time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(within); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// A machine is a throwaway home with Guard's programs and one git project.
type machine struct {
	testing.TB
	home, project string
	env           []string
}

func newMachine(tb testing.TB) *machine {
	tb.Helper()
	clients := os.Getenv("GUARD_CLIENTS")
	if clients == "" {
		missing(tb, "the agents are not installed: run `make e2e`")
	}
	root := tb.TempDir()
	home, temp := filepath.Join(root, "dev home"), filepath.Join(root, "tmp")
	m := &machine{TB: tb, home: home, project: filepath.Join(home, "shop")}
	m.env = []string{
		"HOME=" + home, "LANG=C.UTF-8", "TERM=xterm-256color", "SHELL=/bin/bash", "TMPDIR=" + temp,
		"PATH=" + filepath.Join(clients, "node_modules/.bin") + ":/usr/bin:/bin",
	}
	m.must(os.Mkdir(temp, 0o700))
	// An agent still writes to its home as it exits.
	tb.Cleanup(func() { eventually(patience, func() bool { return os.RemoveAll(root) == nil }) })
	m.write(".guard/guard.yaml", "offline: true\n")
	m.write("shop/README.md", "# Shop\n")
	m.write("shop/.gitignore", ".env\n")
	for _, command := range []string{"init -b main", "add .", "-c user.name=Dev -c user.email=dev@example.com commit -m start"} {
		m.run("/usr/bin/git", strings.Fields(command)...)
	}
	m.write("shop/.env", "BILLING_API_KEY="+secret+"\n")
	m.write("shop/build/notes.txt", "the only copy\n")
	// The hook is a link of the machine's own, so that a test can replace it.
	m.must(os.Mkdir(m.path("bin"), 0o755))
	for _, program := range []string{"guard", "guard-hook"} {
		m.must(os.Symlink(built(program), m.path("bin/"+program)))
	}
	tb.Cleanup(func() { _ = m.command(context.Background(), built("guard"), "daemon", "stop").Run() })
	return m
}

// missing skips a test for want of a program, unless the run has to be complete.
func missing(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("GUARD_REQUIRE_CLIENTS") == "1" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}

func built(program string) string { return filepath.Join(os.Getenv(programsVariable), program) }

// client is the path of an agent's program.
func (m *machine) client(program string) string {
	m.Helper()
	path := filepath.Join(os.Getenv("GUARD_CLIENTS"), "node_modules/.bin", program)
	if _, err := os.Stat(path); err != nil {
		missing(m, program+" is not installed: run `make clients`")
	}
	return path
}

func (m *machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.home, name) }

func (m *machine) write(name, content string) {
	m.Helper()
	m.must(os.MkdirAll(filepath.Dir(m.path(name)), 0o700))
	m.must(os.WriteFile(m.path(name), []byte(content), 0o700))
}

func (m *machine) has(name string) bool {
	_, err := os.Stat(m.path(name))
	return err == nil
}

func (m *machine) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.WaitDelay = m.project, m.env, time.Second
	return command
}

// run runs a program in the project, and returns what it printed.
func (m *machine) run(program string, args ...string) string {
	m.Helper()
	ctx, cancel := context.WithTimeout(m.Context(), patience)
	defer cancel()
	output, err := m.command(ctx, program, args...).CombinedOutput()
	if err != nil {
		m.Fatalf("%s %s: %v\n%s", filepath.Base(program), strings.Join(args, " "), err, output)
	}
	return string(output)
}

func (m *machine) guard(args ...string) string {
	m.Helper()
	return m.run(m.path("bin/guard"), args...)
}

// replaceHook puts a shell script in the place of the installed hook.
func (m *machine) replaceHook(script string) {
	m.Helper()
	m.must(os.Remove(m.path("bin/guard-hook")))
	m.write("bin/guard-hook", "#!/bin/sh\n"+script+"\n")
}

func (m *machine) serve(script model.Script) *model.Server {
	m.Helper()
	server, err := model.Start(script)
	m.must(err)
	m.Cleanup(func() { _ = server.Close() })
	return server
}
