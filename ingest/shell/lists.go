package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// andOr follows a list such as a && b || c. The ways that skip a statement wait until the operator changes.
func (in *interp) andOr(cmd *syntax.BinaryCmd) status {
	list := andOrList{junction: in.junction()}
	list.lenient = true
	links := chain(cmd)
	for len(links) > 0 {
		// A stretch of && stands or falls as one: each statement in it follows the success of the last.
		length := 1
		for links[0].op == syntax.AndStmt && length < len(links) && links[length].op == syntax.AndStmt {
			length++
		}
		stretch := func() {
			for _, l := range links[:length] {
				in.follow(&list, l)
			}
		}
		switch {
		case list.started && list.status != wanted(links[0].op):
			in.maybe(stretch)
		case length > 1 || length < len(links) && links[length].op == syntax.OrStmt:
			in.scene.Maybe(stretch)
		default:
			stretch()
		}
		links = links[length:]
	}
	if len(list.ways) == 0 {
		return list.status
	}
	return in.part(&list)
}

type andOrList struct {
	junction
	started bool
	// status is that of the current way. The junction's ways have skipped the last statement.
	status status
	// dependable says that the last statement hardly ever fails.
	dependable bool
}

func wanted(op syntax.BinCmdOperator) status { return statusOf(op == syntax.AndStmt) }

// follow runs one statement of a list on the ways whose status lets it run.
func (in *interp) follow(list *andOrList, l link) {
	if !list.started {
		list.started = true
		in.step(list, l.stmt)
		return
	}
	want, forks := wanted(l.op), in.forks
	var resumed []way
	if len(list.ways) > 0 && list.ways[0].status == want {
		resumed, list.ways = list.ways, nil
	}
	if other := list.status &^ want; other != leaves {
		in.arriveAssuming(&list.junction, forks, other)
		list.ways[len(list.ways)-1].unlikely = other == fails && list.dependable
	}
	if list.status&want != 0 {
		in.assume(forks, want)
		if resumed != nil {
			resumed = append(resumed, in.here(&list.junction, want))
		}
	} else if resumed == nil {
		list.status, in.forks = leaves, nil
		return
	}
	if resumed != nil {
		in.meet(&list.junction, resumed)
	}
	in.step(list, l.stmt)
}

func (in *interp) step(list *andOrList, stmt *syntax.Stmt) {
	list.status = in.stmt(stmt)
	list.dependable = len(in.forks) == 0 && in.isDependable(stmt)
}

// isDependable reports whether the statement that has just run hardly ever fails. After
// "mkdir -p x && cd x" the shell is in x, and a later delete does not hit the folder before.
func (in *interp) isDependable(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || stmt.Negated {
		return false
	} else if len(call.Args) == 0 {
		return true
	}
	hasFlag := func(letter string) bool {
		return len(call.Args) > 1 && strings.HasPrefix(call.Args[1].Lit(), "-") && strings.Contains(call.Args[1].Lit(), letter)
	}
	switch writes := in.scene.Effects().Writes; call.Args[0].Lit() {
	case "cd", "pushd", "echo", "printf", "touch", "true":
		return true
	case "rm":
		return hasFlag("f")
	case "mkdir":
		return hasFlag("p") || len(writes) > 0 && !writes[len(writes)-1].Exists
	}
	return false
}

// arriveAssuming notes the current way as it is if the last command ended with result.
func (in *interp) arriveAssuming(j *junction, forks []fork, result status) {
	trail := len(in.scope.trail)
	in.assume(forks, result)
	in.arrive(j, result)
	in.scope.undo(trail)
}

// part ends a list. Where its ways differ in status, it notes what each status says of the variables.
func (in *interp) part(list *andOrList) status {
	forks := in.forks
	for _, result := range []status{succeeds, fails} {
		if list.status&result != 0 {
			in.arriveAssuming(&list.junction, forks, result)
		}
	}
	in.forks = nil
	successes := slices.DeleteFunc(slices.Clone(list.ways), func(w way) bool { return w.status != succeeds })
	var result status
	if likely := slices.DeleteFunc(slices.Clone(list.ways), func(w way) bool { return w.unlikely }); 0 < len(likely) && len(likely) < len(list.ways) {
		list.ways, result = likely, fails
	}
	result |= in.meet(&list.junction, list.ways)
	if len(successes) == 1 && result == either {
		for name, v := range successes[0].vars {
			in.forks = append(in.forks, fork{name, v, in.scope.get(name)})
		}
	}
	return result
}
