package shell

import (
	"slices"
	"strings"

	"guard/ingest/programs"
)

// flags holds the short flags of a builtin, each with its value if it takes one.
type flags map[byte]value

func (f flags) has(letter byte) bool {
	_, ok := f[letter]
	return ok
}

// splitFlags reads leading short flags, of which those in valued take a value, and returns the rest.
func splitFlags(args []value, valued string) (flags, []value) {
	var found flags
	for len(args) > 0 && len(args[0].text) > 1 && args[0].text[0] == '-' {
		arg := args[0]
		if args = args[1:]; arg.text == "--" {
			break
		}
		if found == nil {
			found = flags{}
		}
		for i := 1; i < len(arg.text); i++ {
			letter := arg.text[i]
			if found[letter] = (value{}); strings.IndexByte(valued, letter) < 0 {
				continue
			}
			if found[letter] = arg.with(arg.text[i+1:]); i == len(arg.text)-1 && len(args) > 0 {
				found[letter], args = args[0], args[1:]
			}
			break
		}
	}
	return found, args
}

// longFlags spells the leading long flags of a program as the short ones that they stand for.
func longFlags(args []value, short map[string]string) []value {
	args = slices.Clone(args)
	for i, arg := range args {
		name, given, _ := strings.Cut(arg.text, "=")
		if letter, ok := short[name]; ok {
			args[i].text = letter + given
		} else if strings.HasPrefix(name, "--") && name != "--" {
			args[i].text = "-r" // of no consequence here
		} else if !strings.HasPrefix(name, "-") && (i == 0 || !strings.HasPrefix(args[i-1].text, "-") || len(args[i-1].text) > 2 || programs.Parse(name, nil).Known) {
			break
		}
	}
	return args
}
