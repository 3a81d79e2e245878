package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// process is what the system tells of a running program.
type process struct {
	parent int
	// started tells the process from an earlier one with its id.
	started string
	args    []string
}

// Conversation names the run of the client that started this proxy, and so is the same for all its proxies.
func Conversation() string {
	pid := os.Getppid()
	for {
		p, err := inspect(pid)
		if err != nil || !p.wrapper() || p.parent <= 1 {
			return fmt.Sprintf("%d-%.8s", pid, digest(p.started))
		}
		pid = p.parent
	}
}

// wrapper reports whether the process is a shell that runs a command or a script, as clients put around a server.
func (p process) wrapper() bool {
	shells := []string{"sh", "bash", "dash", "zsh", "ksh", "fish"}
	return len(p.args) > 1 && slices.Contains(shells, filepath.Base(p.args[0])) &&
		slices.ContainsFunc(p.args[1:], func(arg string) bool { return arg != "" && !strings.HasPrefix(arg, "-") })
}
