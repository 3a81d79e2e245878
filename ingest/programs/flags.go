package programs

import (
	"fmt"
	"slices"
	"strings"
)

// flag is what the table says of one flag.
type flag struct {
	name string
	// values is the number of values that it needs.
	values int
	// optional says that it may have a value, which is then attached.
	optional bool
	// many says that it also takes the further words up to the next flag.
	many bool
	// last says that only operands follow, as after python -c.
	last bool
}

// flagSet finds a flag by any of its names. A word with one dash, as in "pi -ne", keeps that dash.
type flagSet map[string]*flag

// number is the name of a flag that is spelled as a bare number, as in "head -5".
const number = "NUM"

// UnmarshalText adds flags such as "f,force o,output= color?" to the set.
func (s *flagSet) UnmarshalText(text []byte) error {
	if *s == nil {
		*s = flagSet{}
	}
	for spec := range strings.FieldsSeq(string(text)) {
		list := strings.TrimRight(spec, "=?!*")
		suffix, names := spec[len(list):], strings.Split(list, ",")
		f := &flag{
			name:     strings.TrimPrefix(names[len(names)-1], "-"),
			values:   strings.Count(suffix, "="),
			optional: strings.Contains(suffix, "?"),
			many:     strings.Contains(suffix, "*"),
			last:     strings.Contains(suffix, "!"),
		}
		for _, name := range names {
			if name == "" || strings.ContainsAny(name, "=?!*") {
				return fmt.Errorf("the flag %q is malformed", spec)
			}
			(*s)[name] = f
		}
	}
	return nil
}

// grammar holds the ways in which a program departs from getopt.
type grammar uint16

const (
	abbreviations grammar = 1 << iota
	singleDash
	valued
	bundled
	pairs
	assignments
	plus
	dashedOperands
)

// UnmarshalText reads a list of names with spaces between them.
func (g *grammar) UnmarshalText(text []byte) error {
	traits := map[string]grammar{
		"abbreviations": abbreviations, "single-dash": singleDash, "valued": valued, "bundled": bundled,
		"pairs": pairs, "assignments": assignments, "plus": plus, "dashed-operands": dashedOperands,
	}
	for name := range strings.FieldsSeq(string(text)) {
		if traits[name] == 0 {
			return fmt.Errorf("no grammar is named %q", name)
		}
		*g |= traits[name]
	}
	return nil
}

// has reports whether the subcommand, or anything above it, has a trait.
func (c *call) has(trait grammar) bool {
	for _, e := range c.path {
		if e.Grammar&trait != 0 {
			return true
		}
	}
	return false
}

// flagSets yields the sets that apply at this point, the most specific first.
func (c *call) flagSets(yield func(flagSet) bool) {
	if c.taken == 0 && !yield(c.leaf().Before) {
		return
	}
	for _, e := range slices.Backward(c.path) {
		if !yield(e.Flags) {
			return
		}
	}
}

func (c *call) flagNamed(name string) *flag {
	for set := range c.flagSets {
		if f := set[name]; f != nil {
			return f
		}
	}
	return nil
}

// longFlag also accepts an abbreviation that fits only one flag.
func (c *call) longFlag(name string) *flag {
	if f := c.flagNamed(name); f != nil && (len(name) > 1 || !c.has(abbreviations)) {
		return f
	}
	if !c.has(abbreviations) {
		return nil
	}
	var only *flag
	for set := range c.flagSets {
		for long, f := range set {
			if len(long) < 2 || !strings.HasPrefix(long, name) {
				continue
			}
			if only != nil && only.name != f.name {
				return nil
			}
			only = f
		}
	}
	return only
}
