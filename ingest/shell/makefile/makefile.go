// Package makefile works out the shell commands that make would run.
//
// It assumes that every target is out of date. What make would learn by running a command stays
// in the result as a command substitution, and a variable of the environment as a parameter, for a
// shell's interpreter to go on with. Where a conditional cannot be decided, both its arms count.
package makefile

import (
	"errors"
	"slices"
	"strings"

	"guard/ingest"

	"guard/ingest/text"
)

// Options is what make could learn from its surroundings.
type Options struct {
	// Dir is the working directory.
	Dir string
	// Arguments are the variables given on the command line.
	Arguments map[string]string
	// Getenv returns a variable of the environment where it is known.
	Getenv func(name string) (string, bool)
	// ReadFile returns the text of an included file.
	ReadFile func(path string) (string, bool)
}

// ErrTooLarge says that variables, includes or prerequisites multiply past all bounds.
var ErrTooLarge = errors.New("the Makefile expands past the limit of what can be followed")

const maxWork = 16 << 20

type rule struct {
	prerequisites []string
	recipe        []string
}

type makefile struct {
	Options
	variables map[string]string
	rules     map[string]*rule
	patterns  []string
	first     string
	oneShell  bool
	commands  []string
	made      map[string]bool
	// expanding holds the variables that are being expanded, and work counts the bytes handled.
	expanding   []string
	depth, work int
}

// Commands returns the command lines that making the targets would run, in order. No target means the default one.
func Commands(source string, targets []string, opts Options) ([]string, error) {
	m := &makefile{Options: opts, rules: map[string]*rule{}, made: map[string]bool{}, variables: map[string]string{
		"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "c++", "CURDIR": opts.Dir, "PWD": opts.Dir, "MAKECMDGOALS": strings.Join(targets, " "),
	}}
	m.read(text.Continued(source))
	if goal := m.variables[".DEFAULT_GOAL"]; len(targets) == 0 && goal != "" {
		targets = strings.Fields(m.expand(goal))
	} else if len(targets) == 0 {
		targets = []string{m.first}
	}
	for _, target := range targets {
		m.make(target)
	}
	if m.work > maxWork {
		return nil, ErrTooLarge
	}
	return m.commands, nil
}

// enter counts a level of nesting and some work, and reports whether to go on. Only then must leave follow.
func (m *makefile) enter(bytes int) bool {
	const stepBytes = 64
	if m.work += bytes + stepBytes; m.depth >= ingest.MaxNesting {
		m.work = maxWork + 1
	}
	if m.work <= maxWork {
		m.depth++
	}
	return m.work <= maxWork
}

func (m *makefile) leave() { m.depth-- }

func (m *makefile) make(target string) {
	if m.made[target] || !m.enter(0) {
		return
	}
	defer m.leave()
	m.made[target] = true
	r, stem := m.ruleFor(target)
	for _, prerequisite := range r.prerequisites {
		m.make(prerequisite)
	}
	m.variables["@"], m.variables["*"], m.variables["^"] = target, stem, strings.Join(r.prerequisites, " ")
	m.variables["<"], _, _ = strings.Cut(m.variables["^"], " ")
	var lines []string
	for _, line := range r.recipe {
		// A variable of several lines makes several commands, each with its own prefixes.
		for part := range strings.SplitSeq(m.expand(strings.ReplaceAll(line, "\\\n", " ")), "\n") {
			lines = append(lines, withoutPrefixes(part))
		}
	}
	if m.oneShell {
		lines = []string{strings.Join(lines, "\n")}
	}
	m.commands = append(m.commands, lines...)
}

// withoutPrefixes drops the marks before a command, also where an unset variable such as $(Q) may hold them.
func withoutPrefixes(line string) string {
	line = strings.TrimLeft(line, "@+- \t")
	if name, rest, ok := strings.Cut(line, "}"); ok && strings.HasPrefix(name, "${") && rest != "" && 'a' <= rest[0] && rest[0] <= 'z' {
		return rest
	}
	return line
}

// ruleFor returns a target's rule, with the recipe of the first pattern that fits if it has none of its own.
func (m *makefile) ruleFor(target string) (r rule, stem string) {
	if own := m.rules[target]; own != nil {
		r = *own
	}
	for _, pattern := range m.patterns {
		m.work += len(pattern)
		// A pattern that fits everything would go on to fit its own prerequisites.
		if stem, ok := matchStem(pattern, target); ok && r.recipe == nil && (pattern != "%" || m.depth == 1) {
			r.recipe = m.rules[pattern].recipe
			for _, prerequisite := range m.rules[pattern].prerequisites {
				r.prerequisites = append(slices.Clip(r.prerequisites), strings.Replace(prerequisite, "%", stem, 1))
			}
			return r, stem
		}
	}
	return r, ""
}

func matchStem(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, hasPrefix := strings.CutPrefix(word, prefix)
	stem, hasSuffix := strings.CutSuffix(rest, suffix)
	return stem, hasPrefix && hasSuffix
}
