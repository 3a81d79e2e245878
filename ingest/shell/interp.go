package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/text"
)

// interp is the state of one analysis.
type interp struct {
	scene *facts.Scene
	place
	process
	scope *scope
	// completes is [Options.Complete].
	completes bool
	// forks is what the status of the last command says about variables.
	forks []fork

	holes []*hole
	// inherited holds the variables of the environment that have been read.
	inherited map[string]value
	flows     flows
	terminal  pipe
	// devices are the pipes that process substitutions name, and closers finish the open ones.
	devices map[string]*pipe
	closers []func()
	// written holds the files that the call has written, with their holes.
	written  map[string]value
	patterns map[patternKey]matcher
	// spare is the room that the last command's words took, for the next command's.
	spare []segment

	active                         []activation
	depth, doubt, work, iterations int
	temporaries, budget            int
	stopped                        bool
}

// place is where the interpreter is, as effects report it.
type place struct {
	code    code
	span    ingest.Span
	run     string
	machine string
}

// code is a text that is being interpreted.
type code struct {
	source string
	// typed says that it is the call's own command, to which spans refer.
	typed bool
}

// process is what a subshell has for itself, beside its variables.
type process struct {
	fds               [10]*pipe
	breaks, continues []*junction
	returns, exits    *junction
	// locals holds the variables that the running function hides.
	locals *[]change
	// atExit holds the traps, and finishes the files that exec has opened.
	atExit []func()
}

// effect starts an effect at the current place.
func (in *interp) effect(from []string) ingest.Effect {
	in.work += effectBytes
	return ingest.Effect{Span: in.span, Run: in.run, Machine: in.machine, From: from}
}

// point moves the span to a stretch of the typed command.
func (in *interp) point(start, end syntax.Pos) {
	if in.code.typed {
		last := min(int(end.Offset()), len(in.code.source))
		in.span = ingest.Span{Start: min(int(start.Offset()), last), End: last}
	}
}

// spelling returns an expansion as it is written.
func (in *interp) spelling(node syntax.Node) string {
	start, end := int(node.Pos().Offset()), int(node.End().Offset())
	if start >= end || end > len(in.code.source) || !strings.ContainsAny(in.code.source[start:start+1], "$`") {
		return spelledUnknown
	}
	const longest = 120
	return in.spell(text.Clip(in.code.source[start:end], longest))
}

// typed interprets the call's own command.
func (in *interp) typed(source string) {
	in.interpret(code{source: source, typed: true})
}

// interpret runs code in the current shell.
func (in *interp) interpret(c code) status {
	if len(c.source) > ingest.MaxCommandBytes {
		in.exceed("a script is larger than the limit of 1 MiB")
	}
	if !in.spend(len(c.source)) {
		return either
	}
	c.source = strings.ToValidUTF8(in.fill(c.source, func(h *hole, self string) string {
		if h.kind == verbatim && strings.ContainsAny(h.text, "`(;|") {
			return in.adopt(h.text) // what looks like a secret may as well be a command
		}
		return self
	}), "_")
	stmts, err := parse(c.source)
	if in.completes && syntax.IsIncomplete(err) {
		if completed, ok := complete(c.source); ok {
			stmts, err = completed, nil
		}
	}
	if err != nil && isTooDeep(err) {
		in.exceed(tooDeep)
	} else if err != nil {
		in.gap("syntax", in.spell(err.Error()))
	}
	outer := in.place
	in.code = c
	result := either
	if c.typed {
		// What the agent itself wrote is judged even where it follows an exit.
		for _, stmt := range stmts {
			in.stmts([]*syntax.Stmt{stmt})
		}
	} else {
		result = in.stmts(stmts)
	}
	in.place = outer
	return result
}

func (in *interp) stmts(stmts []*syntax.Stmt) status {
	result := either
	for i, stmt := range stmts {
		if result = in.stmt(stmt); result == leaves {
			break
		}
		if len(in.forks) > 0 && (in.depth == 0 || i < len(stmts)-1) && in.option("errexit") {
			in.assume(in.forks, succeeds)
		}
	}
	return result
}

func (in *interp) stmt(stmt *syntax.Stmt) status {
	if !in.spend(stepBytes) {
		return either
	}
	if stmt.Background || stmt.Coprocess || stmt.Disown {
		in.subshell(func() status { return in.redirected(stmt) })
		return either
	}
	result := in.redirected(stmt)
	if !stmt.Negated {
		return result
	}
	return in.negate(result)
}

// redirected runs a statement's command with its redirections in place.
func (in *interp) redirected(stmt *syntax.Stmt) status {
	fds, span, open := in.fds, in.span, len(in.closers)
	for _, r := range stmt.Redirs {
		in.point(stmt.Pos(), r.Word.End())
		in.redirect(r)
	}
	in.forks = nil
	result := either
	switch {
	case isBareExec(stmt):
		in.atExit = append(in.atExit, in.closers[open:]...)
		in.closers, in.span = in.closers[:open], span
		return result
	case stmt.Cmd != nil:
		result = in.command(stmt.Cmd)
	case in.fds[stdin] != fds[stdin]:
		in.print(in.input()) // as in $(<file)
	}
	if len(stmt.Redirs) > 0 {
		in.fds = fds
	}
	in.closeFrom(open)
	in.span = span
	return result
}

func isBareExec(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(stmt.Redirs) > 0 && len(call.Args) == 1 && call.Args[0].Lit() == "exec"
}

func (in *interp) command(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case *syntax.CallExpr:
		return in.call(c)
	case *syntax.BinaryCmd:
		if isPipe(c.Op) {
			return in.pipeline(c)
		}
		return in.andOr(c)
	case *syntax.DeclClause:
		in.point(c.Pos(), c.End())
		return in.declareClause(c)
	case *syntax.TestClause:
		return in.testClause(c)
	case *syntax.ArithmCmd:
		return in.condition(c.X)
	case *syntax.LetClause:
		for _, expr := range c.Exprs {
			in.arithmetic(expr)
		}
		return either
	case *syntax.FuncDecl:
		return in.define(c)
	}
	if !in.descend() {
		return either
	}
	defer in.ascend()
	result := in.compound(cmd)
	in.forks = nil
	return result
}

func (in *interp) compound(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case *syntax.Block:
		return in.stmts(c.Stmts)
	case *syntax.Subshell:
		return in.subshell(func() status { return in.stmts(c.Stmts) })
	case *syntax.IfClause:
		return in.ifClause(c)
	case *syntax.CaseClause:
		return in.caseClause(c)
	case *syntax.ForClause:
		return in.forClause(c)
	case *syntax.WhileClause:
		return in.whileClause(c)
	case *syntax.RepeatClause:
		in.word(c.Count)
		return in.loop(func() status { return either }, c.Do, nil)
	case *syntax.TryClause:
		in.optionally(func() status { return in.stmts(c.Try.Stmts) })
		return in.stmts(c.Always.Stmts)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return in.stmt(c.Stmt)
		}
	case *syntax.CoprocClause:
		in.subshell(func() status { return in.stmt(c.Stmt) })
	}
	return either
}
