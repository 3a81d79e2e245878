package find_test

import (
	"path"
	"strings"
	"testing"

	"guard/ingest/shell/find"
)

var tree = []find.File{
	{Path: ".", Dir: true}, {Path: "./a.go", Depth: 1}, {Path: "./link", Depth: 1, Link: true}, {Path: "./lib", Depth: 1, Dir: true}, {Path: "./lib/b.c", Depth: 2},
}

// Each example has the files that its last action applies to, with "!" after those that the search stays out of.
var examples = []struct {
	args, want, name string
	takesAll         bool
}{
	{". -depth -delete", ". ./a.go ./link ./lib ./lib/b.c", "", true},
	{"-L . -type f", "./a.go ./lib/b.c", "", false},
	{". -mindepth 2 -delete", "./lib/b.c", "", false},
	{". -name *.go -mtime +1 -exec rm {} +", "./a.go", "*.go", false},
	{". -name *.go -o -name *.c -delete", "./lib/b.c", "*.c", false},
	{". ( -name *.go -o -type l ) -delete", "./a.go ./link", "", false},
	{". ! -type d -not -name a* -print", "./link ./lib/b.c", "", false},
	{". -name lib -prune -print", "./lib!", "lib", false},
	{". -name lib -size +1 -prune -print", "./lib", "lib", false},
	{". -name lib -exec test {} ; -o -name lib -print", "./lib", "lib", false},
}

func match(pattern, text string, _ bool) (matched, known bool) {
	matched, err := path.Match(pattern, text)
	return matched, err == nil
}

func applied(expr *find.Expression, action *find.Action) string {
	var paths []string
	for _, file := range tree {
		if applies, prunes := expr.Apply(action, file, match); applies && prunes {
			paths = append(paths, file.Path+"!")
		} else if applies {
			paths = append(paths, file.Path)
		}
	}
	return strings.Join(paths, " ")
}

func TestExpressions(t *testing.T) {
	for _, e := range examples {
		expr := find.Parse(strings.Fields(e.args))
		action := expr.Actions[len(expr.Actions)-1]
		if got := applied(expr, action); got != e.want || expr.Name(action) != e.name || expr.TakesAll(action) != e.takesAll {
			t.Errorf("%s: applies to %q, named %q, takes all %v", e.args, got, expr.Name(action), expr.TakesAll(action))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, e := range examples {
		f.Add(e.args)
	}
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Fields(line)
		expr := find.Parse(args)
		for _, action := range expr.Actions {
			applied(expr, action)
			if action.Start > action.End || action.End > len(args) {
				t.Errorf("%s has the arguments %d to %d of %d", action.Name, action.Start, action.End, len(args))
			}
		}
	})
}
