package places

import (
	_ "embed"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed paths.yaml
var pathsTable []byte

// pathTries holds the patterns by where they start, so that a match costs a look-up or two for each name in a path.
var pathTries = sync.OnceValue(func() (t struct{ root, home, anywhere *trie }) {
	t.root, t.home, t.anywhere = &trie{}, &trie{}, &trie{}
	for name, patterns := range mustLoad[map[string][]string](pathsTable) {
		kind := Kinds(1) << slices.Index(kindNames[:], name)
		for _, pattern := range patterns {
			pattern, except := strings.CutPrefix(pattern, "!")
			given := marks{add: kind}
			if except {
				given = marks{remove: kind}
			}
			start := t.anywhere
			if rest, ok := strings.CutPrefix(pattern, "/"); ok {
				start, pattern = t.root, rest
			} else if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
				start, pattern = t.home, rest
			}
			for _, plain := range expandBraces(pattern) {
				start.insert(plain, given)
			}
		}
	}
	return t
})

// Path returns the kinds of a clean path. It starts with "/", with "~" for a home, with "./" for the project,
// or else is the known tail of a path whose start is unknown.
func Path(name string) Kinds {
	var room [8]*trie
	found, _ := walk(name, room[:0])
	return (found.add &^ found.remove).settled()
}

// Below returns the relative paths that would have one of the kinds if they existed in a folder,
// and that depend on the folder's name for it: "settings.json" for ".claude".
func Below(folder string, kinds Kinds) []string {
	_, reached := walk(folder, nil)
	var names []string
	for _, t := range reached {
		names = t.gather("", kinds, names)
	}
	return names
}

// walk returns what the patterns say of a path, and the patterns' nodes at which it ends.
func walk(name string, reached []*trie) (marks, []*trie) {
	tries := pathTries()
	name = strings.ToLower(name)
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		reached, name = append(reached, tries.home), name[1:]
	case strings.HasPrefix(name, "/"):
		// On macOS, /etc, /var and /tmp lie in /private.
		if strings.HasPrefix(name, "/private/") {
			name = name[len("/private"):]
		}
		reached = append(reached, tries.root)
	}
	var found marks
	for part := range strings.SplitSeq(name, "/") {
		if part == "" {
			continue
		}
		reached = append(reached, tries.anywhere)
		before := len(reached)
		for _, t := range reached[:before] {
			reached = t.step(part, reached)
		}
		reached = append(reached[:0], reached[before:]...)
		for _, t := range reached {
			found.join(t.folder)
		}
	}
	for _, t := range reached {
		found.join(t.exact)
	}
	return found, reached
}

type marks struct{ add, remove Kinds }

func (m *marks) join(other marks) {
	m.add |= other.add
	m.remove |= other.remove
}

const anyEnd = '/'

// trie is one name in a tree of patterns.
type trie struct {
	// name keeps the table's letter case, and glob is its lower case.
	name, glob string
	// The glob's plain start and end rule most names out at once.
	prefix, suffix string
	plain          map[string]*trie
	// wild holds the globs by the byte that a name must end in, and under anyEnd those that end in a wildcard.
	wild          map[byte][]*trie
	exact, folder marks
}

func (t *trie) insert(pattern string, given marks) {
	pattern, folder := strings.CutSuffix(pattern, "/")
	for name := range strings.SplitSeq(pattern, "/") {
		t = t.child(name)
	}
	if folder {
		t.folder.join(given)
	} else {
		t.exact.join(given)
	}
}

func (t *trie) child(name string) *trie {
	glob := strings.ToLower(name)
	first := strings.IndexAny(glob, "*?[")
	if first < 0 {
		if t.plain == nil {
			t.plain = map[string]*trie{}
		}
		if t.plain[glob] == nil {
			t.plain[glob] = &trie{name: name}
		}
		return t.plain[glob]
	}
	child, end := &trie{glob: glob, prefix: glob[:first], suffix: glob[strings.LastIndexAny(glob, "*?]")+1:]}, byte(anyEnd)
	if child.suffix != "" {
		end = glob[len(glob)-1]
	}
	if i := slices.IndexFunc(t.wild[end], func(w *trie) bool { return w.glob == glob }); i >= 0 {
		return t.wild[end][i]
	}
	if t.wild == nil {
		t.wild = map[byte][]*trie{}
	}
	t.wild[end] = append(t.wild[end], child)
	return child
}

func (t *trie) step(name string, reached []*trie) []*trie {
	if child := t.plain[name]; child != nil {
		reached = append(reached, child)
	}
	for _, end := range [...]byte{name[len(name)-1], anyEnd} {
		for _, w := range t.wild[end] {
			if !strings.HasPrefix(name, w.prefix) || !strings.HasSuffix(name, w.suffix) {
				continue
			}
			if ok, _ := path.Match(w.glob, name); ok {
				reached = append(reached, w)
			}
		}
	}
	return reached
}

func (t *trie) gather(at string, kinds Kinds, names []string) []string {
	for _, key := range slices.Sorted(maps.Keys(t.plain)) {
		child := t.plain[key]
		name := path.Join(at, child.name)
		if kinds.Any(child.exact.add | child.folder.add) {
			names = append(names, name)
		}
		names = child.gather(name, kinds, names)
	}
	return names
}

// expandBraces spells out each {a,b} of a pattern. Braces do not nest.
func expandBraces(pattern string) []string {
	before, rest, ok := strings.Cut(pattern, "{")
	if !ok {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var plain []string
	for _, tail := range expandBraces(after) {
		for choice := range strings.SplitSeq(choices, ",") {
			plain = append(plain, before+choice+tail)
		}
	}
	return plain
}
