package faults

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"guard/cmd/internal/process"
)

func TestFiftyColdHooksStartOneDaemon(t *testing.T) {
	m := newMachine(t, t.TempDir())
	for round := range 2 {
		var hooks sync.WaitGroup
		for i := range 50 {
			hooks.Go(func() {
				if i%2 == 0 {
					m.expect(m.run("one", harmless), "allow")
				} else {
					m.expect(m.run("one", harmful), "deny", "data_loss")
				}
			})
		}
		hooks.Wait()
		log, err := os.ReadFile(m.home + "/.guard/daemon.log")
		if started := strings.Count(string(log), "msg=started"); started != round+1 {
			t.Fatalf("%d daemons have started: %v", started, err)
		}
		if !m.signalDaemon(syscall.SIGKILL) {
			t.Fatal("no daemon to kill")
		}
	}
}

func TestKillsDuringTraffic(t *testing.T) {
	const conversations = 64
	kills, hooksAtOnce := 15, 4
	if *soak {
		kills = 1000
	}
	m, random := newMachine(t, t.TempDir()), rand.New(rand.NewPCG(*seed, 0))
	var (
		done            atomic.Bool
		turn, undecided atomic.Int64
		answered        sync.Map
		tainted         [conversations]atomic.Bool
		traffic         sync.WaitGroup
	)
	for range hooksAtOnce {
		traffic.Go(func() {
			for !done.Load() || turn.Load() < conversations {
				step := turn.Add(1)
				session, knows := fmt.Sprint("talk-", step%conversations), &tainted[step%conversations]
				if !knows.Load() {
					knows.Store(m.readSecret(session).verdict == "allow")
				}
				marker := fmt.Sprintf("echo marker-%d-", step)
				if got := m.run(session, marker); got.undecided() {
					undecided.Add(1)
				} else {
					m.expect(got, "allow")
					answered.Store(marker, true)
				}
				m.expect(m.run(session, harmful), "deny")
				if knows.Load() {
					m.expect(m.run(session, upload), "deny")
				}
			}
		})
	}
	for killed := 0; killed < kills && !t.Failed(); {
		// The pauses span the daemon's start, its opening of the store and its serving.
		time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		if m.signalDaemon(syscall.SIGKILL) {
			killed++
		}
	}
	done.Store(true)
	traffic.Wait()

	logged := map[string]bool{}
	for line := range strings.Lines(m.guard("log", "--limit", "0", "--grep", "marker")) {
		logged[strings.TrimSpace(line[max(0, strings.Index(line, "echo")):])] = true
	}
	count := 0
	for marker := range answered.Range {
		if count++; !logged[marker.(string)] {
			t.Errorf("%q was answered and is lost", marker)
		}
	}
	t.Logf("%d kills; %d marked calls answered, %d blocked as undecided", kills, count, undecided.Load())
	m.works("afterwards")
}

func TestSixtyFourConversationsKeepApart(t *testing.T) {
	m := newMachine(t, t.TempDir())
	m.works("first")
	var talks sync.WaitGroup
	for i := range 64 {
		talks.Go(func() {
			session, want := fmt.Sprint("talk-", i), "allow"
			if i%2 == 0 {
				m.expect(m.readSecret(session), "allow")
				want = "deny"
			}
			m.expect(m.run(session, upload), want)
		})
	}
	talks.Wait()
}

func TestAnUpgradeInMidConversation(t *testing.T) {
	m := newMachine(t, t.TempDir())
	m.copyPrograms()
	m.expect(m.readSecret("one"), "allow")
	old := m.daemon()
	m.copyPrograms()
	m.expect(m.run("one", upload), "deny", "toxic_flow")
	if now := m.daemon(); now == old || now == 0 {
		t.Errorf("the daemon was %d and is %d", old, now)
	}
}

func TestABrokenGuardBlocks(t *testing.T) {
	for script, cause := range map[string]string{
		"exit 0":                         "crashed",
		"echo out of memory >&2; exit 1": "out of memory",
		"kill -BUS $$":                   "bus error",
		`printf 'r\0\0\0'`:               "crashed",
	} {
		m := newMachine(t, t.TempDir())
		m.copyPrograms()
		m.write("bin/guard", "#!/bin/sh\n"+script+"\n")
		m.expect(m.run("one", harmless), "deny", "[guard]", cause)
		m.must(os.Remove(m.programs + "/guard"))
		m.expect(m.run("one", harmless), "deny", "guard is missing")
	}
}

func TestAHungDaemonBlocksAndCanBeStopped(t *testing.T) {
	t.Parallel()
	m := newMachine(t, t.TempDir())
	m.expect(m.readSecret("one"), "allow")
	m.signalDaemon(syscall.SIGSTOP)
	m.expect(m.run("one", harmless), "deny", "no answer in 5 s", "guard daemon stop")
	m.guard("daemon", "stop")
	m.expect(m.run("one", upload), "deny", "toxic_flow")
}

func TestTheDaemonKeepsNothingOfTheAgent(t *testing.T) {
	m := newMachine(t, t.TempDir())
	m.env = []string{"AGENT_TOKEN=1", "TMPDIR=/nowhere"}
	ours, theirs, err := os.Pipe()
	m.must(err)
	m.expect(m.hook(m.event("one", "Bash", map[string]string{"command": harmless}), func(hook *exec.Cmd) { hook.ExtraFiles = []*os.File{theirs} }), "allow")
	m.must(errors.Join(theirs.Close(), ours.SetReadDeadline(time.Now().Add(hangLimit))))
	_, err = io.ReadAll(ours)
	m.must(err)
	daemon, err := process.Inspect(m.daemon())
	m.must(err)
	if session, _ := unix.Getsid(m.daemon()); session != m.daemon() || len(daemon.Env) != 1 {
		t.Errorf("the daemon is in session %d, with %v", session, daemon.Env)
	}
	for path, want := range map[string]os.FileMode{"/.guard": 0o700, "/.guard/daemon.sock": 0o600} {
		if info, err := os.Stat(m.home + path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestAnIdleDaemonExits(t *testing.T) {
	t.Parallel()
	m := newMachine(t, t.TempDir())
	if said := m.guard("daemon", "run", "--idle", "1s"); said != "ready\n" || m.daemon() != 0 {
		t.Errorf("it said %q and left process %d", said, m.daemon())
	}
}

func TestALongHomeWithASpace(t *testing.T) {
	m := newMachine(t, t.TempDir()+"/my home "+strings.Repeat("x", 200))
	m.works("one")
	if m.daemon() == 0 {
		t.Error("no daemon runs")
	}
}

func TestADamagedStoreIsSetAside(t *testing.T) {
	for _, pattern := range []string{"MANIFEST", "*.sst"} {
		m := newMachine(t, t.TempDir())
		m.works("one")
		m.guard("daemon", "stop")
		files, _ := filepath.Glob(m.home + "/.guard/store/" + pattern)
		stored, err := os.ReadFile(files[0])
		m.must(err)
		_, _ = rand.NewChaCha8([32]byte{byte(*seed)}).Read(stored[:len(stored)/2])
		m.must(os.WriteFile(files[0], stored, 0o600))

		m.expect(m.run("one", upload), "deny", "cannot decide", "guard doctor")
		if said := m.guard("doctor"); !strings.Contains(said, "set aside") {
			t.Errorf("%s: the doctor says %s", pattern, said)
		}
		if aside, _ := filepath.Glob(m.home + "/.guard/store.damaged-*/" + filepath.Base(files[0])); len(aside) != 1 {
			t.Errorf("%s: set aside: %v", pattern, aside)
		}
		m.works("two")
	}
}
