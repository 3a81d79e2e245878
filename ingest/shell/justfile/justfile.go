// Package justfile finds the shell commands that just would run. It follows recipes, their parameters and
// dependencies, and variables that are plain strings. Any other expression is unknown.
package justfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"guard/ingest/text"
)

// maxBytes bounds what interpolation may add to the commands. Past it, values are unknown.
const maxBytes = 1 << 20

var grammar = sync.OnceValue(func() (g struct{ assignment, header, parameter, interpolation *regexp.Regexp }) {
	const quoted = `"[^"]*"|'[^']*'`
	g.assignment = regexp.MustCompile(`^(?:(export|alias)\s+)?([\w-]+)\s*:=\s*(.*?)\s*$`)
	g.header = regexp.MustCompile(`^@?([\w-]+)((?:` + quoted + `|[^:"'])*):([^=#][^#]*)?(?:#|$)`)
	g.parameter = regexp.MustCompile(`([*+]?)\$?([\w-]+)(?:=(` + quoted + `|\S+))?`)
	g.interpolation = regexp.MustCompile(`\{\{.*?\}\}`)
	return g
})

type recipe struct {
	parameters string
	needs      []string
	body       []string
	ran        bool
}

type justfile struct {
	unknown   string
	variables map[string]string
	aliases   map[string]string
	recipes   map[string]*recipe
	first     string
	commands  []string
	added     int
}

// Commands returns the command lines for just's operands: recipes, each followed by its arguments.
// The text unknown stands in for each value that cannot be worked out.
func Commands(source string, operands []string, unknown string) []string {
	j := &justfile{unknown: unknown, variables: map[string]string{}, aliases: map[string]string{}, recipes: map[string]*recipe{}}
	j.read(strings.ReplaceAll(text.Continued(source), "\\\n", ""))
	for ; len(operands) > 0 && strings.Contains(operands[0], "="); operands = operands[1:] {
		name, value, _ := strings.Cut(operands[0], "=")
		j.variables[name] = value
	}
	if len(operands) == 0 {
		operands = []string{j.first}
	}
	for len(operands) > 0 {
		operands = j.run(operands[0], operands[1:])
	}
	return j.commands
}

func (j *justfile) read(text string) {
	current := &recipe{}
	for line := range strings.SplitSeq(text, "\n") {
		if trimmed := strings.TrimLeft(line, " \t"); trimmed != line || line == "" {
			current.body = append(current.body, trimmed)
			continue
		}
		current = &recipe{}
		if m := grammar().assignment.FindStringSubmatch(line); m != nil && m[1] == "alias" {
			j.aliases[m[2]] = m[3]
		} else if m != nil {
			j.variables[m[2]] = j.evaluate(m[3], j.variables)
		} else if m := grammar().header.FindStringSubmatch(line); m != nil {
			current.parameters, current.needs = m[2], strings.Fields(m[3])
			j.recipes[m[1]], j.first = current, cmp.Or(j.first, m[1])
		}
	}
}

// evaluate returns the value of a string or a variable.
func (j *justfile) evaluate(expression string, variables map[string]string) string {
	if last := len(expression) - 1; last > 0 && strings.ContainsAny(expression[:1], `"'`) && strings.IndexByte(expression[1:], expression[0]) == last-1 {
		return expression[1:last]
	}
	if value, ok := variables[expression]; ok && j.added < maxBytes {
		j.added += len(value)
		return value
	}
	return j.unknown
}

// run adds a recipe's commands after those of its dependencies, and returns the arguments that it does not take.
func (j *justfile) run(name string, args []string) []string {
	r := j.recipes[cmp.Or(j.aliases[name], name)]
	if r == nil || r.ran {
		return args
	}
	r.ran = true
	for _, need := range r.needs {
		if name, hasArgs := strings.CutPrefix(need, "("); hasArgs {
			j.run(name, slices.Repeat([]string{j.unknown}, len(r.needs)-1))
		} else {
			j.run(name, nil)
		}
	}
	variables := maps.Clone(j.variables)
	for _, m := range grammar().parameter.FindAllStringSubmatch(r.parameters, -1) {
		switch rest, name, fallback := m[1], m[2], m[3]; {
		case rest != "" && (len(args) > 0 || fallback == ""):
			variables[name], args = strings.Join(args, " "), nil
		case len(args) > 0:
			variables[name], args = args[0], args[1:]
		default:
			variables[name] = j.evaluate(fallback, variables)
		}
	}
	for _, line := range r.lines() {
		j.commands = append(j.commands, grammar().interpolation.ReplaceAllStringFunc(line, func(braces string) string {
			return j.evaluate(strings.Trim(braces, "{} "), variables)
		}))
	}
	return args
}

// lines returns what each shell gets: one line, or the whole body after a shebang.
func (r *recipe) lines() (lines []string) {
	if len(r.body) > 0 && strings.HasPrefix(r.body[0], "#!") {
		if !strings.Contains(r.body[0], "sh") {
			return nil
		}
		return []string{strings.Join(r.body, "\n")}
	}
	for _, line := range r.body {
		if line != "" {
			lines = append(lines, strings.TrimLeft(line, "@-"))
		}
	}
	return lines
}
