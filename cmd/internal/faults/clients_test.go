package faults

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"guard/cmd/internal/daemon"
	"guard/engine"
)

func TestTheHookFindsItsGuardHoweverItIsStarted(t *testing.T) {
	m := newMachine(t, t.TempDir())
	m.write("links/guard", "#!/bin/sh\nexit 1\n")
	m.must(os.Symlink(m.programs+"/guard-hook", m.home+"/links/guard-hook"))
	m.must(os.Symlink(m.programs, m.home+"/folder"))
	m.expect(m.run("one", harmless), "allow")
	first := m.daemon()
	for _, name := range []string{"guard-hook", "./guard-hook", "", m.home + "/links/guard-hook", m.home + "/folder/guard-hook", m.home + "/gone/guard-hook"} {
		got := m.hook(m.event("one", "Bash", map[string]string{"command": harmful}), func(hook *exec.Cmd) { hook.Args[0] = name })
		if m.expect(got, "deny", "data_loss"); m.daemon() != first {
			t.Errorf("started as %q, it replaced the daemon", name)
		}
	}
}

func TestAStreamOutlivesItsDaemons(t *testing.T) {
	m := newMachine(t, t.TempDir())
	client := &daemon.Client{Home: daemon.Home{Options: engine.Options{Home: m.home + "/.guard", UserHome: m.home}, Guard: m.programs + "/guard"}}
	stream := func(tool string, input map[string]string) string {
		return string(client.Stream("claude", m.event("one", tool, input), nil).Stdout)
	}
	if reply := stream("Read", map[string]string{"file_path": m.project + "/.env"}); reply != "" {
		t.Fatal(reply)
	}
	for _, between := range []func(){func() {}, func() { m.signalDaemon(syscall.SIGKILL) }, func() { m.guard("daemon", "stop") }} {
		between()
		if reply := stream("Bash", map[string]string{"command": upload}); !strings.Contains(reply, "toxic_flow") {
			t.Errorf("got %q", reply)
		}
	}
}
