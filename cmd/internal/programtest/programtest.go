// Package programtest builds the programs that tests run from outside.
package programtest

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Guard's own programs.
const (
	Guard = "guard/cmd/guard"
	Hook  = "guard/cmd/guard-hook"
)

// Build puts the packages' programs into a folder.
func Build(folder string, packages ...string) error { return BuildIn(".", folder, packages...) }

// BuildIn is [Build] for the packages of the module in another folder.
func BuildIn(module, folder string, packages ...string) error {
	build := exec.Command("go", append([]string{"build", "-o", folder}, packages...)...)
	build.Dir, build.Env = module, append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}

// Folder returns a temporary folder with Guard's two programs.
func Folder(tb testing.TB) string {
	tb.Helper()
	folder := tb.TempDir()
	if err := Build(folder, Guard, Hook); err != nil {
		tb.Fatal(err)
	}
	return folder
}
