package claude

import (
	"path/filepath"
	"slices"
	"strings"
)

// Headless implements [ingest.Launcher]. No payload says that Claude Code runs with --print.
// Even then a program that drives it may answer its prompts.
func (Host) Headless(command []string) bool {
	if len(command) == 0 || !strings.HasPrefix(filepath.Base(command[0]), agent) {
		return false
	}
	has := func(flags ...string) bool {
		return slices.ContainsFunc(command[1:], func(argument string) bool {
			flag, _, _ := strings.Cut(argument, "=")
			return slices.Contains(flags, flag)
		})
	}
	return has("-p", "--print") && !has("--permission-prompt-tool")
}
