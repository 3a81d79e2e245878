package engine

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"guard/ingest/secrets"
	"guard/ingest/text"
)

const (
	// minMasked keeps a value such as "1" from blotting out half a command.
	minMasked = 4
	// longName is the length from which a field's name, or one line of a key, is taken for a possible secret.
	longName = 16
)

// pathOrHost matches a word that has a slash or an inner dot.
var pathOrHost = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\w-]*(?:/|\.\w)[\w./-]*`) })

// mask replaces secrets with as many stars, so that spans stay true.
type mask struct {
	// A weak password is a plain word, such as the project's name. It is masked in no path
	// and no host: that would give it away, and a result could no longer find its call's files.
	strong, weak stars
}

func (m *mask) add(value string) {
	switch {
	case len(value) < minMasked:
	case secrets.Commonplace(value):
		m.weak.add(value)
	default:
		// A host is recorded in lower case, and a key of several lines may turn up line by line.
		m.strong.add(value)
		if lower := strings.ToLower(value); lower != value {
			m.add(lower)
		}
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); len(line) >= longName && !strings.HasPrefix(line, "-----") {
				m.strong.add(line)
			}
		}
	}
}

func (m *mask) addAll(found []secrets.Secret) {
	for _, secret := range found {
		m.add(secret.Value)
	}
}

func (m *mask) apply(plain string) string {
	plain = m.strong.apply(plain)
	masked := m.weak.apply(plain)
	if masked == plain {
		return plain
	}
	restored := []byte(masked)
	for _, word := range pathOrHost().FindAllStringIndex(plain, -1) {
		copy(restored[word[0]:], plain[word[0]:word[1]])
	}
	return string(restored)
}

// line is the start of a text, masked and on one line.
func (m *mask) line(plain string) string { return text.Line(m.apply(plain), maxStoredLine) }

// stars replaces each of some values, the longest first.
type stars struct {
	values   map[string]bool
	replacer *strings.Replacer
}

func (s *stars) add(value string) {
	if !s.values[value] {
		s.values, s.replacer = setIn(s.values, value, true), nil
	}
}

func (s *stars) apply(plain string) string {
	if len(s.values) == 0 {
		return plain
	}
	if s.replacer == nil {
		var pairs []string
		for _, value := range slices.SortedFunc(maps.Keys(s.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, value, strings.Repeat("*", len(value)))
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s.replacer.Replace(plain)
}
