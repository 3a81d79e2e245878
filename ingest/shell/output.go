package shell

import (
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/programs"
	"guard/ingest/shell/filter"
)

// output returns what an invocation prints, and notes the sources of that in its run.
func (in *interp) output(c *invocation) value {
	input := concat(c.inputs...)
	sources := in.sources(input)
	if c.Filter != "" && c.Filter != "lines" || !c.Known {
		in.partly(sources)
	}
	if c.Filter != "" && c.Filter != "grep" {
		// A filter's script may print what its arguments hold.
		for _, arg := range c.args {
			c.run.From = union(c.run.From, in.sources(value{text: arg.text}))
		}
	}
	self := []string{c.run.ID}
	if in.carriesSecret(sources...) {
		result := in.sift(c)
		c.run.From = union(c.run.From, in.sifted(c.run, sources, result.text))
		return value{text: result.text, from: self}
	}
	c.run.From = union(c.run.From, sources)
	if !in.captured() {
		return value{from: self}
	}
	if answer, ok := in.answer(c); ok {
		return value{text: answer.text + "\n", from: self}
	}
	return in.product(c, input, self, true)
}

// product returns what a program makes of input that goes through it whole, as far as that is known.
func (in *interp) product(c *invocation, input value, from []string, whole bool) value {
	sources := in.sources(input)
	// Text that the call itself spells out is as much a literal after the program as before.
	if sources != nil || slices.Contains(c.Does, "decodes") {
		sources = from
	}
	switch {
	case whole && len(c.inputs)+len(c.stored) > 0 && filter.Copies(c.name, c.Invocation):
		return value{text: input.text, from: sources, matched: input.matched}
	case !whole || len(c.inputs) != 1 || !c.Known:
		return in.unknown(spelledUnknown, from)
	}
	return in.later(from, func(entries int) value {
		change := in.filter(c)
		if change == nil || in.depth >= ingest.MaxNesting/2 {
			return in.unknown(spelledUnknown, from)
		}
		in.depth++
		defer in.ascend()
		return in.each(in.force(input, entries), func(v value) value {
			return in.filtered(value{v.text, sources, v.matched}, change)
		})
	})
}

// filtered passes known text through a filter.
func (in *interp) filtered(v value, change edit) value {
	if !in.known(v.text) {
		return in.blur(v)
	}
	if hasHoles(v.text) {
		return in.derive(v, change)
	}
	return in.derive(v, func(text string) (string, bool) {
		changed, ok := change(text)
		return in.adopt(changed), ok
	})
}

// filter returns what the invocation does to text, or nil if that is not known.
func (in *interp) filter(c *invocation) edit {
	unsure := func(v programs.Value) bool { return hasHoles(v.Text) }
	if slices.ContainsFunc(c.Patterns, unsure) || c.name == "tr" && slices.ContainsFunc(c.Operands, unsure) ||
		slices.ContainsFunc(c.Options, func(o programs.Option) bool { return unsure(o.Value) }) {
		return nil
	}
	return filter.For(c.name, c.Invocation)
}

// sift returns what comes out of input that holds secrets, with a hole for each one that survives.
func (in *interp) sift(c *invocation) value {
	if filter.Copies(c.name, c.Invocation) {
		return concat(c.inputs...)
	}
	change := in.filter(c)
	if change == nil {
		return in.blur(concat(c.inputs...))
	}
	outputs := make([]value, len(c.inputs))
	for i, input := range c.inputs {
		if !in.carriesSecret(in.sources(input)...) {
			outputs[i] = in.blur(input)
			continue
		}
		outputs[i] = in.each(input, func(v value) value {
			if h := in.soleHole(v.text); h != nil && h.kind == listing {
				return in.siftListing(c, h, change)
			}
			return in.filtered(v, change)
		})
	}
	return concat(outputs...)
}

// siftListing filters the sample of a listing. The real lines stay unknown.
func (in *interp) siftListing(c *invocation, h *hole, change edit) value {
	var patterns []string
	for _, pattern := range c.Patterns {
		patterns = append(patterns, pattern.Text)
	}
	left := in.filtered(value{text: in.sample(h, patterns)}, change)
	if !in.known(left.text) {
		return left
	}
	if !hasHoles(left.text) {
		return in.unknown(spelledUnknown, nil)
	}
	from := h.from
	if c.Filter == "grep" && c.Flags["invert-match"] == nil {
		from = union(from, in.walletsAmong(patterns))
	}
	return in.newHole(hole{kind: listing, spelled: spelledUnknown, from: from, text: left.text, sampled: true})
}

// walletsAmong adds a Get for each pattern that is the name of a wallet's variable, and returns their ids.
func (in *interp) walletsAmong(patterns []string) (ids []string) {
	for _, pattern := range patterns {
		if s := secretNamed(strings.Trim(pattern, "^=")); s != nil && slices.Contains(s.kinds, "wallet") && !strings.ContainsFunc(s.name, isNotInName) {
			ids = append(ids, in.get(s.name, s.kinds, nil).ID)
		}
	}
	return ids
}
