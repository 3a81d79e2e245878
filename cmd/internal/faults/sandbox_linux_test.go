package faults

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	withoutSockets  = "without-sockets"
	mountedVariable = "GUARD_FAULTS_MOUNTS"
)

// enterSandboxIfAsked makes this program a launcher that forbids sockets, as agents' sandboxes do.
func enterSandboxIfAsked() {
	if len(os.Args) < 3 || os.Args[1] != withoutSockets {
		return
	}
	runtime.LockOSThread()
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_SOCKET, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		panic(err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(&program))); errno != 0 {
		panic(errno)
	}
	panic(syscall.Exec(os.Args[2], os.Args[2:], os.Environ()))
}

func (m *machine) sandboxed() *machine {
	inside := *m
	self, err := os.Executable()
	m.must(err)
	inside.launcher = []string{self, withoutSockets}
	return &inside
}

func TestASandboxDecidesInItsOwnProcess(t *testing.T) {
	t.Parallel()
	m := newMachine(t, t.TempDir())
	inside := m.sandboxed()
	inside.works("one")
	var parallel sync.WaitGroup
	for range 4 {
		parallel.Go(func() { inside.expect(inside.run("one", upload), "deny", "toxic_flow") })
	}
	parallel.Wait()
	if m.daemon() != 0 {
		t.Error("a daemon runs")
	}

	m.expect(m.run("one", upload), "deny", "toxic_flow")
	daemon := m.daemon()
	inside.expect(inside.run("one", upload), "deny", "sandbox", "guard daemon stop")
	m.expect(m.run("one", harmless), "allow")
	if m.daemon() != daemon {
		t.Error("the sandboxed hook has disturbed the daemon")
	}
}

func TestShortProcessesLeaveFewTables(t *testing.T) {
	t.Parallel()
	runs := 20
	if *soak {
		runs = 300
	}
	m := newMachine(t, t.TempDir()).sandboxed()
	for i := range runs {
		m.expect(m.run(fmt.Sprint("talk-", i), harmless), "allow")
	}
	if tables, _ := filepath.Glob(m.home + "/.guard/store/*.sst"); len(tables) > 3 {
		t.Errorf("%d runs left %d tables", runs, len(tables))
	}
}

// smallDisk mounts a disk of its own. For that it runs the test again in a namespace, and then returns "" outside it.
func smallDisk(t *testing.T) string {
	t.Helper()
	if os.Getenv(mountedVariable) != "" {
		disk := t.TempDir()
		if err := unix.Mount("tmpfs", disk, "tmpfs", 0, "size=64m"); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = unix.Unmount(disk, unix.MNT_DETACH) })
		return disk
	}
	again := exec.Command("/proc/self/exe", "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), mountedVariable+"=1")
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := again.CombinedOutput()
	if err != nil && (again.Process == nil || strings.Contains(string(output), "not permitted")) && os.Getenv("GUARD_REQUIRE_CLIENTS") == "" {
		t.Skip("this machine allows no user namespace")
	} else if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return ""
}

func TestAFullDisk(t *testing.T) {
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	m := newMachine(t, disk)
	m.expect(m.readSecret("one"), "allow")
	if err := os.WriteFile(disk+"/filler", make([]byte, 64<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	for range 2 {
		m.expect(m.run("one", harmless), "deny", "free some disk space")
		m.signalDaemon(syscall.SIGKILL)
	}
	m.must(os.Remove(disk + "/filler"))
	m.expect(m.run("one", upload), "deny", "toxic_flow")
}

func TestAReadOnlyHome(t *testing.T) {
	disk := smallDisk(t)
	if disk == "" {
		return
	}
	m := newMachine(t, disk)
	m.must(unix.Mount("", disk, "", unix.MS_REMOUNT|unix.MS_RDONLY, ""))
	m.expect(m.run("one", harmless), "deny", "read-only file system", "--home")
	if said := m.guard("doctor"); !strings.Contains(said, "--home") {
		t.Errorf("the doctor says %s", said)
	}
	elsewhere := t.TempDir()
	defer m.guard("daemon", "stop", "--home", elsewhere)
	m.expect(m.hook(m.event("one", "Bash", map[string]string{"command": harmful}), func(hook *exec.Cmd) {
		hook.Args = append(hook.Args, "--home", elsewhere)
	}), "deny", "data_loss")
}
