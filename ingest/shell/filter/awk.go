package filter

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// awkGrammar holds the one form of program that is understood: a field separator, conditions joined by &&, and a print of terms.
type awkGrammar struct{ begin, condition, action, term, block *regexp.Regexp }

var awkForms = sync.OnceValue(func() awkGrammar {
	return awkGrammar{
		begin:     regexp.MustCompile(`^\s*BEGIN\s*\{\s*FS\s*=\s*"([^"\\]+)"\s*;?\s*\}`),
		condition: regexp.MustCompile(`^\s*(?:(?:\$(\d+)\s*~\s*)?(!?)/((?:[^/\\]|\\.)+)/|NF(?:\s*>\s*(\d+))?)\s*(&&)?`),
		action:    regexp.MustCompile(`^\s*(?:\{\s*print\b(.*?);?\s*\})?\s*$`),
		block:     regexp.MustCompile(`^\s*\{[^{}]*\}\s*$`),
		term:      regexp.MustCompile(`^\s*(?:"([^"\\]*)"|\$(\d+|NF)|length\(\$(\d+)\)|(,))\s*`),
	}
})

func awk(o options) Filter {
	if len(o.Patterns) != 1 || len(o.Patterns[0].Text) > maxPatternBytes || !o.only("field-separator") {
		return nil
	}
	program, separator := o.Patterns[0].Text, o.text("field-separator")
	if begin := awkForms().begin.FindStringSubmatch(program); begin != nil {
		program, separator = program[len(begin[0]):], begin[1]
	}
	conditions, program := awkConditions(program)
	terms, ok := awkTerms(program)
	fieldsOf := awkSplitter(separator)
	if fieldsOf == nil || !ok && (conditions == nil || !awkForms().block.MatchString(program)) {
		return nil
	}
	selected := byLine(func(line string, _ int) []string {
		record := awkRecord(append([]string{line}, fieldsOf(line)...))
		for _, holds := range conditions {
			if !holds(record) {
				return nil
			}
		}
		return []string{record.print(terms)}
	})
	if ok {
		return selected
	}
	// An action that is not understood prints nothing as long as no line sets it off.
	return func(input string) (string, bool) {
		output, whole := selected(input)
		return "", whole && output == ""
	}
}

// awkConditions reads the conditions that a program starts with, and returns the rest.
func awkConditions(program string) (conditions []func(awkRecord) bool, rest string) {
	for more := true; more; {
		form := awkForms().condition.FindStringSubmatch(program)
		if form == nil {
			break
		}
		subject, negated, pattern := form[1], form[2] != "", compile(form[3], true, false)
		fewest, _ := strconv.Atoi(form[4])
		if pattern == nil {
			break
		}
		conditions = append(conditions, func(r awkRecord) bool {
			if form[3] == "" {
				return len(r)-1 > fewest
			}
			return pattern.MatchString(r.field(subject)) != negated
		})
		program, more = program[len(form[0]):], form[5] != ""
	}
	return conditions, program
}

// awkTerms reads an action, which may be absent.
func awkTerms(text string) (terms [][]string, ok bool) {
	action := awkForms().action.FindStringSubmatch(text)
	if action == nil {
		return nil, false
	}
	for rest := strings.TrimSpace(action[1]); rest != ""; {
		term := awkForms().term.FindStringSubmatch(rest)
		if term == nil || len(terms) > maxSteps {
			return nil, false
		}
		terms, rest = append(terms, term), rest[len(term[0]):]
	}
	return terms, true
}

func awkSplitter(separator string) func(string) []string {
	if separator == "" || separator == " " {
		return strings.Fields
	}
	if len(separator) == 1 {
		separator = regexp.QuoteMeta(separator)
	}
	if expr := compile(separator, true, false); expr != nil {
		return func(line string) []string {
			if line == "" {
				return nil
			}
			return expr.Split(line, -1)
		}
	}
	return nil
}

// awkRecord is a line, and then its fields.
type awkRecord []string

func (r awkRecord) field(name string) string {
	n, _ := strconv.Atoi(name)
	if name == "NF" {
		n = len(r) - 1
	}
	if n >= len(r) {
		return ""
	}
	return r[n]
}

func (r awkRecord) print(terms [][]string) string {
	if terms == nil {
		return r[0]
	}
	var out strings.Builder
	for _, term := range terms {
		switch text, field, measured, comma := term[1], term[2], term[3], term[4]; {
		case field != "":
			out.WriteString(r.field(field))
		case measured != "":
			out.WriteString(strconv.Itoa(len(r.field(measured))))
		case comma != "":
			out.WriteString(" ")
		default:
			out.WriteString(text)
		}
	}
	return out.String()
}
