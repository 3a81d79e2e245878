package makefile

import (
	"slices"
	"strings"
)

// reader is the state of reading one file.
type reader struct {
	*makefile
	// open holds the rules that the next recipe line belongs to.
	open       []*rule
	conditions []condition
}

// condition is an open conditional.
type condition struct {
	// skipping says that this arm certainly does not count, and taken that an arm so far certainly did.
	skipping, taken bool
}

func (m *makefile) read(text string) {
	if !m.enter(len(text)) {
		return
	}
	defer m.leave()
	r := reader{makefile: m}
	for lines := logicalLines(text); len(lines) > 0; lines = lines[1:] {
		recipe, isRecipe := strings.CutPrefix(lines[0], "\t")
		line := strings.TrimSpace(withoutComment(strings.ReplaceAll(lines[0], "\\\n", " ")))
		switch word, rest, _ := strings.Cut(line, " "); {
		case isRecipe && r.open != nil:
			r.addRecipe(recipe)
		case r.conditional(word, strings.TrimSpace(rest)):
		case word == "define":
			end := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "endef" })
			if end < 0 {
				return
			}
			if !r.skipping() {
				m.variables[strings.Trim(rest, " :=")] = strings.Join(lines[1:end], "\n")
			}
			lines = lines[end:]
		case line != "" && !r.skipping():
			r.statement(word, rest, line)
		}
	}
}

// logicalLines splits text at the line breaks that no backslash escapes.
func logicalLines(text string) (lines []string) {
	start := 0
	for at := range len(text) {
		if text[at] == '\n' && (at == 0 || text[at-1] != '\\') {
			lines, start = append(lines, text[start:at]), at+1
		}
	}
	return append(lines, text[start:])
}

func withoutComment(line string) string {
	if at := indexOutside(line, "#"); at >= 0 && (at == 0 || line[at-1] != '\\') {
		return line[:at]
	}
	return line
}

// indexOutside finds the first of some characters that stands outside brackets, or returns -1.
func indexOutside(text, chars string) int {
	depth := 0
	for at := range len(text) {
		switch c := text[at]; {
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return at
		case c == '(' || c == '{':
			depth++
		case (c == ')' || c == '}') && depth > 0:
			depth--
		}
	}
	return -1
}

func (r *reader) skipping() bool {
	r.work += len(r.conditions)
	return r.work > maxWork || slices.ContainsFunc(r.conditions, func(c condition) bool { return c.skipping })
}

func (r *reader) addRecipe(line string) {
	if !r.skipping() {
		for _, open := range r.open {
			r.work += len(line)
			open.recipe = append(open.recipe, line)
		}
	}
}

// conditional reads a line that opens, turns or closes a conditional, and reports whether it is one.
func (r *reader) conditional(word, rest string) bool {
	last := len(r.conditions) - 1
	switch {
	case word == "ifeq" || word == "ifneq" || word == "ifdef" || word == "ifndef":
		holds, known := r.test(word, rest)
		r.conditions = append(r.conditions, condition{skipping: known && !holds, taken: known && holds})
	case word == "else" && last >= 0:
		word, rest, _ = strings.Cut(rest, " ")
		holds, known := r.test(word, rest)
		taken := r.conditions[last].taken
		r.conditions[last] = condition{skipping: taken || known && !holds, taken: taken || known && holds}
	case word == "endif" && last >= 0:
		r.conditions = r.conditions[:last]
	default:
		return false
	}
	return true
}

func (r *reader) test(word, rest string) (holds, known bool) {
	switch word {
	case "":
		return true, true
	case "ifdef", "ifndef":
		text := r.expand("$(" + rest + ")")
		return (text != "") == (word == "ifdef"), !strings.Contains(text, "$")
	}
	sides := splitArguments(strings.TrimSuffix(strings.TrimPrefix(rest, "("), ")"), 2)
	if len(sides) != 2 {
		return false, false
	}
	left, right := strings.TrimSpace(r.expand(sides[0])), strings.TrimSpace(r.expand(sides[1]))
	return (left == right) == (word == "ifeq"), !strings.Contains(left+right, "$")
}

func (r *reader) statement(word, rest, line string) {
	r.open = nil
	switch word {
	case "include", "-include", "sinclude":
		for name := range strings.FieldsSeq(r.expand(rest)) {
			if text, ok := r.ReadFile(name); ok {
				r.read(text)
			}
		}
		return
	case "export", "override":
		line = rest
	}
	switch at := indexOutside(line, ":="); {
	case at < 0:
		r.runNow(r.expand(line))
	case strings.HasPrefix(strings.TrimLeft(line[at:], ":"), "="):
		r.assign(line)
	default:
		r.rule(line[:at], strings.TrimLeft(line[at:], ":"))
	}
}

// runNow notes the commands that make runs to expand text while it reads the file.
func (r *reader) runNow(expanded string) {
	if start, end := strings.Index(expanded, "$("), strings.LastIndex(expanded, ")"); 0 <= start && start < end {
		r.commands = append(r.commands, ": "+expanded[start:end+1])
	}
}

func (r *reader) assign(line string) {
	left, text, _ := strings.Cut(line, "=")
	name, text := strings.TrimSpace(r.expand(strings.TrimRight(left, ":?+!"))), strings.TrimSpace(text)
	old, set := r.variables[name]
	switch {
	case strings.HasSuffix(left, "?"):
		if _, inherited := r.Getenv(name); set || inherited {
			return
		}
	case strings.HasSuffix(left, "+"):
		text = strings.TrimSpace(old + " " + text)
	case strings.HasSuffix(left, "!"):
		text = "$(shell " + text + ")"
		fallthrough
	case strings.HasSuffix(left, ":"):
		text = r.expand(text)
		r.runNow(text)
		text = strings.ReplaceAll(text, "$", "$$")
	}
	r.work += len(text)
	r.variables[name] = text
}

func (r *reader) rule(targets, rest string) {
	prerequisites, recipe, hasRecipe := strings.Cut(rest, ";")
	if indexOutside(prerequisites, "=") >= 0 {
		r.assign(strings.TrimPrefix(strings.TrimSpace(rest), "export ")) // a target's own variable
		return
	}
	names := strings.Fields(strings.ReplaceAll(r.expand(prerequisites), "|", " "))
	r.open = []*rule{}
	for target := range strings.FieldsSeq(r.expand(targets)) {
		if r.rules[target] == nil {
			r.rules[target] = &rule{}
			if strings.Contains(target, "%") {
				r.patterns = append(r.patterns, target)
			} else if r.first == "" && !strings.HasPrefix(target, ".") {
				r.first = target
			}
		}
		if r.work += len(prerequisites); r.work > maxWork {
			return
		}
		r.oneShell = r.oneShell || target == ".ONESHELL"
		r.rules[target].prerequisites = append(r.rules[target].prerequisites, names...)
		r.open = append(r.open, r.rules[target])
	}
	if hasRecipe {
		r.addRecipe(recipe)
	}
}
