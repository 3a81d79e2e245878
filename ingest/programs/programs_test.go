package programs

import (
	goflag "flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

var update = goflag.Bool("update", false, "rewrite what the examples expect, for review in the diff")

// example is a line "$ command" in testdata, with the indented lines below it.
type example struct {
	command, want string
	argv          []string
}

func exampleFiles(tb testing.TB) []string {
	tb.Helper()
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		tb.Fatalf("no examples: %v", err)
	}
	return files
}

// unknown is how the interpreter spells what it cannot expand. An example writes it $X.
const unknown = "\U00100000"

func readExamples(tb testing.TB, files ...string) []example {
	tb.Helper()
	var examples []example
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for _, block := range strings.Split("\n"+string(text), "\n$ ")[1:] {
			command, want, _ := strings.Cut(block, "\n")
			argv, err := shell.Fields(command, func(name string) string {
				if name == "X" {
					return unknown
				}
				return ""
			})
			if err != nil {
				tb.Fatalf("%s: %v", command, err)
			}
			examples = append(examples, example{command, strings.TrimRight(want, "\n"), argv})
		}
	}
	return examples
}

func TestExamples(t *testing.T) {
	for _, file := range exampleFiles(t) {
		var rewritten strings.Builder
		for _, e := range readExamples(t, file) {
			got := describe(Parse(e.argv[0], e.argv[1:]), strings.Contains(e.command, "# parsed"))
			fmt.Fprintf(&rewritten, "$ %s\n%s\n", e.command, got)
			if got != e.want && !*update {
				t.Errorf("%s: %s\ngot:\n%s\nwant:\n%s", file, e.command, got, e.want)
			}
		}
		if *update {
			if err := os.WriteFile(file, []byte(rewritten.String()), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestEveryEntryHasAnExample(t *testing.T) {
	covered := map[*entry]bool{}
	for _, e := range readExamples(t, exampleFiles(t)...) {
		covered[lookup(e.argv[0])] = true
	}
	for _, s := range sources() {
		if !covered[lookup(s.names[0])] {
			t.Errorf("%s has no example in testdata", s.names[0])
		}
	}
}

func TestActs(t *testing.T) {
	for _, tc := range []struct{ language, script, want string }{
		{"redis", "SELECT 1\nflushdb\n", "destroys_infra"},
		{"redis", "GET flushdb\n", ""},
		{"mongo", "db.orders.drop()", "resets_database"},
		{"mongo", "db.orders.find()", ""},
		{"python", "flushall", ""},
	} {
		if got := strings.Join(Acts(tc.language, tc.script), " "); got != tc.want {
			t.Errorf("%s %q does %q, want %q", tc.language, tc.script, got, tc.want)
		}
	}
}

// describe prints what an invocation does, and with parsed also how its arguments were read.
func describe(inv *Invocation, parsed bool) string {
	var lines []string
	if parsed {
		words := []string{fmt.Sprintf("command=%q", inv.Command)}
		for _, name := range slices.Sorted(maps.Keys(inv.Flags)) {
			words = append(words, strings.TrimSuffix(fmt.Sprintf("--%s=%v", name, inv.Flags[name]), "=true"))
		}
		words = append(words, "operands="+show(reflect.ValueOf(inv.Operands)))
		if inv.Dashes >= 0 {
			words = append(words, fmt.Sprintf("dashes=%d", inv.Dashes))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if len(inv.Does) > 0 {
		lines = append(lines, "does "+strings.Join(inv.Does, " "))
	}
	if inv.Filter != "" {
		lines = append(lines, "filter "+inv.Filter+" "+show(reflect.ValueOf(inv.Patterns)))
	}
	if len(inv.Excludes) > 0 {
		lines = append(lines, "excludes "+show(reflect.ValueOf(inv.Excludes)))
	}
	for _, use := range inv.Uses {
		v := reflect.ValueOf(use).Elem()
		lines = append(lines, strings.TrimSpace(v.Type().Name()+" "+showFields(v)))
	}
	if inv.Stdin != Output {
		lines = append(lines, "stdin "+inv.Stdin.String())
	}
	if len(lines) == 0 {
		lines = []string{"nothing"}
	}
	return "  " + strings.ReplaceAll(strings.Join(lines, "\n  "), unknown, "$X")
}

func show(v reflect.Value) string {
	switch x := v.Interface().(type) {
	case Value:
		if x.Text == "" || strings.Contains(x.Text, " ") {
			return "'" + x.Text + "'"
		}
		return x.Text
	case Source:
		return [...]string{Literal: "literal", File: "file", Stdin: "stdin"}[x]
	case *regexp.Regexp:
		return "pattern"
	case Part:
		return "{" + showFields(v) + "}"
	}
	if v.Kind() != reflect.Slice {
		return fmt.Sprint(v.Interface())
	}
	var items []string
	for _, item := range v.Seq2() {
		items = append(items, show(item))
	}
	return "[" + strings.Join(items, " ") + "]"
}

func showFields(v reflect.Value) string {
	var fields []string
	for field, value := range v.Fields() {
		switch name := strings.ToLower(field.Name); {
		case value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0:
		case value.Kind() == reflect.Bool:
			fields = append(fields, name)
		case field.Index[0] == 0:
			fields = append(fields, show(value))
		default:
			fields = append(fields, name+"="+show(value))
		}
	}
	return strings.Join(fields, " ")
}

// FuzzParse checks that no arguments cause a panic, and that every value points at its own text.
func FuzzParse(f *testing.F) {
	for _, e := range readExamples(f, exampleFiles(f)...) {
		f.Add(e.argv[0], strings.Join(e.argv[1:], "\x00"))
	}
	f.Fuzz(func(t *testing.T, program, joined string) {
		args := strings.Split(joined, "\x00")
		eachValue(reflect.ValueOf(Parse(program, args)), func(v Value) {
			if v.Arg == FromTable || v == (Value{}) {
				return
			}
			spelled := args[v.Arg][v.Start:v.End]
			if !strings.Contains(v.Text, spelled) && v.Text != strings.ToLower(spelled) {
				t.Errorf("%s %q: the value %q points at %q", program, args, v.Text, spelled)
			}
		})
	})
}

func eachValue(v reflect.Value, visit func(Value)) {
	switch {
	case v.Type() == reflect.TypeFor[*regexp.Regexp]():
	case v.Type() == reflect.TypeFor[Value]():
		visit(v.Interface().(Value))
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		eachValue(v.Elem(), visit)
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			eachValue(item, visit)
		}
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			eachValue(field, visit)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, command := range []string{
		"git status", "git push -u origin main", "grep -rn x src", "head -20", "npm test", "rm -rf dist",
		"curl -fsSL -o a.sh https://example.com/a.sh", "gh pr view 7 --json title", "aws ec2 describe-instances",
	} {
		argv := strings.Fields(command)
		b.Run(command, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Parse(argv[0], argv[1:])
			}
		})
	}
}

func BenchmarkManyOperands(b *testing.B) {
	for _, count := range []int{1_000, 100_000} {
		args := slices.Repeat([]string{"-f", "file"}, count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				Parse("rm", args)
			}
		})
	}
}

// BenchmarkColdStart is what the first call pays: the index, and one of the largest entries.
func BenchmarkColdStart(b *testing.B) {
	for b.Loop() {
		for _, s := range sources() {
			if s.names[0] == "git" {
				must(decodeEntry(s.text))
			}
		}
	}
}
