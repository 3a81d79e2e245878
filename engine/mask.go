package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"guard/ingest/text"
)

// minMasked keeps a value such as "1" from blotting out half a command.
const minMasked = 4

// mask replaces secrets with as many stars, so that spans stay true.
type mask struct {
	values   map[string]bool
	replacer *strings.Replacer
}

func (m *mask) add(value string) {
	if len(value) < minMasked || m.values[value] {
		return
	}
	if m.values == nil {
		m.values = map[string]bool{}
	}
	// A host is recorded in lower case, and a key of several lines may turn up line by line.
	m.values[value], m.values[strings.ToLower(value)], m.replacer = true, true, nil
	if strings.Contains(value, "\n") {
		for line := range strings.Lines(value) {
			if line = strings.TrimSpace(line); len(line) >= 4*minMasked && !strings.HasPrefix(line, "-----") {
				m.values[line] = true
			}
		}
	}
}

func (m *mask) apply(plain string) string {
	if len(m.values) == 0 {
		return plain
	}
	if m.replacer == nil {
		var pairs []string
		for _, value := range slices.SortedFunc(maps.Keys(m.values), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pairs = append(pairs, value, strings.Repeat("*", len(value)))
		}
		m.replacer = strings.NewReplacer(pairs...)
	}
	return m.replacer.Replace(plain)
}

// tree returns a copy of a decoded JSON value with its strings masked and clipped, but for the fields to spare.
func (m *mask) tree(value any, limit int, spare func(field string) bool) any {
	switch value := value.(type) {
	case string:
		return text.Clip(m.apply(value), limit)
	case []any:
		copied := make([]any, len(value))
		for i, element := range value {
			copied[i] = m.tree(element, limit, spare)
		}
		return copied
	case map[string]any:
		copied := make(map[string]any, len(value))
		for field, element := range value {
			if spare == nil || !spare(field) {
				element = m.tree(element, limit, spare)
			}
			// Short names are Guard's own, and a password such as "host" must not rename them.
			if len(field) >= 4*minMasked {
				field = m.apply(field)
			}
			copied[field] = element
		}
		return copied
	}
	return value
}

// sameUnderMask reports whether stored could be what masking and clipping left of plain.
func sameUnderMask(stored, plain string) bool {
	stored, clipped := strings.CutSuffix(stored, "…")
	if !clipped && len(stored) != len(plain) || len(stored) > len(plain) {
		return false
	}
	for i := range len(stored) {
		if stored[i] != plain[i] && stored[i] != '*' {
			return false
		}
	}
	return true
}

// line is the start of a text, masked and on one line.
func (m *mask) line(plain string) string { return text.Line(m.apply(plain), maxStoredLine) }
