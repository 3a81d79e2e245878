// Package process asks the system about running programs, and tunes this one.
package process

import (
	"runtime"
	"strings"
)

// Respond tunes this process for answering short requests, with so many threads that wait in system calls.
// Each of those keeps its share of the processors for a while, so there have to be more shares.
func Respond(waitingThreads int) {
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + waitingThreads)
	slackenTimers()
}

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
