package shell

import (
	"path"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"guard/ingest/facts"
)

type matcher func(text string) bool

type patternKey struct {
	pattern  string
	foldCase bool
}

// longestPattern bounds what compiling a pattern can cost.
const longestPattern = 4096

func quotePattern(text string) string {
	const special = `*?[]\()|`
	if !strings.ContainsAny(text, special) {
		return text
	}
	var out strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(special, c) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func isWild(pat string) bool {
	for i := 0; i < len(pat); i++ {
		switch c := pat[i]; {
		case c == '\\':
			i++
		case c == '*' || c == '?' || c == '[' && strings.Contains(pat[i:], "]") || c == '(' && i > 0:
			return true
		}
	}
	return false
}

// compile turns a shell pattern into a regular expression that stands between before and after, or nil.
func (in *interp) compile(before, pat, after string, mode pattern.Mode) *regexp.Regexp {
	if len(pat) > longestPattern || !in.spend(stepBytes*len(pat)/8) {
		return nil
	}
	expr, err := pattern.Regexp(pat, mode|pattern.ExtendedOperators)
	if err != nil {
		return nil
	}
	compiled, _ := regexp.Compile("(?s)" + before + "(" + expr + ")" + after)
	return compiled
}

// matcher returns a test of whole texts against a shell pattern, or nil if the pattern is not understood.
func (in *interp) matcher(pat string, foldCase bool) matcher {
	if !foldCase && !strings.ContainsAny(pat, `[(\/`) {
		return func(text string) bool {
			matched, _ := path.Match(pat, strings.ReplaceAll(text, "/", itemEnd))
			return matched
		}
	}
	key := patternKey{pat, foldCase}
	match, cached := in.patterns[key]
	if cached {
		return match
	}
	mode := pattern.EntireString
	if foldCase {
		mode |= pattern.NoGlobCase
	}
	if inner, negated := strings.CutPrefix(pat, "!("); negated {
		if positive := in.matcher("@("+inner, foldCase); positive != nil {
			match = func(text string) bool { return !positive(text) }
		}
	} else if compiled := in.compile("", pat, "", mode); compiled != nil {
		match = compiled.MatchString
	}
	if in.patterns == nil {
		in.patterns = map[patternKey]matcher{}
	}
	in.patterns[key] = match
	return match
}

// glob appends the files that a pattern matches. Where it matches none, or the files cannot be
// seen, the field stays as it is, and so still tells the folder.
func (in *interp) glob(fields []value, field value, pat string) []value {
	if !isWild(pat) {
		return append(fields, field)
	}
	field.matched = true
	if _, visible := in.onDisk(field.text); !visible {
		return append(fields, field)
	}
	search := globSearch{in: in, entries: fullSearch, dots: in.option("dotglob")}
	search.walk("", strings.Split(search.withoutQualifier(pat), "/"))
	for _, match := range search.matches {
		fields = append(fields, field.with(match))
	}
	if search.incomplete {
		folder, _ := path.Split(field.text[:strings.IndexAny(field.text, "*?[(")])
		return append(fields, field.with(folder+in.unknown(field.text[len(folder):], nil).text))
	}
	if search.matches == nil {
		return append(fields, field)
	}
	return fields
}

type globSearch struct {
	in         *interp
	matches    []string
	entries    int
	dots       bool
	incomplete bool
}

// withoutQualifier drops a zsh qualifier such as (N) or (.), which leaves a pattern that matches no less.
func (s *globSearch) withoutQualifier(pat string) string {
	open := strings.LastIndexByte(pat, '(')
	if open <= 0 || strings.Trim(pat[open+1:], "ND./@") != ")" || pat[open-1] == '!' {
		return pat
	}
	s.dots = s.dots || strings.Contains(pat[open:], "D")
	return pat[:open]
}

// walk matches the remaining components below prefix, which is empty or ends in a slash.
func (s *globSearch) walk(prefix string, components []string) {
	component, last := components[0], len(components) == 1
	switch {
	case s.incomplete:
	case !isWild(component) && !last:
		s.walk(prefix+unescape(component, "")+"/", components[1:])
	case !isWild(component):
		if s.in.exists(prefix + unescape(component, "")) {
			s.found(prefix + unescape(component, ""))
		}
	case component == "**" && !last:
		s.walk(prefix, components[1:])
		for _, entry := range s.list(prefix, "*") {
			if entry.Dir && !entry.Link {
				s.walk(prefix+entry.Name+"/", components)
			}
		}
	default:
		for _, entry := range s.list(prefix, component) {
			if last {
				s.found(prefix + entry.Name)
			} else if entry.Dir {
				s.walk(prefix+entry.Name+"/", components[1:])
			}
		}
	}
}

func (s *globSearch) found(match string) {
	if len(s.matches) == maxWords {
		s.incomplete = true
	} else if match != "" {
		s.matches = append(s.matches, match)
	}
}

// list returns the entries of a folder that match one component.
func (s *globSearch) list(folder, component string) (matches []facts.Entry) {
	match := s.in.matcher(component, s.in.option("nocaseglob"))
	if s.entries <= 0 || match == nil {
		s.incomplete = true
		return nil
	}
	entries := s.in.readDir(folder + ".")
	s.entries -= len(entries)
	for _, entry := range entries {
		hidden := strings.HasPrefix(entry.Name, ".") && !s.dots && !strings.HasPrefix(component, ".")
		if !hidden && match(entry.Name) {
			matches = append(matches, entry)
		}
	}
	return matches
}
