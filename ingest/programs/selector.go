package programs

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// selector picks values from an invocation: those of each choice, in order.
type selector []choice

// choice is "A or B": the values of the first pick that has any.
type choice []pick

// pick is some terms, perhaps narrowed by "~ pattern" or "!~ pattern".
type pick struct {
	terms   []term
	pattern *regexp.Regexp
	exclude bool
}

// term is one word of a selector.
type term struct {
	kind termKind
	// text is a literal, or a flag's name.
	text string
	// first and last are positions among the operands. They count from 1, or back from -1.
	first, last int
}

type termKind uint8

const (
	literalTerm termKind = iota
	flagTerm
	operandsTerm
	afterDashesTerm
	commandTerm
	argsTerm
)

// condition holds if all of its clauses do. An absent one does not hold.
type condition []clause

// clause holds if its choice finds anything, a flag without a value included.
type clause struct {
	choice
	negated bool
}

// pattern is a regular expression in the table.
type pattern struct{ *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile(string(text))
	return err
}

func (s *selector) UnmarshalYAML(node *yaml.Node) error {
	texts := []string{node.Value}
	if node.Kind != yaml.ScalarNode {
		if err := node.Decode(&texts); err != nil {
			return err
		}
	}
	*s = make(selector, len(texts))
	for i, text := range texts {
		var err error
		if (*s)[i], err = parseChoice(text); err != nil {
			return err
		}
	}
	return nil
}

func (w *condition) UnmarshalText(text []byte) error {
	*w = nil
	if string(text) == "false" {
		return nil
	}
	for part := range strings.SplitSeq(string(text), " and ") {
		part, negated := strings.CutPrefix(part, "not ")
		parsed, err := parseChoice(part)
		if err != nil {
			return err
		}
		*w = append(*w, clause{parsed, negated})
	}
	return nil
}

func parseChoice(text string) (choice, error) {
	var picks choice
	for part := range strings.SplitSeq(text, " or ") {
		p, err := parsePick(part)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", text, err)
		}
		picks = append(picks, p)
	}
	return picks, nil
}

func parsePick(text string) (p pick, err error) {
	words, expression, narrowed := strings.Cut(text, "~ ")
	if narrowed {
		words, p.exclude = strings.CutSuffix(words, "!")
		// A long pattern may be folded over lines after a bar.
		if p.pattern, err = regexp.Compile(strings.ReplaceAll(expression, "| ", "|")); err != nil {
			return p, err
		}
	}
	for word := range strings.FieldsSeq(words) {
		t, err := parseTerm(word)
		if err != nil {
			return p, err
		}
		p.terms = append(p.terms, t)
	}
	return p, nil
}

func parseTerm(word string) (term, error) {
	switch {
	case word == "$@":
		return term{kind: operandsTerm, first: 1, last: -1}, nil
	case word == "$--":
		return term{kind: afterDashesTerm}, nil
	case word == "$command":
		return term{kind: commandTerm}, nil
	case word == "$args":
		return term{kind: argsTerm}, nil
	case strings.HasPrefix(word, "--"):
		return term{kind: flagTerm, text: word[2:]}, nil
	case !strings.HasPrefix(word, "$"):
		return term{kind: literalTerm, text: word}, nil
	}
	from, to, ranged := strings.Cut(word[1:], "..")
	if !ranged {
		to = from
	} else if to == "" {
		to = "-1"
	}
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if first == 0 || last == 0 {
		return term{}, fmt.Errorf("%s names no operand", word)
	}
	return term{kind: operandsTerm, first: first, last: last}, nil
}

// values returns what the selector picks. Flags without a value give none.
func (s selector) values(c *call) []Value {
	var found []Value
	for _, ch := range s {
		before := len(found)
		for _, p := range ch {
			p.each(c, func(v Value, bare bool) bool {
				if !bare {
					found = append(found, v)
				}
				return true
			})
			if len(found) > before {
				break
			}
		}
	}
	return found
}

// value returns the last of the values, as a repeated flag's last one wins.
func (s selector) value(c *call) Value {
	if found := s.values(c); len(found) > 0 {
		return found[len(found)-1]
	}
	return Value{}
}

func (w condition) holds(c *call) bool {
	for _, cl := range w {
		finds := slices.ContainsFunc(cl.choice, func(p pick) bool {
			return !p.each(c, func(Value, bool) bool { return false })
		})
		if finds == cl.negated {
			return false
		}
	}
	return len(w) > 0
}

// each visits the pick's values until visit returns false, and reports whether it got to the end.
func (p pick) each(c *call, visit func(v Value, bare bool) bool) bool {
	narrowed := func(v Value, bare bool) bool {
		v, ok := p.narrow(v)
		return !ok || visit(v, bare)
	}
	for _, t := range p.terms {
		if !t.each(c, narrowed) {
			return false
		}
	}
	return true
}

// narrow applies the pattern. Where a group of it matches, only that group's text is left.
func (p pick) narrow(v Value) (Value, bool) {
	if p.pattern == nil {
		return v, true
	}
	if p.exclude || p.pattern.NumSubexp() == 0 {
		return v, p.pattern.MatchString(v.Text) != p.exclude
	}
	match := p.pattern.FindStringSubmatchIndex(v.Text)
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return v.cut(match[i], match[i+1]), true
		}
	}
	return v, match != nil
}

func (t term) each(c *call, visit func(v Value, bare bool) bool) bool {
	switch t.kind {
	case literalTerm:
		return visit(fromTable(t.text), false)
	case commandTerm:
		return c.Command == "" || visit(fromTable(c.Command), false)
	case flagTerm:
		for _, o := range c.Options {
			if o.Name == t.text && c.Flags[o.Name] != nil && !visit(o.Value, !o.Value.Given()) {
				return false
			}
		}
	case argsTerm:
		for i := range c.args {
			if !visit(c.arg(i), false) {
				return false
			}
		}
	case operandsTerm, afterDashesTerm:
		for _, v := range t.operands(c) {
			if !visit(v, false) {
				return false
			}
		}
	}
	return true
}

func (t term) operands(c *call) []Value {
	if t.kind == afterDashesTerm {
		if c.Dashes < 0 {
			return nil
		}
		return c.Operands[c.Dashes:]
	}
	count := len(c.Operands)
	position := func(n int) int {
		if n < 0 {
			return count + 1 + n
		}
		return n
	}
	first, last := max(position(t.first), 1), min(position(t.last), count)
	if first > last {
		return nil
	}
	return c.Operands[first-1 : last]
}
