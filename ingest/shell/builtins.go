package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// builtin runs a command that changes the shell itself, and reports whether there is one of that name.
func (in *interp) builtin(name string, args []value) (status, bool) {
	switch name {
	case ":", "true", "false", "wait", "hash", "umask", "ulimit", "disown", "type":
	case "test":
		return in.test(args), true
	case "[":
		return in.test(args[:max(len(args)-1, 0)]), true
	case "cd", "chdir":
		in.cd(args)
	case "pushd":
		in.pushd(args)
	case "popd":
		in.popd()
	case "exit":
		return in.exit(), true
	case "return":
		return in.leave(args), true
	case "break":
		return in.jump(in.breaks, args), true
	case "continue":
		return in.jump(in.continues, args), true
	case "eval":
		text := join(args, " ")
		in.addExecute(text)
		return in.evaluate(text), true
	case "source", ".":
		return in.source(args), true
	case "builtin", "command", "exec", "noglob", "nocorrect":
		return in.precommand(name, args), true
	case "trap":
		in.trap(args)
	case "read":
		return in.readLine(args), true
	default:
		return either, in.variableBuiltin(name, args)
	}
	return either, true
}

func (in *interp) variableBuiltin(name string, args []value) bool {
	switch name {
	case "export", "local", "declare", "typeset", "readonly":
		d := declaration{variant: name}
		in.declareWords(&d, args)
		in.finishDeclaration(d)
	case "unset":
		in.unset(args)
	case "set":
		in.set(args)
	case "shopt", "setopt", "unsetopt":
		flags, names := splitFlags(args, "")
		for _, option := range names {
			in.setOption(strings.Replace(option.text, "globdots", "dotglob", 1), flags.has('s') || name == "setopt")
		}
	case "shift":
		in.shift(args)
	case "alias":
		for _, arg := range args {
			if alias, text, ok := strings.Cut(arg.text, "="); ok {
				in.scope.set(aliasSpace+alias, scalar(arg.with(text)))
			}
		}
	case "mapfile", "readarray":
		in.mapfile(args)
	case "getopts":
		in.getopts(args)
	default:
		return false
	}
	return true
}

// precommand is a word before a command that changes how the command is looked up or started.
func (in *interp) precommand(name string, args []value) status {
	flags, args := splitFlags(args, "a")
	if name == "command" && (flags.has('v') || flags.has('V')) {
		in.which(args)
		return either
	}
	if !in.descend() {
		return either
	}
	defer in.ascend()
	return in.builtinOrProgram(args)
}

func (in *interp) dropItems(list value, n int) value {
	return in.each(list, func(list value) value {
		items := itemsOf(list.text)
		if in.spend(len(list.text)); n >= len(items) && !in.shaped(list.text) {
			return listOf([]value{in.blur(list)})
		}
		return listOf(valuesOf(list, items[min(n, len(items)):]))
	})
}

func (in *interp) shift(args []value) {
	list := in.variable(argsName)
	if list.presence != assigned {
		return
	}
	count := "1"
	if len(args) > 0 {
		count = args[0].text
	}
	if n, err := strconv.Atoi(count); err == nil {
		list.value = in.dropItems(list.value, max(n, 0))
	} else {
		rests := []value{list.value}
		for range min(strings.Count(list.text, itemEnd), maxChoices) {
			rests = append(rests, in.dropItems(list.value, len(rests)))
		}
		list.value = in.choose(rests...)
	}
	in.scope.set(argsName, list)
}

// leave is return.
func (in *interp) leave(args []value) status {
	if in.returns == nil {
		return either
	}
	result := either
	if len(args) > 0 && isNumber(args[0].text) {
		result = statusOf(args[0].text == "0")
	}
	in.arrive(in.returns, result)
	return leaves
}

// trap keeps a command for the end of the shell, when the variables that it names have their values.
func (in *interp) trap(args []value) {
	_, args = splitFlags(args, "")
	if len(args) < 2 || args[0].text == "-" {
		return
	}
	at, scope, vars := in.place, in.scope, in.hiddenLocals()
	in.atExit = append(in.atExit, func() {
		for _, local := range vars {
			scope.set(local.name, local.old)
		}
		in.at(at, func() { in.maybe(func() { in.addExecute(args[0]); in.evaluate(args[0]) }) })
	})
}

// hiddenLocals returns the local variables that have a value, which will be gone once their function returns.
func (in *interp) hiddenLocals() (vars []change) {
	if in.locals != nil {
		for _, c := range *in.locals {
			if v := in.scope.get(c.name); v.presence == assigned {
				vars = append(vars, change{name: c.name, old: v})
			}
		}
	}
	return vars
}

func (in *interp) unset(args []value) {
	flags, names := splitFlags(args, "")
	for _, name := range names {
		if !flags.has('v') && in.scope.get(functionSpace+name.text).functions != nil {
			in.scope.set(functionSpace+name.text, variable{})
		}
		if !flags.has('f') && syntax.ValidName(name.text) {
			in.scope.set(name.text, variable{presence: removed})
		}
	}
}

func (in *interp) set(args []value) {
	if len(args) == 0 {
		in.print(in.environment())
	}
	for ; len(args) > 0; args = args[1:] {
		word := args[0].text
		if word == "--" {
			in.setArgs(args[1:])
			return
		}
		if !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
			in.setArgs(args)
			return
		}
		for _, name := range [...]struct{ letter, long string }{{"a", "allexport"}, {"e", "errexit"}, {"f", "noglob"}, {"x", "xtrace"}} {
			if strings.Contains(word, name.letter) {
				in.setOption(name.long, word[0] == '-')
			}
		}
		if strings.HasSuffix(word, "o") && len(args) > 1 {
			args = args[1:]
			in.setOption(args[0].text, word[0] == '-')
		}
	}
}

// getopts finds no option where no argument can be one. Otherwise the option and its value may be any.
func (in *interp) getopts(args []value) {
	if len(args) < 2 {
		return
	}
	given := in.variable(argsName).asList()
	in.assign("OPTIND", value{text: "1"})
	in.assign(args[1].text, value{})
	if !in.known(given.text) || slices.ContainsFunc(itemsOf(given.text), func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		in.assign(args[1].text, in.unknown("$"+args[1].text, nil))
		in.assign("OPTARG", in.item(in.variable(argsName), in.unknown(spelledUnknown, nil).text).value)
		in.assign("OPTIND", in.newHole(hole{kind: simple, spelled: "$OPTIND"}))
	}
}
