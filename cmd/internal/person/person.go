// Package person tells a person at a terminal from a command that an agent runs.
//
// It is the second line: the self_protect rule already denies a call that it sees running such a command.
package person

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"guard/cmd/internal/process"
)

const (
	// agentPrograms are the names under which agents run.
	agentPrograms = "claude pi goose goosed openclaw openclaw-gateway codex copilot gemini cursor-agent opencode"
	// agentVariables are what agents add to the environment of the commands that they run.
	agentVariables = "CLAUDECODE CLAUDE_CODE_SESSION_ID PI_SESSION_ID AGENT_SESSION_ID OPENCLAW_SHELL " +
		"CODEX_SANDBOX CODEX_THREAD_ID COPILOT_CLI GEMINI_CLI CURSOR_AGENT"
	maxAncestors = 256
)

// ErrNoTerminal says that nobody can be sitting at the process.
var ErrNoTerminal = errors.New("this works only for a person at a terminal; run it in your own")

// Check fails unless the process has a terminal and does not run inside an agent of the user with that home.
func Check(pid int, userHome string) error {
	caller, err := process.Inspect(pid)
	if err != nil {
		return fmt.Errorf("cannot tell who is asking: %w", err)
	}
	if sign := signOfAgent(caller); sign != "" {
		return insideAgent(sign)
	}
	if !caller.Terminal {
		return ErrNoTerminal
	}
	// A command can clear its own environment and make its own terminal, but not change those that started it.
	for range maxAncestors {
		if caller, err = process.Inspect(caller.Parent); err != nil {
			break
		}
		if sign := signOfAgent(caller); sign != "" && filepath.Clean(caller.Getenv("HOME")) == userHome {
			return insideAgent(sign)
		}
	}
	return nil
}

func insideAgent(sign string) error {
	return fmt.Errorf("this works only for a person, and not inside an agent (%s); run it in a terminal of your own", sign)
}

func signOfAgent(p process.Process) string {
	for name := range strings.FieldsSeq(agentVariables) {
		if p.Getenv(name) != "" {
			return name + " is set"
		}
	}
	program := p.Args
	if len(program) > 1 && slices.Contains([]string{"node", "bun"}, filepath.Base(program[0])) {
		program = program[1:]
	}
	if len(program) > 0 && slices.Contains(strings.Fields(agentPrograms), filepath.Base(program[0])) {
		return "it was started by " + filepath.Base(program[0])
	}
	return ""
}
