package shell

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// value is text that may have holes.
type value struct {
	text string
	// from are the effects that the literal text comes from. Each hole has sources of its own.
	from []string
	// matched says that a glob or a search found the text.
	matched bool
}

// with returns other text of the same origin.
func (v value) with(text string) value {
	v.text = text
	return v
}

func concat(values ...value) value { return join(values, "") }

func join(values []value, separator string) value {
	if len(values) == 1 {
		return values[0]
	}
	var joined value
	var text strings.Builder
	for i, v := range values {
		if i > 0 {
			text.WriteString(separator)
		}
		text.WriteString(v.text)
		if i == 0 || !slices.Equal(v.from, values[i-1].from) {
			joined.from = append(joined.from, v.from...)
		}
		joined.matched = joined.matched || v.matched
	}
	joined.text, joined.from = text.String(), distinct(joined.from)
	return joined
}

// distinct sorts ids in place and drops the repeats.
func distinct(ids []string) []string {
	slices.Sort(ids)
	return slices.Clip(slices.Compact(ids))
}

// union leaves both its arguments as they are.
func union(a, b []string) []string {
	switch {
	case len(b) == 0:
		return a
	case len(a) == 0:
		return b
	}
	return distinct(slices.Concat(a, b))
}

type holeKind uint8

const (
	// opaque may be any text.
	opaque holeKind = iota
	// simple is unknown, but one word without a slash, such as a process id or a date.
	simple
	// verbatim is known text that is kept in one piece: a secret, or a character that looks like a hole.
	verbatim
	// choice is one of several texts.
	choice
	// deferred is text that is only worked out if something needs it, such as a file's content.
	deferred
	// listing is unknown lines of the form NAME=value, such as the environment.
	listing
)

// hole is a part of some text that is not spelled out.
type hole struct {
	kind    holeKind
	spelled string
	from    []string
	// text is what a verbatim hole stands for, or for a listing a sample that has passed the same filters.
	text string
	// sampled says that a listing's text has been filled in.
	sampled bool
	choices []string
	// load works out a deferred hole, looking at no more than so many directory entries.
	load   func(entries int) value
	secret *secret
}

// A hole is written as the character of Unicode's last private-use plane that has its index.
const (
	firstHole = 0x100000
	maxHoles  = 0xFFFE
	holeBytes = 4
	holeLead  = 0xF4
)

// spelledUnknown is the spelling of a hole that the command has no words for.
const spelledUnknown = "${unknown}"

func hasHoles(text string) bool { return strings.IndexByte(text, holeLead) >= 0 }

func (in *interp) newHole(h hole) value {
	if len(in.holes) == maxHoles {
		in.exceed("the command has more unknown parts than the limit of 65,534")
		return value{text: string(rune(firstHole))}
	}
	in.holes = append(in.holes, &h)
	return value{text: string(rune(firstHole + len(in.holes) - 1))}
}

func (in *interp) unknown(spelled string, from []string) value {
	return in.newHole(hole{spelled: spelled, from: from})
}

// blur returns unknown text that is made from v.
func (in *interp) blur(v value) value {
	blurred := in.unknown(spelledUnknown, in.sources(v))
	blurred.matched = v.matched
	return blurred
}

// holesIn yields each hole in text with its offset.
func (in *interp) holesIn(text string) iter.Seq2[int, *hole] {
	return func(yield func(int, *hole) bool) {
		for at := 0; ; at++ {
			next := strings.IndexByte(text[at:], holeLead)
			if next < 0 {
				return
			}
			at += next
			r, _ := utf8.DecodeRuneInString(text[at:])
			if index := int(r) - firstHole; index >= 0 && index < len(in.holes) && !yield(at, in.holes[index]) {
				return
			}
		}
	}
}

// soleHole returns the hole that is all of text, or nil.
func (in *interp) soleHole(text string) *hole {
	if len(text) == holeBytes {
		for _, h := range in.holesIn(text) {
			return h
		}
	}
	return nil
}

// fill replaces each hole, which fill is given along with its own character.
func (in *interp) fill(text string, fill func(h *hole, self string) string) string {
	if !hasHoles(text) {
		return text
	}
	var out strings.Builder
	done := 0
	for at, h := range in.holesIn(text) {
		out.WriteString(text[done:at])
		done = at + holeBytes
		filling := fill(h, text[at:done])
		if !in.spend(len(filling)) {
			break
		}
		out.WriteString(filling)
	}
	return out.String() + text[done:]
}

// spell writes holes as the command spells them. It shows no secret.
func (in *interp) spell(text string) string {
	return in.fill(text, func(h *hole, _ string) string { return h.spelled })
}

// reveal is like spell, but writes out the secrets that are known.
func (in *interp) reveal(text string) string {
	return in.fill(text, func(h *hole, _ string) string {
		if h.kind == verbatim {
			return h.text
		}
		return h.spelled
	})
}

// holds reports whether text has a hole of any kind other than those given.
func (in *interp) holds(text string, except ...holeKind) bool {
	for _, h := range in.holesIn(text) {
		if !slices.Contains(except, h.kind) {
			return true
		}
	}
	return false
}

// known reports whether reveal gives the exact text.
func (in *interp) known(text string) bool { return !in.holds(text, verbatim) }

// shaped reports whether the words and slashes of text are known, if not all its characters.
func (in *interp) shaped(text string) bool { return !in.holds(text, verbatim, simple) }

// adopt makes outside text safe to use, in which a character could pass for a hole.
func (in *interp) adopt(text string) string {
	if !hasHoles(text) {
		return text
	}
	var out strings.Builder
	done := 0
	for at, r := range text {
		if r >= firstHole {
			out.WriteString(text[done:at] + in.newHole(hole{kind: verbatim, text: string(r), spelled: string(r)}).text)
			done = at + holeBytes
		}
	}
	return out.String() + text[done:]
}

// sources returns the effects that any part of v comes from.
func (in *interp) sources(v value) []string {
	if !hasHoles(v.text) {
		return v.from
	}
	from := slices.Clone(v.from)
	for _, h := range in.holesIn(v.text) {
		if in.spend(len(h.from) * idBytes) {
			from = append(from, h.from...)
		}
	}
	return distinct(from)
}

// force works out the deferred parts of v.
func (in *interp) force(v value, entries int) value {
	if !hasHoles(v.text) {
		return v
	}
	return in.each(v, func(v value) value {
		text := in.fill(v.text, func(h *hole, self string) string {
			if h.kind != deferred {
				return self
			}
			loaded := h.load(entries)
			v.from = union(v.from, loaded.from)
			v.matched = v.matched || loaded.matched
			return loaded.text
		})
		return v.with(text)
	})
}

// later returns text that load works out when it is needed.
func (in *interp) later(from []string, load func(entries int) value) value {
	return in.newHole(hole{kind: deferred, spelled: spelledUnknown, from: from, load: load})
}

// In a list, such as an array, a NUL ends each item. No shell variable can hold one.
const itemEnd = "\x00"

func listOf(items []value) value {
	if len(items) == 0 {
		return value{}
	}
	list := join(items, itemEnd)
	return list.with(list.text + itemEnd)
}

func itemsOf(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(list, itemEnd), itemEnd)
}
