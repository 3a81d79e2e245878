package makefile

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// unknown is a shell parameter that nothing sets.
const unknown = "${unknown}"

// expand replaces the references in text.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") || !m.enter(len(text)) {
		return text
	}
	defer m.leave()
	var out strings.Builder
	for m.work <= maxWork {
		before, rest, found := strings.Cut(text, "$")
		out.WriteString(before)
		if !found || rest == "" {
			break
		}
		reference, length := rest[:1], 1
		if closer := strings.IndexByte("({", rest[0]); closer >= 0 {
			end := indexOutside(rest[1:], ")}"[closer:closer+1])
			if end < 0 {
				break
			}
			reference, length = rest[1:end+1], end+2
		}
		expanded := m.reference(reference)
		m.work += len(expanded)
		out.WriteString(expanded)
		text = rest[length:]
	}
	return out.String()
}

func (m *makefile) reference(text string) string {
	if text == "$" {
		return text
	}
	if at := indexOutside(text, " \t"); at >= 0 {
		return m.function(text[:at], text[at+1:])
	}
	name, substitution, _ := strings.Cut(m.expand(text), ":")
	if from, to, ok := strings.Cut(substitution, "="); ok {
		if !strings.Contains(from, "%") {
			from, to = "%"+from, "%"+to
		}
		return substitute(from, to, m.variable(name))
	}
	return m.variable(name)
}

func (m *makefile) variable(name string) string {
	text, ok := m.Arguments[name]
	if !ok {
		text, ok = m.variables[name]
	}
	if ok && !slices.Contains(m.expanding, name) {
		m.expanding = append(m.expanding, name)
		defer func() { m.expanding = m.expanding[:len(m.expanding)-1] }()
		return m.expand(text)
	}
	if text, ok := m.Getenv(name); ok {
		return text
	}
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') }) {
		return unknown
	}
	return "${" + name + "}"
}

// splitArguments splits at the commas outside brackets, into at most n parts.
func splitArguments(text string, n int) (args []string) {
	for at := indexOutside(text, ","); at >= 0 && len(args) < n-1; at = indexOutside(text, ",") {
		args, text = append(args, text[:at]), text[at+1:]
	}
	return append(args, text)
}

func (m *makefile) function(name, text string) string {
	switch name {
	case "shell":
		return "$( " + m.expand(text) + " )"
	case "info", "warning", "error", "eval":
		return ""
	case "wildcard", "strip", "sort":
		return strings.TrimSpace(m.expand(text)) // a shell matches the pattern just as well
	case "call":
		return m.call(splitArguments(text, len(text)+1))
	case "foreach":
		return m.foreach(splitArguments(text, 3))
	}
	args := append(splitArguments(text, 3), "", "")
	for i, arg := range args {
		args[i] = m.expand(arg)
	}
	if name == "if" {
		return choose(args[0], args[1], args[2])
	}
	if m.work += len(args[0]) * len(args[1]); strings.Contains(strings.Join(args, ""), "$") || len(args[1])*len(args[2]) > maxWork || m.work > maxWork {
		return unknown
	}
	return m.textFunction(name, args)
}

// choose is $(if). Where the condition is unknown both arms count, as commands or as words.
func choose(condition, then, otherwise string) string {
	switch {
	case strings.Contains(condition, "$"):
		return then + " " + otherwise
	case strings.TrimSpace(condition) != "":
		return then
	}
	return otherwise
}

func (m *makefile) textFunction(name string, args []string) string {
	switch name {
	case "subst":
		return strings.ReplaceAll(args[2], args[0], args[1])
	case "patsubst":
		return substitute(args[0], args[1], args[2])
	case "addprefix":
		return substitute("%", args[0]+"%", args[1])
	case "addsuffix":
		return substitute("%", "%"+args[0], args[1])
	case "notdir":
		return eachWord(args[0], path.Base)
	case "dir":
		return eachWord(args[0], func(word string) string { return path.Dir(word) + "/" })
	case "abspath", "realpath":
		return eachWord(args[0], func(word string) string {
			if path.IsAbs(word) {
				return word
			}
			return path.Join(m.Dir, word)
		})
	}
	return unknown
}

func (m *makefile) call(args []string) string {
	for i, arg := range args {
		args[i] = strings.ReplaceAll(m.expand(arg), "$", "$$")
	}
	for i, arg := range args[1:] {
		name := strconv.Itoa(i + 1)
		defer func(old string) { m.variables[name] = old }(m.variables[name])
		m.variables[name] = arg
	}
	return m.variable(strings.TrimSpace(args[0]))
}

func (m *makefile) foreach(args []string) string {
	if len(args) < 3 {
		return unknown
	}
	words := m.expand(args[1])
	if strings.Contains(words, "$") {
		words = unknown
	}
	return eachWord(words, func(word string) string {
		if m.work += len(args[2]); m.work > maxWork {
			return ""
		}
		m.variables[strings.TrimSpace(args[0])] = strings.ReplaceAll(word, "$", "$$")
		return m.expand(args[2])
	})
}

func substitute(from, to, words string) string {
	if len(to)*len(words) > maxWork {
		return unknown
	}
	return eachWord(words, func(word string) string {
		if stem, ok := matchStem(from, word); ok {
			return strings.Replace(to, "%", stem, 1)
		}
		return word
	})
}

func eachWord(text string, change func(string) string) string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = change(word)
	}
	return strings.Join(words, " ")
}
