package filter

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// awkForm is the one form of program that is understood: an optional pattern, and a print of terms.
var awkForm = sync.OnceValue(func() *regexp.Regexp {
	const pattern = `(?:(?:\$(\d+)\s*~\s*)?(!?)/((?:[^/\\]|\\.)+)/|NF)?`
	return regexp.MustCompile(`^\s*` + pattern + `\s*(?:\{\s*print\b(.*?);?\s*\})?\s*$`)
})

var awkTerm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:"([^"\\]*)"|\$(\d+|NF)|length\(\$(\d+)\)|(,))\s*`)
})

func awk(o options) Filter {
	if len(o.Patterns) != 1 || !o.only("field-separator") {
		return nil
	}
	form := awkForm().FindStringSubmatch(o.Patterns[0].Text)
	if form == nil {
		return nil
	}
	subject, negated, pattern := form[1], form[2] != "", compile(form[3], true, false)
	var terms [][]string
	for rest := strings.TrimSpace(form[4]); rest != ""; {
		term := awkTerm().FindStringSubmatch(rest)
		if term == nil || len(terms) > maxSteps {
			return nil
		}
		terms, rest = append(terms, term), rest[len(term[0]):]
	}
	fieldsOf := awkSplitter(o.text("field-separator"))
	if pattern == nil || fieldsOf == nil {
		return nil
	}
	return byLine(func(line string, _ int) []string {
		record := awkRecord(append([]string{line}, fieldsOf(line)...))
		if pattern.MatchString(record.field(subject)) == negated {
			return nil
		}
		return []string{record.print(terms)}
	})
}

func awkSplitter(separator string) func(string) []string {
	if separator == "" || separator == " " {
		return strings.Fields
	}
	if len(separator) == 1 {
		separator = regexp.QuoteMeta(separator)
	}
	if expr := compile(separator, true, false); expr != nil {
		return func(line string) []string { return expr.Split(line, -1) }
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
