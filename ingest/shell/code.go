package shell

import (
	"strings"

	"guard/ingest"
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
	if source == programs.File && (strings.HasPrefix(text.text, "https://") || strings.HasPrefix(text.text, "http://")) {
		send := &ingest.Send{Effect: in.effect(nil), Channel: "http", Fetches: true}
		in.contact(send, text)
		in.addExecute(value{from: []string{send.ID}})
		return
	}
	switch source {
	case programs.File:
		if file, found := in.scriptNamed(text, use); found || !use.Module {
			read := in.addRead(file, ingest.Read{})
			in.runScript(c, script{language: use.Language, read: read, name: file, args: args, traced: use.Traced})
		}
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
		if use.Keys {
			text.text = parsableLines(text.text)
		}
	}
	if use.Language != languageSQL {
		in.addExecute(text)
	}
	in.runText(c, script{language: use.Language, name: name, args: args, printed: use.Printed, traced: use.Traced}, text)
}

// noteOpenShell notes a shell that takes unknown commands, which a socket may feed or drain.
func (in *interp) noteOpenShell(c *invocation, commands []string) {
	in.flows.shells = append(in.flows.shells, c.run)
	for effect := range in.upstream(commands) {
		if send, ok := effect.(*ingest.Send); ok && send.Channel == "socket" {
			addAct(c.run, servesShell)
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
			for _, act := range programs.Acts(s.language, source) {
				addAct(c.run, act)
			}
			in.spawn(func() { in.inline(s, source) })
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
	if s.traced {
		in.setOption("xtrace", true)
	}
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

func (in *interp) sql(text value) {
	for _, query := range sql.Parse(in.fill(text.text, func(*hole, string) string { return "unknown" })) {
		query.Effect = in.effect(in.withoutSecrets(in.sources(text)))
		in.scene.Add(query)
	}
}
