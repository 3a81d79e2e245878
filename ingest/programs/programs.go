// Package programs knows what command-line programs do with their arguments.
//
// [Parse] reads an argument list by the program's own flag grammar and returns
// an [Invocation]: the subcommand, flags and operands, and a list of [Use]s such
// as "reads this file" or "runs these arguments as another program". Each use
// holds [Value]s that point back at the argument they were cut from, so that a
// caller can keep spans, unknown parts and provenance.
//
// All knowledge of programs is data, in the YAML files under table/, whose format
// docs/programs.md describes. The package touches no disk, expands nothing and is
// safe for concurrent use.
package programs

import "slices"

// Invocation is one parsed argument list.
type Invocation struct {
	// Known says whether the table has the program. If not, only Stdin is set.
	Known bool
	// Command is the subcommand under its canonical name, such as "push" or "s3 rb".
	Command string
	// Flags holds each flag that is on under its long name without dashes: true, or its last value as a string.
	// A flag without a long name keeps its letter. The map is nil where there is no flag.
	Flags map[string]any
	// Options holds every flag in order, repeated ones included.
	Options []Option
	// Operands are the arguments that are neither subcommand nor flag.
	Operands []Value
	// Dashes is the number of operands before "--", or before a flag that ends the flags. It is -1 if there is neither.
	Dashes int
	// Does names the acts that rules care about, such as "publishes".
	// A dry run and a call for help do nothing.
	Does []string
	// Uses says what happens to the arguments. A [Chdir] or [SetEnv] comes before what it applies to.
	Uses []Use
	// Stdin is where standard input goes, unless a [Send], [Code] or [Wrap] takes it.
	Stdin Flow
	// Filter names the way in which data is cut down on its way to the output: "grep", "cut", "sed", "awk",
	// "head", "tail", "jq", or "lines" for whole lines in any order. It is "" where anything may come out in any form.
	Filter string
	// Patterns are the filter's own patterns or scripts.
	Patterns []Value
	// Excludes are globs for the files that a recursive read or copy leaves out.
	Excludes []Value
}

// Option is one occurrence of a flag.
type Option struct {
	Name string
	// Value is zero for a flag that has none.
	Value Value
}

// Value is a piece of text, and the place in the arguments that it comes from.
// The zero Value stands for "not given".
type Value struct {
	// Text is args[Arg][Start:End], except where a field's comment says otherwise.
	Text string
	// Arg is an index into the arguments, or [FromTable].
	Arg        int
	Start, End int
}

// FromTable is the [Value.Arg] of text that the table supplies, such as a default of ".".
// Such a path may begin with "~/", which stands for the user's home.
const FromTable = -1

// Given reports whether the value has any text.
func (v Value) Given() bool { return v.Text != "" }

// cut returns the part of the value between two offsets into its text.
func (v Value) cut(start, end int) Value {
	return Value{Text: v.Text[start:end], Arg: v.Arg, Start: v.Start + start, End: v.Start + end}
}

// from returns the value without its first bytes.
func (v Value) from(start int) Value { return v.cut(start, len(v.Text)) }

func fromTable(text string) Value { return Value{Text: text, Arg: FromTable, End: len(text)} }

// Flow says where the data goes that a program takes in.
type Flow uint8

// The flows. Data that flows as [Output] or [Stored] also goes into each [Write] of the invocation.
const (
	// Output lets the data come out on standard output, through the invocation's filter.
	Output Flow = iota
	// Stored keeps it off standard output.
	Stored
	// Summary lets only names, counts or checksums come out.
	Summary
	// Nowhere uses it up, as ssh does with its key.
	Nowhere
)

// Parse reads the arguments that follow a program's name. The name is a base name, and
// may carry a version, as in python3.12. What is unknown in an argument should keep its spelling.
func Parse(program string, args []string) *Invocation {
	entry := lookup(program)
	if entry == nil {
		return &Invocation{Dashes: -1}
	}
	c := &call{Invocation: Invocation{Known: true, Dashes: -1}, args: args}
	c.path = append(c.pathSpace[:0], entry)
	c.parse()
	if !c.idle() {
		c.act()
	}
	return &c.Invocation
}

// Acts returns what a script in a database's own language does, in the words of [Invocation.Does]:
// the same as if its client were given it as an argument. It knows "redis" and "mongo".
func Acts(language, script string) []string {
	switch language {
	case "redis":
		return Parse("redis-cli", []string{"--", script}).Does
	case "mongo":
		return Parse("mongosh", []string{"--eval", script}).Does
	}
	return nil
}

// call is an invocation in the making.
type call struct {
	Invocation
	args []string
	// next is the index of the first argument that is not read yet.
	next int
	// path leads from the program's entry to the subcommand's.
	path      []*entry
	pathSpace [3]*entry
	// taken counts the words of an unlisted subcommand, and settled says that no more can follow.
	taken   int
	settled bool
	// stopped says that the remaining arguments are operands, whatever they look like.
	stopped bool
}

func (c *call) leaf() *entry { return c.path[len(c.path)-1] }

// idle reports whether the invocation is a dry run or a call for help.
func (c *call) idle() bool {
	if c.Flags["help"] == true || c.Command != "" && c.Flags["h"] == true {
		// BSD tools take --help after an operand for one more file, and go ahead.
		if c.Command != "" || len(c.Operands) == 0 || c.flagNamed("help") != nil {
			return true
		}
	}
	return slices.ContainsFunc(c.path, func(e *entry) bool { return e.Dry.holds(c) })
}

// act works out what the parsed invocation does.
func (c *call) act() {
	leaf := c.leaf()
	c.Stdin, c.Filter, c.Patterns = leaf.Stdin, leaf.Filter, leaf.Patterns.values(c)
	if c.Flags["include"] == nil { // which may bring back what is excluded
		c.Excludes = leaf.Excludes.values(c)
	}
	for act, when := range leaf.Does {
		if when.holds(c) {
			c.Does = append(c.Does, act)
		}
	}
	slices.Sort(c.Does)
	for _, e := range c.path {
		c.follow(e.Always)
	}
	c.follow(leaf.Uses)
}

func (c *call) follow(rules []anyRule) {
	for _, r := range rules {
		if r.applies(c) {
			r.apply(c)
		}
	}
}

func (c *call) add(use Use) { c.Uses = append(c.Uses, use) }
