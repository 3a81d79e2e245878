package justfile_test

import (
	"slices"
	"strings"
	"testing"

	"guard/ingest/shell/justfile"
)

const recipes = `set shell := ["bash", "-c"]
out := "dist"
sha := ` + "`git rev-parse HEAD`" + `
alias c := clean

# Builds all.
build: clean # first
    @tsc \
--pretty

[private]
clean:
    -rm -rf {{out}} {{ sha }}

drop name="a:b" *more:
    rm {{name}} {{more}}

script: (drop "x")
    #!/usr/bin/env bash
    cd src
    ls

report:
    #!/usr/bin/env python3
    print(1)
`

func TestCommands(t *testing.T) {
	for operands, want := range map[string][]string{
		"":              {"rm -rf dist ?", "tsc --pretty"},
		"c":             {"rm -rf dist ?"},
		"out=lib clean": {"rm -rf lib ?"},
		"clean drop":    {"rm -rf dist ?", "rm a:b "},
		"drop x y z":    {"rm x y z"},
		"script":        {"rm ? ", "#!/usr/bin/env bash\ncd src\nls\n"},
		"report":        nil,
		"missing":       nil,
	} {
		if got := justfile.Commands(recipes, strings.Fields(operands), "?"); !slices.Equal(got, want) {
			t.Errorf("just %s runs %q, want %q", operands, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	f.Add(recipes, "drop x")
	f.Fuzz(func(_ *testing.T, text, operands string) { justfile.Commands(text, strings.Fields(operands), "?") })
}
