package filter

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxSteps bounds the commands of a script and the items of a list, and maxPatternBytes a regular expression.
const (
	maxSteps        = 64
	maxPatternBytes = 1024
)

// compile reads a basic or an extended regular expression, or returns nil.
func compile(pattern string, extended, foldCase bool) *regexp.Regexp {
	if len(pattern) > maxPatternBytes || strings.Contains(strings.ToLower(pattern), `\d`) {
		return nil // the programs disagree on \d
	}
	if !extended {
		pattern = fromBasic(pattern)
	}
	if pattern = strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`).Replace(pattern); foldCase {
		pattern = "(?i)" + pattern
	}
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil
	}
	compiled.Longest()
	return compiled
}

// fromBasic turns around the operators that a basic regular expression spells with a backslash.
func fromBasic(pattern string) string {
	const turned = "(){}|+?"
	var out strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			if i++; strings.IndexByte(turned, pattern[i]) < 0 {
				out.WriteByte(c)
			}
			out.WriteByte(pattern[i])
		case strings.IndexByte(turned, c) >= 0:
			out.WriteString(`\` + string(c))
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

const grepFlags = `regexp ignore-case invert-match word-regexp line-regexp only-matching line-number no-line-number no-filename
	no-messages recursive extended-regexp fixed-strings basic-regexp perl-regexp max-count after-context before-context context
	text include exclude exclude-dir glob hidden unrestricted color line-buffered smart-case I`

func grep(program string, o options) Filter {
	expr := grepPattern(program, o)
	if expr == nil || !o.only(grepFlags) {
		return nil
	}
	before, after := max(o.number("before-context"), o.number("context")), max(o.number("after-context"), o.number("context"))
	return byLines(func(lines []string) (out []string) {
		matches, next := 0, 0
		for at, line := range lines {
			if expr.MatchString(line) == o.has("invert-match") || o.has("max-count") && matches == o.number("max-count") {
				continue
			}
			matches++
			for next = max(next, at-before); next <= at+min(after, len(lines)-1-at); next++ {
				prefix, parts := "", lines[next:next+1]
				if o.has("line-number") {
					prefix = strconv.Itoa(next+1) + ":"
				}
				if o.has("only-matching") {
					parts = slices.DeleteFunc(expr.FindAllString(lines[next], -1), func(part string) bool { return part == "" })
				}
				for _, part := range parts {
					out = append(out, prefix+part)
				}
			}
		}
		return out
	})
}

func grepPattern(program string, o options) *regexp.Regexp {
	basic := strings.HasSuffix(program, "grep") && program != "egrep" && !o.has("extended-regexp") && !o.has("perl-regexp")
	var alternatives []string
	for _, pattern := range o.Patterns {
		for line := range strings.SplitSeq(pattern.Text, "\n") {
			if o.has("fixed-strings") || program == "fgrep" {
				line = regexp.QuoteMeta(line)
			} else if basic {
				line = fromBasic(line)
			}
			alternatives = append(alternatives, "(?:"+line+")")
		}
	}
	pattern := "(?:" + strings.Join(alternatives, "|") + ")"
	if o.has("line-regexp") {
		pattern = "^" + pattern + "$"
	} else if o.has("word-regexp") {
		pattern = `\b` + pattern + `\b`
	}
	smart := (o.has("smart-case") || program == "ag") && pattern == strings.ToLower(pattern)
	return compile(pattern, true, o.has("ignore-case") || smart)
}
