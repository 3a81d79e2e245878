package shell

import (
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/programs"
)

// invocation is one run of a program while its uses are applied.
type invocation struct {
	*programs.Invocation
	name string
	args []value
	run  *ingest.Run
	// inputs come out on standard output. They go into the files that it writes, as do the stored ones.
	inputs, stored []value
	// env holds the variables that it sets for what it runs.
	env map[string]value
	// tookStdin says that a use has taken standard input.
	tookStdin bool
	// delegates says that its output is that of the commands which it runs.
	delegates bool
}

func (c *invocation) takeStdin(in *interp) value {
	c.tookStdin = true
	return in.input()
}

// argument returns a piece of the invocation's arguments with its origin.
func (in *interp) argument(c *invocation, v programs.Value) value {
	if v.Arg >= 0 && v.Arg < len(c.args) {
		return c.args[v.Arg].with(v.Text)
	}
	return in.withHome(v.Text)
}

// withHome expands a leading ~ in a path that no shell has read.
func (in *interp) withHome(text string) value {
	if text == "~" || strings.HasPrefix(text, "~/") {
		return concat(in.lookup("HOME"), value{text: text[1:]})
	}
	return value{text: text}
}

func (in *interp) arguments(c *invocation, list []programs.Value) []value {
	values := make([]value, len(list))
	for i, v := range list {
		values[i] = in.argument(c, v)
	}
	return values
}

func textsOf(values []value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.text
	}
	return texts
}

// execute runs a program.
func (in *interp) execute(argv []value) {
	if len(argv) == 0 || argv[0].text == "" || !in.spend(len(argv)*idBytes) {
		return
	}
	name := path.Base(strings.TrimPrefix(argv[0].text, "=")) // zsh's =name is the program's path
	if from := in.sources(argv[0].with(name)); from != nil {
		in.scene.Add(&ingest.Execute{Effect: in.effect(from)})
	}
	if !in.shaped(name) && len(argv) > 1 && programs.Parse(path.Base(argv[1].text), nil).Known {
		in.maybe(func() { in.wrapped(argv[1:]) }) // the first word may be empty or a wrapper, as $SUDO is
	}
	c := &invocation{name: in.reveal(name), args: argv[1:]}
	c.Invocation = programs.Parse(c.name, textsOf(c.args))
	outer := in.run
	c.run = in.addRun(c)
	in.run = c.run.ID
	ranScript := strings.Contains(argv[0].text, "/") && in.runFile(c, argv[0])
	if (c.Known || !ranScript) && !in.model(c) {
		in.apply(c)
	}
	in.run = outer
}

func (in *interp) addRun(c *invocation) *ingest.Run {
	run := &ingest.Run{
		Effect: in.effect(nil), Program: c.name, Args: make([]string, len(c.args)), Cwd: in.file(value{text: in.dir()}).Path,
		Known: c.Known, Command: in.spell(c.Command), Flags: c.Flags, Operands: make([]string, len(c.Operands)), Does: c.Does,
	}
	run.Shown = in.fds[stdout] != nil && in.fds[stdout].shown
	for i, arg := range c.args {
		run.Args[i] = in.spell(arg.text)
	}
	for i, operand := range c.Operands {
		run.Operands[i] = in.spell(operand.Text)
	}
	for name, flag := range run.Flags {
		if text, ok := flag.(string); ok && hasHoles(text) {
			run.Flags[name] = in.spell(text)
		}
	}
	in.scene.Run(run)
	return run
}

// apply adds the effects of an invocation's uses: first what it takes in, then what it changes or runs.
func (in *interp) apply(c *invocation) {
	defer in.scope.undo(len(in.scope.trail))
	for _, use := range c.Uses {
		in.take(c, use)
	}
	if c.name == "git" {
		given := in.sources(concat(c.args...))
		in.escape(given)
		sources := in.scene.Git(c.run, given...)
		in.noteSecrets(sources)
		c.inputs = append(c.inputs, value{from: sources})
	}
	if !c.tookStdin && in.fds[stdin] != nil && !slices.ContainsFunc(c.Uses, passesStdin) {
		in.receive(c, in.input(), c.Stdin)
	}
	for _, use := range c.Uses {
		in.act(c, use)
	}
	if c.delegates && len(c.inputs) == 0 {
		in.print(value{from: []string{c.run.ID}})
	} else {
		in.print(in.output(c))
	}
}

// passesStdin reports whether a use hands standard input on to other commands, or runs it.
func passesStdin(use programs.Use) bool {
	switch u := use.(type) {
	case *programs.Wrap, *programs.Task:
		return true
	case *programs.Code:
		return u.Language == "shell" || u.Source == programs.Stdin
	case *programs.Extract:
		return !u.Archive.Given()
	}
	return false
}

func (in *interp) receive(c *invocation, data value, flow programs.Flow) {
	switch flow {
	case programs.Output:
		c.inputs = append(c.inputs, data)
	case programs.Stored:
		c.stored = append(c.stored, data)
	case programs.Summary:
		sources := in.sources(data)
		in.partly(sources)
		c.inputs = append(c.inputs, in.unknown(spelledUnknown, in.sifted(c.run, sources, "")))
	case programs.Nowhere:
	}
}
