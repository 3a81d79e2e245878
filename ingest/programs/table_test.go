package programs

import (
	"strings"
	"testing"
)

func TestEveryEntryLoads(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range sources() {
		if _, err := decodeEntry(s.text); err != nil {
			t.Error(err)
		}
		for _, name := range s.names {
			if seen[name] || name != strings.ToLower(name) {
				t.Errorf("%s must be in lower case and have one entry", name)
			}
			seen[name] = true
		}
	}
}

func TestMistakesInAnEntry(t *testing.T) {
	for text, want := range map[string]string{
		"x: {flag: a}":                               "field flag not found",
		"x: {commands: {y: {use: []}}}":              "field use not found",
		"x: {uses: [{read: $1, recursiv: true}]}":    "field recursiv not found",
		"x: {uses: [{read: $1, write: $2}]}":         "not found",
		"x: {uses: [{if: --a}]}":                     "names its kind",
		"x: {uses: [read: $0]}":                      "names no operand",
		"x: {dry: $1 ~ (}":                           "missing closing )",
		"x: {grammar: posix}":                        "no grammar",
		"x: {flags: 'a,,b'}":                         "malformed",
		"x: {stdin: away}":                           "none of the flows",
		"x: {like: nothing}":                         "no program",
		"x: {uses: [{install: CPAN, packages: $@}]}": "no ecosystem",
		"x: {commands: {y: }}":                       "is empty",
		"x:":                                         "is empty",
	} {
		if _, err := decodeEntry(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}
