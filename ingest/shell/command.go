package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// call runs a simple command.
func (in *interp) call(c *syntax.CallExpr) status {
	in.point(c.Pos(), c.End())
	if len(c.Args) == 0 {
		for _, a := range c.Assigns {
			in.assignment(a)
		}
		in.forks = nil
		return either
	}
	room := in.spare[:0]
	in.spare = nil
	segments := in.appendExpanded(room, c.Args)
	defer func() { in.spare = segments }()
	in.forks = nil
	return in.withFields(segments, func(args []value) status {
		hidden := in.prefix(c.Assigns, len(args) > 0 && args[0].text == "read")
		in.trace("", args...)
		result := in.dispatch(args)
		in.restore(hidden)
		if len(args) > 0 && isTest(args[0].text) && !slices.ContainsFunc(c.Args, expands) {
			return either
		}
		return result
	})
}

// withFields runs body with the fields of expanded words, once for each way to settle
// the choices in them and in the working directory.
func (in *interp) withFields(segments []segment, body func([]value) status) status {
	dir := in.scope.get(dirName)
	var texts []string
	if hasHoles(dir.text) {
		texts = append(texts, dir.text)
	}
	for _, s := range segments {
		if hasHoles(s.text) {
			texts = append(texts, s.text)
		}
	}
	if texts == nil {
		return body(in.fields(segments, nil))
	}
	return in.forPicks(in.picks(texts...), func(p pick) status {
		settled := in.settle(dir.text, p)
		if settled == dir.text {
			return body(in.fields(segments, p))
		}
		in.scope.set(dirName, scalar(dir.with(settled)))
		result := body(in.fields(segments, p))
		if in.dir() == settled {
			in.scope.set(dirName, dir)
		}
		return result
	})
}

// prefix makes the assignments before a command, and returns what they hide.
func (in *interp) prefix(assigns []*syntax.Assign, private bool) (hidden []change) {
	for _, a := range assigns {
		name := a.Name.Value
		v := in.word(a.Value)
		hidden = append(hidden, change{name: name, old: in.scope.get(name)})
		if private {
			in.scope.set(name, scalar(v))
		} else {
			in.export(name, v, scopeRun)
		}
	}
	return hidden
}

func (in *interp) restore(hidden []change) {
	for _, c := range slices.Backward(hidden) {
		in.scope.set(c.name, c.old)
	}
}

// dispatch runs an alias, a function, a builtin or a program.
func (in *interp) dispatch(args []value) status {
	if len(args) == 0 || in.stopped {
		return either
	}
	if len(in.scope.vars) == 0 && in.scope.parent == nil {
		return in.builtinOrProgram(args)
	}
	name := args[0].text
	if alias := in.scope.get(aliasSpace + name); alias.presence == assigned && !in.isActive(aliasSpace+name) {
		// Whether aliases apply depends on the shell's options, so the command is judged both ways.
		in.optionally(func() status {
			return in.recurse(aliasSpace+name, args[1:], func(args []value) status {
				return in.withArgs(args, func() status { return in.evaluate(alias.with(alias.text + ` "$@"`)) })
			})
		})
	}
	if functions := in.scope.get(functionSpace + name).functions; functions != nil {
		return in.branches(len(functions), func(i int) status { return in.callFunction(name, functions[i], args[1:]) })
	}
	return in.builtinOrProgram(args)
}

func (in *interp) isActive(name string) bool {
	return slices.ContainsFunc(in.active, func(a activation) bool { return a.name == name })
}

func (in *interp) builtinOrProgram(args []value) status {
	if len(args) == 0 {
		return either
	}
	if result, ok := in.builtin(args[0].text, args[1:]); ok {
		return result
	}
	in.execute(args)
	in.forks = nil
	return either
}

type function struct {
	body *syntax.Stmt
	code code
}

func (in *interp) define(c *syntax.FuncDecl) status {
	f, names := &function{c.Body, in.code}, c.Names
	if c.Name != nil {
		names = []*syntax.Lit{c.Name}
	}
	for _, name := range names {
		in.scope.set(functionSpace+name.Value, variable{functions: []*function{f}})
	}
	if len(names) > 0 {
		return either
	}
	return in.withFields(in.expand(c.Args), func(args []value) status { return in.callFunction("", f, args) })
}

func (in *interp) callFunction(name string, f *function, args []value) status {
	return in.recurse(functionSpace+name, args, func(args []value) status {
		outer, locals := in.place, in.locals
		var hidden []change
		in.code, in.locals = f.code, &hidden
		result := in.withArgs(args, func() status {
			return in.returnable(func() status { return in.stmt(f.body) })
		})
		if result != leaves {
			in.restore(hidden)
		}
		in.place, in.locals, in.forks = outer, locals, nil
		return result
	})
}

// returnable runs a function's body or a sourced file.
func (in *interp) returnable(body func() status) status {
	j, outer := in.junction(), in.returns
	in.returns = &j
	result := body()
	in.returns = outer
	return in.rejoin(&j, result)
}

// withArgs runs body with other positional parameters.
func (in *interp) withArgs(args []value, body func() status) status {
	outer := in.scope.get(argsName)
	in.setArgs(args)
	result := body()
	in.scope.set(argsName, outer)
	return result
}

func (in *interp) setArgs(args []value) {
	list := array(args)
	list.value = in.storable(list.value)
	in.scope.set(argsName, list)
}
