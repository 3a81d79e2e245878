// Package process asks the system about running programs.
package process

import "strings"

// Process is what the system tells of a running program.
type Process struct {
	Parent int
	// Started tells the process from an earlier one with its id.
	Started string
	// Terminal says that it has a controlling terminal.
	Terminal bool
	Args     []string
	// Env is the environment that it started with. It is empty for another user's process.
	Env []string
}

// Getenv returns one variable of [Process.Env], or "".
func (p Process) Getenv(name string) string {
	for _, variable := range p.Env {
		if value, found := strings.CutPrefix(variable, name+"="); found {
			return value
		}
	}
	return ""
}

func words(block []byte) []string {
	return strings.FieldsFunc(string(block), func(r rune) bool { return r == 0 })
}
