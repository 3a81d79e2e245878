// Package shell works out what a bash or zsh command would do, without running it.
//
// [Analyze] interprets the command abstractly and hands each effect to a [facts.Scene]. It follows
// the shell's own language, asks package programs what each program does with its arguments, and
// goes on into the wrapped commands, scripts, tasks and inline code that would run.
//
// Three ideas carry the interpreter:
//
//   - Text may have holes. A hole stands for what is unknown, secret or one of several, and says
//     where its data comes from. It is a single character, so it survives splitting, flag
//     parsing, pipes and being parsed again as code.
//   - Where a condition is not decided, every arm is followed and the results are merged. A
//     variable that differs between arms becomes a choice, and a command that uses it is
//     applied once for each possibility.
//   - Work is bounded by count. What is merely large ends in an unknown remainder, and what
//     explodes ends in an [ingest.Gap].
package shell

import (
	"cmp"
	"maps"
	"slices"

	"guard/ingest"
	"guard/ingest/facts"
)

// Options says where a command runs.
type Options struct {
	// Cwd is the absolute working directory. It defaults to the scene's.
	Cwd string
	// Machine is the host or container that runs the command, or "" for this machine.
	Machine string
	// Env holds the variables that the call sets for the command.
	Env map[string]string
	// Complete closes the quotes and blocks of code that ends early, so that it is judged whole and leaves no gap.
	Complete bool
}

// Analyze adds the effects of a bash or zsh command to the scene. Trouble becomes an [ingest.Gap].
func Analyze(scene *facts.Scene, command string, opts Options) {
	in := &interp{scene: scene, terminal: pipe{shown: true}, completes: opts.Complete, budget: maxWork + workPerByte*len(command)}
	in.span = ingest.Span{End: len(command)}
	in.machine = opts.Machine
	if len(command) > ingest.MaxCommandBytes {
		in.exceed("the command is larger than the limit of 1 MiB")
		return
	}
	in.fds[stdout], in.fds[stderr] = &in.terminal, &in.terminal
	in.scope = &scope{}
	if opts.Machine == "" {
		in.scope.dir = in.adopt(cmp.Or(opts.Cwd, scene.Cwd()))
	} else {
		in.scope.dir = in.adopt(cmp.Or(opts.Cwd, "."))
	}
	if len(opts.Env) > 0 {
		for _, name := range slices.Sorted(maps.Keys(opts.Env)) {
			in.export(name, value{text: in.adopt(opts.Env[name])}, scopeRun)
		}
	}
	in.subshell(func() status { in.typed(in.adopt(command)); return either })
	in.settleFiltered()
}
