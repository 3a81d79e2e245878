package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPagesAndCompletions(t *testing.T) {
	folder := t.TempDir()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"man/guard.1":              "guard-explain(1)",
		"man/guard-bundle-build.1": "--revision",
		"man/guard-test.1":         "*_test.rego",
		"completions/guard.bash":   "__start_guard",
		"completions/_guard":       "#compdef guard",
		"completions/guard.fish":   "complete -c guard",
	} {
		if content, err := os.ReadFile(filepath.Join(folder, name)); err != nil || !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %q: %v", name, want, err)
		}
	}
}
