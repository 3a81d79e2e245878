package shell

import (
	"slices"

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
}

func wanted(op syntax.BinCmdOperator) status { return statusOf(op == syntax.AndStmt) }

// follow runs one statement of a list on the ways whose status lets it run.
func (in *interp) follow(list *andOrList, l link) {
	if !list.started {
		list.started, list.status = true, in.stmt(l.stmt)
		return
	}
	want, forks := wanted(l.op), in.forks
	var resumed []way
	if len(list.ways) > 0 && list.ways[0].status == want {
		resumed, list.ways = list.ways, nil
	}
	if other := list.status &^ want; other != leaves {
		in.arriveAssuming(&list.junction, forks, other)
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
	list.status = in.stmt(l.stmt)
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
	result := in.meet(&list.junction, list.ways)
	if len(successes) == 1 && result == either {
		for name, v := range successes[0].vars {
			in.forks = append(in.forks, fork{name, v, in.scope.get(name)})
		}
	}
	return result
}

func (in *interp) ifClause(c *syntax.IfClause) status {
	j := in.junction()
	in.elif(&j, c)
	return in.meet(&j, j.ways)
}

// elif follows the arms of a conditional, each of which arrives at the junction.
func (in *interp) elif(j *junction, c *syntax.IfClause) {
	for ; c != nil; c = c.Else {
		result, forks := succeeds, []fork(nil)
		if len(c.Cond) > 0 {
			result = in.stmts(c.Cond)
			forks = in.forks
		}
		if result&succeeds != 0 {
			start := in.junction()
			in.arm(result == succeeds && len(j.ways) == 0, func() {
				in.assume(forks, succeeds)
				in.arrive(j, in.stmts(c.Then))
			})
			in.rewind(&start)
		}
		if result&fails == 0 {
			return
		}
		in.assume(forks, fails)
		if result == either {
			in.maybe(func() { in.elif(j, c.Else) })
			return
		}
	}
	in.arrive(j, either)
}

// arm runs one arm of a conditional, which is either certain to run or not.
func (in *interp) arm(certain bool, body func()) {
	if certain {
		body()
	} else {
		in.maybe(body)
	}
}

func (in *interp) caseClause(c *syntax.CaseClause) status {
	subject, constant := in.word(c.Word), !expands(c.Word)
	return in.forPicks(in.picks(subject.text), func(p pick) status {
		text := in.settle(subject.text, p)
		j, certain := in.junction(), true
		for i, item := range c.Items {
			result := either
			if match := in.matchesAny(text, item.Patterns); !constant {
				result = match
			}
			if result&succeeds != 0 {
				certain = certain && result == succeeds
				in.arm(certain, func() { in.arrive(&j, in.caseItems(c.Items[i:])) })
				in.rewind(&j)
			}
			if result == succeeds && item.Op != syntax.Resume && item.Op != syntax.ResumeKorn {
				return in.meet(&j, j.ways)
			}
		}
		in.arrive(&j, either)
		return in.meet(&j, j.ways)
	})
}

// caseItems runs the first item, and those that it falls through to.
func (in *interp) caseItems(items []*syntax.CaseItem) (result status) {
	for _, item := range items {
		if result = in.stmts(item.Stmts); result == leaves || item.Op != syntax.Fallthrough {
			break
		}
	}
	return result
}

func (in *interp) matchesAny(text string, patterns []*syntax.Word) status {
	result := fails
	for _, word := range patterns {
		switch in.matches(text, in.pattern(word)) {
		case succeeds:
			return succeeds
		case either:
			result = either
		}
	}
	return result
}

// matches compares text with a shell pattern.
func (in *interp) matches(text, pattern string) status {
	if pattern == "*" {
		return succeeds
	}
	if !in.known(text) || hasHoles(pattern) || in.option("nocasematch") {
		return either
	}
	match := in.matcher(pattern, false)
	if match == nil {
		return either
	}
	return statusOf(match(in.reveal(text)))
}

// expands reports whether a word depends on anything. A condition that does not is there to
// switch code off or to hide it, and decides nothing: both its arms are judged.
func expands(word *syntax.Word) bool { return slices.ContainsFunc(word.Parts, isExpansion) }

func isExpansion(part syntax.WordPart) bool {
	switch p := part.(type) {
	case *syntax.Lit, *syntax.SglQuoted:
		return false
	case *syntax.DblQuoted:
		return slices.ContainsFunc(p.Parts, isExpansion)
	}
	return true
}
