package shell

import (
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/inline"
	"guard/ingest/programs"
	"guard/ingest/sql"
)

const (
	languageShell = "shell"
	languageSQL   = "sql"
)

// runCode runs the text, file or input that an interpreter is given.
func (in *interp) runCode(c *invocation, use *programs.Code) {
	text, args := join(in.arguments(c, use.Text), " "), in.arguments(c, use.Args)
	name, source := value{text: c.name}, use.Source
	if p, ok := in.device(text.text); ok && source == programs.File {
		if text, source = in.content(p), programs.Literal; p == in.fds[stdin] {
			source = programs.Stdin
		}
	} else if source == programs.Literal && use.Language == languageShell && len(args) > 0 {
		name, args = args[0], args[1:]
	}
	switch source {
	case programs.File:
		read := in.addRead(text, ingest.Read{})
		in.runScript(c, script{language: use.Language, read: read, name: text, args: args})
		return
	case programs.Stdin:
		input := in.fds[stdin]
		if input == nil {
			return
		}
		text, in.fds[stdin] = in.force(in.content(input), fullSearch), nil
		defer func() { in.fds[stdin] = input }()
		if use.Language == languageShell && !in.known(text.text) {
			in.noteOpenShell(c, in.sources(text))
		}
	case programs.Literal:
		text = in.force(text, fullSearch)
	}
	if use.Language != languageSQL {
		in.addExecute(text)
	}
	in.runText(c, script{language: use.Language, name: name, args: args}, text)
}

// noteOpenShell notes a shell that takes unknown commands, which a socket may feed or drain.
func (in *interp) noteOpenShell(c *invocation, commands []string) {
	in.flows.shells = append(in.flows.shells, c.run)
	for effect := range in.upstream(commands) {
		if send, ok := effect.(*ingest.Send); ok && send.Channel == "socket" {
			serveShell(c.run)
		}
	}
}

// addExecute notes text that runs as a program, unless the call spells it out.
// A hole within a statement is one of its words, and no program.
func (in *interp) addExecute(text value) {
	from := text.from
	for at, h := range in.holesIn(text.text) {
		before := strings.TrimRight(text.text[:at], " \t")
		if h.secret == nil && (before == "" || strings.ContainsAny(before[len(before)-1:], "\n;&|")) {
			from = union(from, h.from)
		}
	}
	if from != nil {
		in.scene.Add(&ingest.Execute{Effect: in.effect(from)})
	}
}

// script is a program in some language, with the read of its file if it has one.
type script struct {
	language string
	read     *ingest.Read
	name     value
	args     []value
	direct   bool
}

// runFile runs a program that is started by its path, and reports whether it is a script that was followed.
func (in *interp) runFile(c *invocation, name value) bool {
	if isSystemProgram(name.text) && !in.hasWritten(name.text) {
		return false
	}
	read := in.addRead(name, ingest.Read{})
	return in.runScript(c, script{read: read, name: name, args: c.args, direct: true}) && in.finish(c)
}

// finish prints what a script's run adds to the output of its commands.
func (in *interp) finish(c *invocation) bool {
	if !c.delegates {
		return false
	}
	in.print(value{from: []string{c.run.ID}})
	return true
}

func isSystemProgram(name string) bool {
	return slices.ContainsFunc([]string{"/bin/", "/sbin/", "/usr/", "/opt/homebrew/", "/nix/"}, func(prefix string) bool {
		return strings.HasPrefix(path.Clean(name), prefix)
	})
}

func (in *interp) hasWritten(name string) bool {
	return slices.ContainsFunc(in.scene.Effects().Writes, func(w *ingest.Write) bool { return w.Spelled == name })
}

// madeHere reports whether the agent wrote the file that is read.
func madeHere(read *ingest.Read) bool {
	return len(read.From) > 0 || slices.Contains(read.Kinds, "made")
}

// installed reports whether a file is part of a dependency or of the system, which is not looked into.
func installed(read *ingest.Read) bool {
	return !madeHere(read) && (isSystemProgram(read.Path) || slices.Contains(read.Kinds, "cache"))
}

// runScript runs a file, and reports whether its text was followed.
func (in *interp) runScript(c *invocation, s script) bool {
	if s.read.ID == "" {
		return false
	}
	if s.language != languageSQL {
		in.scene.Add(&ingest.Execute{Effect: in.effect([]string{s.read.ID}), Path: s.read.Path, Direct: s.direct})
	}
	if installed(s.read) && s.language != languageShell && !strings.HasSuffix(s.read.Path, ".sh") {
		return false
	}
	text := in.force(in.contentOf(s.read), fullSearch)
	if in.soleHole(text.text) != nil {
		return false
	}
	if s.direct {
		s.language = languageOf(text.text)
	}
	in.recurse(s.read.Path, s.args, func(args []value) status {
		s.args = args
		in.runText(c, s, text)
		return either
	})
	return true
}

// languageOf tells a script's language by its first line. Without one, a shell runs it.
func languageOf(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	interpreter, ok := strings.CutPrefix(line, "#!")
	if !ok {
		const sniffed = 512
		if strings.Contains(text[:min(len(text), sniffed)], "\x00") {
			return ""
		}
		return languageShell
	}
	for _, word := range strings.Fields(interpreter) {
		for _, use := range programs.Parse(path.Base(word), []string{"script"}).Uses {
			if code, ok := use.(*programs.Code); ok {
				return code.Language
			}
		}
	}
	return ""
}

// runText follows a program's text.
func (in *interp) runText(c *invocation, s script, text value) {
	c.delegates = c.delegates || s.language == languageShell
	alternatives := in.alternatives(text.text)
	in.branches(len(alternatives), func(i int) status {
		switch source := alternatives[i]; s.language {
		case languageShell:
			in.spawn(func() { in.runShell(c, s, source) })
		case languageSQL:
			in.sql(text.with(source))
		default:
			language, args := inline.Language(s.language), s.args
			if language == inline.Node && s.read != nil {
				args = append([]value{s.name}, args...) // process.argv has the file before them
			}
			in.spawn(func() { in.inline(language, source, args, s.read != nil && !madeHere(s.read)) })
		}
		return either
	})
}

func (in *interp) runShell(c *invocation, s script, source string) {
	if in.soleHole(strings.TrimSpace(source)) != nil && !in.known(source) {
		in.print(in.unknown(spelledUnknown, []string{c.run.ID}))
		return
	}
	if !in.descend() {
		return
	}
	defer in.ascend()
	in.scope.set("0", scalar(s.name))
	in.scope.set("BASH_SOURCE", scalar(s.name))
	in.setArgs(s.args)
	in.interpret(code{source: source})
}

// evaluate runs text in the current shell.
func (in *interp) evaluate(text value) status {
	if !in.descend() {
		return either
	}
	defer in.ascend()
	alternatives := in.alternatives(text.text)
	return in.branches(len(alternatives), func(i int) status {
		if in.soleHole(strings.TrimSpace(alternatives[i])) != nil && !in.known(alternatives[i]) {
			return either
		}
		return in.interpret(code{source: alternatives[i]})
	})
}

// source runs a file in the current shell.
func (in *interp) source(args []value) status {
	if len(args) == 0 {
		return either
	}
	if p, ok := in.device(args[0].text); ok {
		text := in.force(in.content(p), fullSearch)
		in.addExecute(text)
		return in.evaluate(text)
	}
	read := in.addRead(args[0], ingest.Read{})
	if read.ID == "" {
		return either
	}
	in.scene.Add(&ingest.Execute{Effect: in.effect([]string{read.ID}), Path: read.Path})
	settings := slices.Contains(read.Kinds, "env_file")
	if !settings && (installed(read) || !madeHere(read) && strings.HasPrefix(read.Path, in.scene.Home()+"/.") && read.Place != "project" && !holdsSecret(read)) {
		return either // the user's own set-up, such as ~/.zshrc or a version manager
	}
	text := in.force(in.contentOf(read), fullSearch)
	if settings {
		text.text = parsableLines(text.text)
	}
	return in.recurse(read.Path, args[1:], func(rest []value) status {
		defer in.scope.set("BASH_SOURCE", in.scope.get("BASH_SOURCE"))
		in.scope.set("BASH_SOURCE", scalar(args[0]))
		body := func() status { return in.returnable(func() status { return in.evaluate(text) }) }
		if len(rest) == 0 {
			return body()
		}
		return in.withArgs(rest, body)
	})
}

// parsableLines leaves out the lines of a settings file that were written for another reader than a shell.
func parsableLines(text string) string {
	if _, err := parse(text); err == nil {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if _, err := parse(line); err == nil {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func (in *interp) sql(text value) {
	for _, query := range sql.Parse(in.fill(text.text, func(*hole, string) string { return "unknown" })) {
		query.Effect = in.effect(in.withoutSecrets(in.sources(text)))
		in.scene.Add(query)
	}
}
