// Package shell works out what a shell command would do, without running it.
package shell

import (
	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/inline"
)

// Options says where a command runs.
type Options struct {
	// Cwd is the absolute working directory. It defaults to the scene's.
	Cwd string
	// Machine is the host or container that runs the command, or "" for this machine.
	Machine string
	// Env holds the variables that the call sets for the command.
	Env map[string]string
}

// Analyze adds the effects of a bash or zsh command to the scene. Trouble becomes an [ingest.Gap].
func Analyze(scene *facts.Scene, command string, opts Options) { pending(scene) }

// AnalyzeArgv adds the effects of a program that is started without a shell.
func AnalyzeArgv(scene *facts.Scene, argv []string, opts Options) { pending(scene) }

// AnalyzeCode adds the effects of a program in another language.
func AnalyzeCode(scene *facts.Scene, language inline.Language, source string, opts Options) {
	pending(scene)
}

// AnalyzeSQL adds a query for each statement.
func AnalyzeSQL(scene *facts.Scene, statements string, opts Options) { pending(scene) }

func pending(scene *facts.Scene) {
	scene.Add(&ingest.Gap{Kind: "syntax", Detail: "the interpreter is not built yet"})
}
