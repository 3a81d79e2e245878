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

// Invocation is one parsed argument list.
type Invocation struct {
	// Known says whether the table has the program. If not, only Stdin is set.
	Known bool
	// Command is the subcommand under its canonical name, such as "push" or "s3 rb".
	Command string
	// Flags holds each flag under its long name without dashes: true, or its last value as a string.
	// A flag without a long name keeps its letter. The map is nil where there is no flag.
	Flags map[string]any
	// Options holds every flag in order, repeated ones included.
	Options []Option
	// Operands are the arguments that are neither subcommand nor flag.
	Operands []Value
	// Dashes is the number of operands before "--", or -1 if there is none.
	Dashes int
	// Does names the acts that rules care about, such as "publishes". It must not be changed.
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

// Given reports whether there is a value, be it an empty argument.
func (v Value) Given() bool { return v != Value{} }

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
	return &Invocation{Dashes: -1}
}
