package cli_test

import (
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"guard/cmd/internal/programtest"
)

// TestScripts runs the real programs, each script in a home of its own, with no agent on the PATH.
func TestScripts(t *testing.T) {
	programs := programtest.Folder(t)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"call": call, "capture": capture, "await": await, "resave": resave},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("BIN", programs)
			env.Setenv("PATH", programs+":/usr/bin:/bin")
			env.Defer(func() {
				stop := exec.Command(filepath.Join(programs, "guard"), "daemon", "stop")
				stop.Env = env.Vars
				_ = stop.Run()
			})
			return nil
		},
	})
}

// call COMMAND [FIELD=VALUE...] sends guard-hook Claude Code's event for a shell call in this folder.
// The event stays in $WORK/event.
func call(script *testscript.TestScript, _ bool, args []string) {
	fields := map[string]any{
		"hook_event_name": "PreToolUse", "session_id": "one", "cwd": script.MkAbs("."),
		"tool_name": "Bash", "tool_use_id": rand.Text(), "tool_input": map[string]string{"command": args[0]},
	}
	for _, field := range args[1:] {
		name, value, _ := strings.Cut(field, "=")
		fields[name] = value
	}
	encoded, err := json.Marshal(fields)
	script.Check(err)
	script.Check(os.WriteFile(filepath.Join(script.Getenv("WORK"), "event"), encoded, 0o600))
	script.Check(script.Exec("sh", "-c", `guard-hook <"$WORK/event"`))
}

// capture NAME PATTERN sets a variable to the pattern's group in the last output.
func capture(script *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(args[1]).FindStringSubmatch(script.ReadFile("stdout"))
	if len(found) < 2 {
		script.Fatalf("no match for %s in stdout", args[1])
	}
	script.Setenv(args[0], found[1])
}

// await TEXT FILE waits until a background command has written the text.
func await(script *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if content, _ := os.ReadFile(script.MkAbs(args[1])); strings.Contains(string(content), args[0]) {
			return
		}
	}
	script.Fatalf("%s never held %q", args[1], args[0])
}

// resave FILE... writes files again as Windows' Notepad can: UTF-16 with a byte order mark, and CRLF.
func resave(script *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(script.ReadFile(file), "\n", "\r\n"))
		script.Check(err)
		script.Check(os.WriteFile(script.MkAbs(file), []byte(saved), 0o600))
	}
}
