package faults

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAStarvedDaemonGivesTheSameVerdicts(t *testing.T) {
	t.Parallel()
	m := newMachine(t, t.TempDir())
	m.expect(m.readSecret("one"), "allow")
	for command, verdict := range map[string]string{harmless: "allow", upload: "deny"} {
		m.signalDaemon(syscall.SIGSTOP)
		time.AfterFunc(time.Second, func() { m.signalDaemon(syscall.SIGCONT) })
		if got := m.run("one", command); got.verdict != verdict || got.undecided() {
			t.Errorf("%s: got %v, want %s", command, got, verdict)
		}
	}
}

func TestAMissingOrCutOffReplyIsNoAllow(t *testing.T) {
	// An allow is two empty fields and the status 0, each after its length.
	allow := "r" + strings.Repeat("\x00", 16) + "\x01" + strings.Repeat("\x00", 8)
	for _, length := range []int{0, 1, 17, len(allow) - 1, len(allow)} {
		m := newMachine(t, t.TempDir())
		t.Chdir(m.home + "/.guard") // The whole path may be too long for a socket.
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: "daemon.sock"})
		m.must(err)
		go func() {
			if conn, err := listener.Accept(); err == nil {
				_ = listener.Close()
				_, _ = conn.Read(make([]byte, 4096))
				_, _ = conn.Write([]byte(allow[:length]))
				_ = conn.Close()
			}
		}()
		if got := m.run("one", harmful); length == len(allow) {
			m.expect(got, "allow")
		} else {
			m.expect(got, "deny", "data_loss")
		}
	}
}

func TestTheDaemonAppliesRetention(t *testing.T) {
	t.Parallel()
	m := newMachine(t, t.TempDir())
	m.write(".guard/guard.yaml", "offline: true\nretention: 2s\n")
	m.expect(m.run("one", harmful), "deny")
	for deadline := time.Now().Add(hangLimit); !strings.Contains(m.guard("log"), "No decision"); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the decision is still there: %s", m.guard("log"))
		}
	}
}

func TestTheDaemonsLogsStaySmall(t *testing.T) {
	m := newMachine(t, t.TempDir())
	logs := []string{".guard/daemon.log", ".guard/crash.log"}
	for _, log := range logs {
		m.write(log, strings.Repeat("an old line\n", 200_000))
	}
	m.guard("daemon", "start")
	m.guard("daemon", "stop")
	for _, log := range logs {
		info, err := os.Stat(filepath.Join(m.home, log))
		m.must(err)
		if info.Size() > 1<<20 {
			t.Errorf("%s has %d bytes", log, info.Size())
		}
	}
}
