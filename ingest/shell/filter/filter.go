// Package filter works out what text filters such as grep, cut and sed print for a given input.
//
// Only the common forms are understood. For any other there is no filter, never a near one:
// callers rely on the result to tell that a secret does not come through.
package filter

import (
	"slices"
	"strconv"
	"strings"

	"guard/ingest/programs"
)

// Filter returns a program's output for an input, or false if it cannot tell.
type Filter = func(input string) (string, bool)

// maxOutputBytes bounds what a filter that adds text may make.
const maxOutputBytes = 4 << 20

// For returns the filter that an invocation is, or nil.
func For(program string, inv *programs.Invocation) Filter {
	o := options{inv}
	switch inv.Filter {
	case "grep":
		return grep(program, o)
	case "cut":
		return cut(o)
	case "sed":
		return sed(o)
	case "awk":
		return awk(o)
	case "head", "tail":
		return ends(o)
	case "jq":
		if program != "yq" {
			return jq(o)
		}
	}
	switch program {
	case "cat", "sort", "uniq", "tac", "rev":
		return reorder(program, o)
	case "tr":
		return translate(o)
	case "base64":
		return base64Decoder(o)
	case "xxd":
		return hexDecoder(o)
	}
	return nil
}

// Copies reports whether an invocation hands its input on unchanged.
func Copies(program string, inv *programs.Invocation) bool {
	switch program {
	case "cat":
		return len(inv.Options) == 0
	case "tee", "sponge", "printenv", "env", "less", "more", "crontab":
		return true
	}
	return false
}

type options struct{ *programs.Invocation }

// only reports whether every flag is one of those named.
func (o options) only(names string) bool {
	known := strings.Fields(names)
	return !slices.ContainsFunc(o.Options, func(option programs.Option) bool { return !slices.Contains(known, option.Name) })
}

func (o options) has(name string) bool { return o.Flags[name] != nil }

func (o options) text(name string) string {
	text, _ := o.Flags[name].(string)
	return text
}

func (o options) number(name string) int {
	n, _ := strconv.Atoi(o.text(name))
	return n
}

func split(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// byLines makes a filter of a change to all lines.
func byLines(change func(lines []string) []string) Filter {
	return func(input string) (string, bool) {
		var out strings.Builder
		for _, line := range change(split(input)) {
			if out.WriteString(line + "\n"); out.Len() > maxOutputBytes {
				return "", false
			}
		}
		return out.String(), true
	}
}

// byLine makes a filter of what each line, counted from 1, turns into.
func byLine(change func(line string, number int) []string) Filter {
	return func(input string) (string, bool) {
		var out strings.Builder
		for i, line := range split(input) {
			for _, changed := range change(line, i+1) {
				out.WriteString(changed + "\n")
			}
			if out.Len() > maxOutputBytes {
				return "", false
			}
		}
		return out.String(), true
	}
}
