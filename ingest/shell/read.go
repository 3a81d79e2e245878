package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// readLine is read. It takes a line of known input. Of any other, it leaves the variables unknown.
func (in *interp) readLine(args []value) status {
	flags, names := splitFlags(args, "adnNptui")
	source := in.fds[stdin]
	if fd, ok := in.descriptor(flags['u'].text); ok {
		source = in.fds[fd]
	}
	if flags.has('a') {
		names = []value{flags['a']}
	} else if len(names) == 0 {
		names = []value{{text: "REPLY"}}
	}
	input, end := in.force(in.content(source), fullSearch), "\n"
	if flags.has('d') {
		end = (flags['d'].text + itemEnd)[:1]
	}
	line, rest, complete := strings.Cut(input.text, end)
	if source == nil || !in.shaped(line) || flags.has('n') || flags.has('N') {
		for _, name := range names {
			in.assign(name.text, in.anyLine(input, end, "$"+name.text, len(names) == 1))
		}
		return either
	}
	source.chunks = []value{input.with(rest)}
	if flags.has('a') {
		in.scope.set(names[0].text, array(valuesOf(in.storable(input.with("")), in.splitLine(line, -1, flags.has('r')))))
		return statusOf(complete)
	}
	fields := in.splitLine(line, len(names), flags.has('r'))
	for i, name := range names {
		in.assign(name.text, input.with(append(fields, make([]string, len(names))...)[i]))
	}
	return statusOf(complete)
}

// anyLine stands for a line of input that is not known line by line.
func (in *interp) anyLine(input value, end, spelled string, whole bool) value {
	if line := strings.TrimSuffix(input.text, end); whole && !strings.Contains(line, end) && len(line) > holeBytes {
		return input.with(line)
	}
	unknown := in.unknown(spelled, in.sources(input))
	unknown.matched = input.matched
	return unknown
}

func (in *interp) splitLine(line string, n int, raw bool) []string {
	return expand.ReadFields(&expand.Config{Env: expand.ListEnviron("IFS=" + in.separators())}, line, n, raw)
}

func (in *interp) mapfile(args []value) {
	_, names := splitFlags(args, "dnOsuCc")
	name := "MAPFILE"
	if len(names) > 0 && syntax.ValidName(names[0].text) {
		name = names[0].text
	}
	lines := in.each(in.force(in.input(), fullSearch), func(input value) value {
		if input.text != "" && !strings.HasSuffix(input.text, "\n") && !strings.HasSuffix(input.text, itemEnd) {
			input.text += "\n"
		}
		return input.with(strings.ReplaceAll(input.text, "\n", itemEnd))
	})
	in.scope.set(name, variable{value: in.storable(lines), presence: assigned, list: true})
}
