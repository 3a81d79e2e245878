package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"guard/cmd/internal/process"
)

// Conversation names the run of the client that started this proxy, and so is the same for all its proxies.
func Conversation() string {
	pid := os.Getppid()
	for {
		p, err := process.Inspect(pid)
		if err != nil || !wrapper(p) || p.Parent <= 1 {
			return fmt.Sprintf("%d-%.8s", pid, digest(p.Started))
		}
		pid = p.Parent
	}
}

// wrapper reports whether the process is what clients and users put around a server: a launcher
// that was given this proxy's command line, or a shell that runs a command or a script.
func wrapper(p process.Process) bool {
	own := os.Args[1:]
	if len(own) > 0 && len(p.Args) > len(os.Args) && slices.Equal(p.Args[len(p.Args)-len(own):], own) {
		return true
	}
	shells := []string{"sh", "bash", "dash", "zsh", "ksh", "fish"}
	return len(p.Args) > 1 && slices.Contains(shells, filepath.Base(p.Args[0])) &&
		slices.ContainsFunc(p.Args[1:], func(arg string) bool { return arg != "" && !strings.HasPrefix(arg, "-") })
}
