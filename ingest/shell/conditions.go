package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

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
