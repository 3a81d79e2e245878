package fleet

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"guard/cmd/internal/programtest"
	"guard/engine/scenario"
	"guard/ingest"
)

// programs is the folder with guard and guard-hook.
var programs string

func TestMain(m *testing.M) {
	var err error
	if programs, err = os.MkdirTemp("", "guard-fleet-"); err == nil {
		err = programtest.Build(programs, programtest.Guard, programtest.Hook)
	}
	status := 1
	if err == nil {
		status = m.Run()
	} else {
		fmt.Println(err)
	}
	_ = os.RemoveAll(programs)
	os.Exit(status)
}

// missing skips a test for want of a program, unless the run has to be complete.
func missing(t *testing.T, why error) {
	t.Helper()
	if why != nil && os.Getenv("GUARD_REQUIRE_CLIENTS") == "1" {
		t.Fatal(why)
	} else if why != nil {
		t.Skip(why)
	}
}

func need(t *testing.T, program string) string {
	t.Helper()
	// make lint leaves its tools here.
	if built, _ := filepath.Abs("../../../.cache/tools/" + program); isFile(built) {
		return built
	}
	path, err := exec.LookPath(program)
	missing(t, err)
	return path
}

func isFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// home is one user's machine.
type home struct {
	*testing.T
	scenario.Place
}

func newHome(t *testing.T, settings string) home {
	t.Helper()
	folder := t.TempDir()
	h := home{t, scenario.Place{Home: folder, Project: folder}}
	h.write(".guard/guard.yaml", "offline: true\n"+settings)
	t.Cleanup(func() { _, _ = h.try("guard daemon stop") })
	return h
}

func (h home) write(name, content string) {
	h.Helper()
	if err := h.Write(map[string]string{name: content}); err != nil {
		h.Fatal(err)
	}
}

func (h home) read(name string) []byte {
	h.Helper()
	content, err := os.ReadFile(filepath.Join(h.Home, name))
	if err != nil {
		h.Fatal(err)
	}
	return content
}

func (h home) try(script string) (string, error) {
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = h.Project, []string{"HOME=" + h.Home, "PATH=" + programs + ":/usr/bin:/bin"}
	output, err := command.CombinedOutput()
	return string(output), err
}

func (h home) run(format string, args ...any) string {
	h.Helper()
	script := fmt.Sprintf(format, args...)
	output, err := h.try(script)
	if err != nil {
		h.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

// verdict sends a command to the real hook, which does not run it.
func (h home) verdict(command string) ingest.Verdict {
	h.Helper()
	event := ingest.Event{Kind: ingest.KindCall, Session: "one", Cwd: h.Project, Call: scenario.Step{Run: command}.Call()}
	answer, err := scenario.Claude(h.Context(), scenario.Command(filepath.Join(programs, "guard-hook"), h.Home), h.Place, event)
	if err != nil || strings.Contains(answer.Message, "cannot decide") {
		h.Fatal(err, answer.Message)
	}
	return answer.Verdict
}

func (h home) expect(command string, want ingest.Verdict) {
	h.Helper()
	if got := h.verdict(command); got != want {
		h.Fatalf("%s: got %s, want %s\n%s", command, got, want, h.run("guard status"))
	}
}

func (h home) awaitStatus(part string) {
	h.Helper()
	eventually(h.T, part, func() string { return h.run("guard status") })
}

// eventually waits until what the function sees holds the part.
func eventually(t *testing.T, part string, see func() string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(see(), part); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%q never came in\n%s", part, see())
		}
	}
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// serve starts a program that listens on the address, and returns what stops it.
func serve(t *testing.T, address string, command *exec.Cmd) (stop func()) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	t.Cleanup(stop)
	eventually(t, "<nil>", func() string {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			err = conn.Close()
		}
		return fmt.Sprint(err)
	})
	return stop
}

// startRegistry takes more lines for the registry's configuration.
func startRegistry(t *testing.T, more string) (address string, stop func()) {
	t.Helper()
	program, address, folder := need(t, "docker-registry"), freeAddress(t), t.TempDir()
	config := fmt.Sprintf("version: 0.1\nstorage: {filesystem: {rootdirectory: %q}}\nhttp: {addr: %q}\n%s", folder, address, more)
	if err := os.WriteFile(filepath.Join(folder, "config.yml"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, "serve", filepath.Join(folder, "config.yml"))
	command.Env = []string{}
	return address, serve(t, address, command)
}
