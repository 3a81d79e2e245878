package filter_test

import (
	"os/exec"
	"strings"
	"testing"

	"guard/ingest/programs"
	"guard/ingest/shell/filter"
)

const input = "# settings\nPORT=3000\nAPI_KEY=ab12=cd\n\nNAME=\"a b\"\nPORT=3000\n"

// understood holds argument lists, with "¦" between arguments.
var understood = []string{
	"head¦-2", "head¦-c¦14", "tail¦-n¦+3", "tail¦-1", "cat¦-n", "sort¦-u", "sort¦-r", "uniq",
	"cut¦-d=¦-f1", "cut¦-d¦=¦-f2-¦-s", "cut¦-c1-3,6", `tr¦-d¦"\n`, "tr¦[:upper:]¦[:lower:]", "tr¦a-c¦x",
	"grep¦PORT", "grep¦-v¦^#", "grep¦-in¦key", `grep¦PORT\|NAME`, "grep¦-E¦^(PORT|NAME)=", "grep¦-o¦^[A-Z_]*", "grep¦-w¦-e¦KEY¦-e¦b",
	"grep¦-F¦.", "grep¦-x¦PORT=3000¦-m1", "grep¦-A1¦KEY", "grep¦-B1¦NAME",
	"sed¦s/=.*/=***/", `sed¦-n¦s/^\([A-Z]*\)=.*/<\1&>/p`, "sed¦-E¦s|[0-9]+|$|g", "sed¦/^#/d;/^$/d", "sed¦-n¦2,3p", "sed¦-n¦5,$p", "sed¦/KEY/!d", "sed¦-e¦/KEY/s/=.*//¦-e¦1d",
	"awk¦-F=¦{print $1}", "awk¦{ print $2, $NF }", `awk¦-F=¦!/^#/ && NF {print $1 "=" length($2)}`, `awk¦BEGIN{FS="="} $1 ~ /PORT/`, "awk¦-F=¦NF>2",
	`awk¦/^HOST=/ { sub(/a/, ""); print }`,
}

func filterFor(line string) filter.Filter {
	argv := strings.Split(line, "¦")
	return filter.For(argv[0], programs.Parse(argv[0], argv[1:]))
}

func TestAgreesWithThePrograms(t *testing.T) {
	for _, line := range understood {
		argv := strings.Split(line, "¦")
		actual := exec.Command(argv[0], argv[1:]...)
		actual.Stdin, actual.Env = strings.NewReader(input), []string{"LC_ALL=C"}
		want, err := actual.Output()
		if err != nil && argv[0] != "grep" { // grep fails where nothing matches
			t.Fatalf("%s: %v", line, err)
		}
		if f := filterFor(line); f == nil {
			t.Errorf("%s is not understood", line)
		} else if got, ok := f(input); !ok || got != string(want) {
			t.Errorf("%s gives %q, %v, want %q", line, got, ok, want)
		}
	}
}

func TestDecodersAndJSON(t *testing.T) {
	const document = `{"b": {"id": "x"}, "a": 1}`
	for _, c := range []struct{ line, input, want string }{
		{"base64¦-d", "aGVs\nbG8=\n", "hello"},
		{"xxd¦-r¦-p", "68 69\n", "hi"},
		{"rev", "ab\n", "ba\n"},
		{"jq¦-r¦.b.id", document, "x\n"},
		{"jq¦-r¦keys[]", document, "a\nb\n"},
		{"jq¦-c¦.b | keys", document, "[\"id\"]\n"},
	} {
		if got, ok := filterFor(c.line)(c.input); !ok || got != c.want {
			t.Errorf("%s gives %q, %v, want %q", c.line, got, ok, c.want)
		}
	}
}

func TestOtherFormsHaveNoFilter(t *testing.T) {
	for _, line := range []string{
		"grep¦-f¦patterns", "grep¦-z¦x", `grep¦-P¦=\K.*`, "sed¦N;s/a/b/", "sed¦s/a/b/2", "sed¦/a/,/b/p", "sed¦-f¦script",
		"awk¦{print $1; print $2}", "awk¦{print $1} END {print $2}", "awk¦1", "cut¦-f¦x", "tr¦-c¦a¦b", "base64", "jq¦.[]", "head¦-c¦1k",
	} {
		if filterFor(line) != nil {
			t.Errorf("%s has a filter", line)
		}
	}
}

func FuzzFor(f *testing.F) {
	for _, line := range understood {
		f.Add(line, input)
	}
	f.Fuzz(func(t *testing.T, line, input string) {
		if f := filterFor(line); f != nil {
			first, _ := f(input)
			if second, _ := f(input); first != second {
				t.Errorf("gives %q, and then %q", first, second)
			}
		}
	})
}
