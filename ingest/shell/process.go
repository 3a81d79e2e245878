package shell

import "mvdan.cc/sh/v3/syntax"

// subshell runs body in a copy of the shell, and then its traps.
func (in *interp) subshell(body func() status) status {
	outer, exits := in.process, in.junction()
	start := exits.trail
	in.process = process{fds: outer.fds, exits: &exits}
	result := body()
	// Of the ways that exit only the output lasts, so traps see the variables of the way that got furthest.
	exits.trail = len(in.scope.trail)
	result = in.rejoin(&exits, result)
	exits.ways = nil
	for len(in.atExit) > 0 && !in.stopped {
		last := in.atExit[len(in.atExit)-1]
		in.atExit = in.atExit[:len(in.atExit)-1]
		last()
	}
	in.scope.undo(start)
	in.process, in.forks = outer, nil
	if result == leaves {
		return either
	}
	return result
}

// exit ends the current shell.
func (in *interp) exit() status {
	j := in.exits
	switch {
	case len(j.ways) < maxChoices:
		j.ways = append(j.ways, way{output: in.outputSince(j), status: either})
	case len(j.ways) == maxChoices && j.output != nil && !j.output.shown:
		j.ways = append(j.ways, way{output: in.unknown(spelledUnknown, nil), status: either})
	}
	return leaves
}

// spawn runs body in a new process, which sees only exported variables.
func (in *interp) spawn(body func()) {
	in.inScope(&scope{parent: in.scope}, body)
}

// remotely runs body on another machine, of which nothing is known. An empty name stays on this one.
func (in *interp) remotely(machine string, env map[string]value, body func()) {
	if machine == "" {
		body()
		return
	}
	outer, inheritedHere := in.machine, in.inherited
	in.machine, in.inherited = machine, nil
	in.inScope(&scope{dir: "."}, func() {
		for name, v := range env {
			in.scope.set(name, variable{value: v, presence: assigned, exported: true})
		}
		body()
	})
	in.machine, in.inherited = outer, inheritedHere
}

func (in *interp) inScope(s *scope, body func()) {
	outer := in.scope
	in.scope = s
	in.subshell(func() status { body(); return either })
	in.scope = outer
}

// capture runs statements in a subshell and returns their output.
func (in *interp) capture(stmts []*syntax.Stmt) value {
	if !in.descend() {
		return value{}
	}
	defer in.ascend()
	output, outer := &pipe{}, in.fds[stdout]
	in.fds[stdout] = output
	in.subshell(func() status { return in.stmts(stmts) })
	in.fds[stdout] = outer
	return in.content(output)
}

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

// link is a statement in a pipeline or an and-or list, with the operator before it.
type link struct {
	op   syntax.BinCmdOperator
	stmt *syntax.Stmt
}

// chain flattens a pipeline or an and-or list, which the parser nests to the left.
func chain(cmd *syntax.BinaryCmd) []link {
	length := 2
	for c := leftOf(cmd); c != nil; c = leftOf(c) {
		length++
	}
	links := make([]link, length)
	for c := cmd; c != nil; c = leftOf(c) {
		length--
		links[length], links[length-1] = link{c.Op, c.Y}, link{stmt: c.X}
	}
	return links
}

func leftOf(cmd *syntax.BinaryCmd) *syntax.BinaryCmd {
	left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
	if !ok || isPipe(left.Op) != isPipe(cmd.Op) || cmd.X.Negated || len(cmd.X.Redirs) > 0 {
		return nil
	}
	return left
}

func (in *interp) pipeline(cmd *syntax.BinaryCmd) status {
	links, outer := chain(cmd), in.fds
	for i, l := range links[:len(links)-1] {
		next := &pipe{}
		in.fds[stdout] = next
		if links[i+1].op == syntax.PipeAll {
			in.fds[stderr] = next
		}
		in.subshell(func() status { return in.stmt(l.stmt) })
		in.fds = outer
		in.fds[stdin] = next
	}
	last := links[len(links)-1].stmt
	if isRead(last) {
		// zsh runs the last command in the shell itself, and bash does not.
		in.optionally(func() status { return in.stmt(last) })
	} else {
		in.subshell(func() status { return in.stmt(last) })
	}
	in.fds, in.forks = outer, nil
	return either
}

func isRead(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}
