package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs the real programs, each script in a home of its own, with no agent on the PATH.
func TestScripts(t *testing.T) {
	programs := t.TempDir()
	build := exec.Command("go", "build", "-o", programs, "guard/cmd/guard", "guard/cmd/guard-hook")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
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
