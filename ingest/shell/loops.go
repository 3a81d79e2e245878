package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (in *interp) forClause(c *syntax.ForClause) status {
	if loop, ok := c.Loop.(*syntax.CStyleLoop); ok {
		in.arithmetic(loop.Init)
		return in.loop(func() status { return in.condition(loop.Cond) }, c.Do, loop.Post)
	}
	iter := c.Loop.(*syntax.WordIter)
	names := iter.Names
	if iter.Name != nil {
		names = []*syntax.Lit{iter.Name}
	}
	segments := []segment{{in.variable(argsName).asList(), quotedList}, {kind: wordEnd}}
	if iter.InPos.IsValid() || iter.Lparen.IsValid() {
		segments = in.expand(iter.Items)
	}
	return in.withFields(segments, func(items []value) status {
		return in.breakable(func() status { return in.iterate(names, items, c.Do) })
	})
}

// iterate runs body for each item. The items that there is no room for get one round together.
func (in *interp) iterate(names []*syntax.Lit, items []value, body []*syntax.Stmt) status {
	counting := in.areNumbers(items)
	for round := 0; len(items) > 0; round++ {
		if len(items) > 1 && len(items) <= maxCounted && len(in.breaks) == 1 && !counting && in.outOfRounds(round, counting) {
			items = []value{in.choose(items...)}
		} else if len(items) > 1 && in.outOfRounds(round, counting) {
			items = []value{in.anyOf(items, "$"+names[0].Value, counting)}
		}
		single := in.shaped(items[0].text)
		for _, name := range names {
			var item value
			if len(items) > 0 {
				item, items = items[0], items[1:]
			}
			in.assign(name.Value, item)
		}
		if !single {
			in.repeat(func() status { return in.round(body) })
		} else if in.round(body) == leaves {
			return leaves
		}
	}
	return either
}

func isNumber(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

// areNumbers reports whether each item is a number, or may well be one.
func (in *interp) areNumbers(items []value) bool {
	return !slices.ContainsFunc(items, func(v value) bool {
		h := in.soleHole(v.text)
		return !isNumber(v.text) && (h == nil || h.kind != simple)
	})
}

// anyOf stands for any of the items, and keeps the folder that they share.
func (in *interp) anyOf(items []value, spelled string, numbers bool) value {
	all := concat(items...)
	if numbers {
		return in.newHole(hole{kind: simple, spelled: spelled, from: in.sources(all)})
	}
	folder, _ := path.Split(items[0].text)
	for _, item := range items {
		for !strings.HasPrefix(item.text, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
		if strings.Contains(item.text[len(folder):], "..") {
			folder = ""
		}
	}
	return all.with(folder + in.unknown(spelled, in.sources(all)).text)
}

func (in *interp) whileClause(c *syntax.WhileClause) status {
	return in.loop(func() status {
		if c.Until {
			return in.stmts(c.Cond).negated()
		}
		return in.stmts(c.Cond)
	}, c.Do, nil)
}

// loop runs body round by round while its condition is decided, and then for any number of rounds.
func (in *interp) loop(condition func() status, body []*syntax.Stmt, step syntax.ArithmExpr) status {
	round := func() status {
		if in.round(body) == leaves {
			return leaves
		}
		in.arithmetic(step)
		return either
	}
	return in.breakable(func() status {
		for rounds, counting := 0, true; ; rounds++ {
			unread := in.fds[stdin].unread()
			switch result := condition(); {
			case result == leaves:
				return leaves
			case result == fails:
				return either
			case result == either || in.outOfRounds(rounds, counting):
				in.blurInput(unread)
				in.repeat(func() status {
					if round() == leaves {
						return leaves
					}
					return condition()
				})
				return either
			case round() == leaves:
				return leaves
			}
			counting = in.fds[stdin].unread() == unread
		}
	})
}

// blurInput makes the rest of standard input unknown if a loop is reading it, and will not get to its end.
func (in *interp) blurInput(unreadBefore int) {
	if input := in.fds[stdin]; input.unread() != unreadBefore {
		input.chunks = []value{in.blur(in.content(input))}
	}
}

// repeat follows a round that runs any number of times. If it changes variables that had a value,
// they may be anything in the rounds after, for which a second one stands.
func (in *interp) repeat(round func() status) {
	start := len(in.scope.trail)
	in.optionally(round)
	changed := false
	for _, c := range slices.Clone(in.scope.trail[start:]) {
		now := in.scope.get(c.name)
		if c.name == dirName && !c.had {
			c.old = scalar(value{text: in.scope.dir})
		}
		if c.old.presence != assigned || now.text == c.old.text || !in.holdsKnown(now.text) {
			continue
		}
		changed = true
		beyond := scalar(in.beyond(c.name, now.value))
		in.scope.set(c.name, in.merge(c.name, []variable{now, beyond}, false))
	}
	if changed {
		in.optionally(round)
	}
}

// holdsKnown reports whether any alternative of text is known.
func (in *interp) holdsKnown(text string) bool {
	return slices.ContainsFunc(in.alternatives(text), in.known)
}

// beyond stands for what a variable may become in later rounds. A counter stays a number.
func (in *interp) beyond(name string, v value) value {
	h := hole{kind: simple, spelled: "$" + name, from: in.sources(v)}
	if !in.areNumbers(valuesOf(v, in.alternatives(v.text))) {
		h.kind = opaque
	}
	return in.newHole(h)
}

// round runs a loop's body once.
func (in *interp) round(body []*syntax.Stmt) status {
	in.iterations++
	return in.jumpTarget(&in.continues, func() status { return in.stmts(body) })
}

func (in *interp) breakable(body func() status) status { return in.jumpTarget(&in.breaks, body) }

func (in *interp) jumpTarget(stack *[]*junction, body func() status) status {
	j := in.junction()
	*stack = append(*stack, &j)
	result := body()
	*stack = (*stack)[:len(*stack)-1]
	return in.rejoin(&j, result)
}

// jump is break or continue.
func (in *interp) jump(stack []*junction, args []value) status {
	levels := 1
	if len(args) > 0 {
		levels, _ = strconv.Atoi(args[0].text)
	}
	if levels < 1 || len(stack) == 0 {
		return either
	}
	in.arrive(stack[max(len(stack)-levels, 0)], either)
	return leaves
}
