package packages

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"guard/ingest"
)

// The libraries for each ecosystem's versions compile their expressions at start-up, which
// every hook would pay for. One lenient reading is enough to tell which version gets installed.
var syntax = sync.OnceValue(func() (s struct{ version, label, clause, span *regexp.Regexp }) {
	s.version = regexp.MustCompile(`^v?(\d+(?:\.\d+)*)([\w.-]*?)(?:\+[\w.-]+)?$`)
	s.label = regexp.MustCompile(`\d+|[a-zA-Z]+`)
	s.clause = regexp.MustCompile(`([<>=!~^]*)\s*([^\s,<>=!~^]+)`)
	s.span = regexp.MustCompile(`(\S+)\s+-\s+(\S+)`)
	return s
})

// version is the numbers of a release, and the labels after them.
type version struct {
	numbers []int
	labels  []string
}

func parseVersion(text string) (v version, ok bool) {
	groups := syntax().version.FindStringSubmatch(text)
	if groups == nil {
		return v, false
	}
	for digits := range strings.SplitSeq(groups[1], ".") {
		number, _ := strconv.Atoi(digits) // One that is too large is the largest.
		v.numbers = append(v.numbers, number)
	}
	v.labels = syntax().label.FindAllString(strings.ToLower(groups[2]), -1)
	return v, true
}

func (v version) number(i int) int {
	if i < len(v.numbers) {
		return v.numbers[i]
	}
	return 0
}

// stage is negative before the release with the same numbers, and positive after it.
func (v version) stage() int {
	switch {
	case len(v.labels) == 0:
		return 0
	case v.labels[0] == "post":
		return 1
	case v.labels[0] == "dev":
		return -2
	}
	return -1
}

// compareNumbers compares the first count numbers.
func (v version) compareNumbers(other version, count int) int {
	for i := range count {
		if order := cmp.Compare(v.number(i), other.number(i)); order != 0 {
			return order
		}
	}
	return 0
}

func (v version) compare(other version) int {
	return cmp.Or(v.compareNumbers(other, max(len(v.numbers), len(other.numbers))), cmp.Compare(v.stage(), other.stage()),
		slices.CompareFunc(v.labels, other.labels, func(a, b string) int {
			if a[0] <= '9' && b[0] <= '9' {
				return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
			}
			return cmp.Compare(a, b)
		}))
}

func compareVersions(a, b string) int {
	x, xOK := parseVersion(a)
	y, yOK := parseVersion(b)
	if !xOK || !yOK {
		return cmp.Compare(a, b)
	}
	return x.compare(y)
}

// exactVersion returns the one version that a request can mean, or "".
func exactVersion(d ingest.Dependency) string {
	text := strings.TrimLeft(d.Version, "= ")
	v, ok := parseVersion(text)
	partial := len(v.numbers) < 3 && d.Ecosystem != pypi && d.Ecosystem != gems
	if !ok || partial || slices.Contains(v.labels, "x") {
		return ""
	}
	if d.Ecosystem == npm {
		return strings.TrimPrefix(text, "v")
	}
	return text
}

// satisfies reports whether a version lies in a range as npm, pip, Cargo or RubyGems spell it.
// A version before a release fits only a range that names one.
func satisfies(ecosystem, text, ranges string) bool {
	v, ok := parseVersion(text)
	if !ok {
		return false
	}
	for alternative := range strings.SplitSeq(syntax().span.ReplaceAllString(ranges, ">=$1 <=$2"), "||") {
		fits, early := true, v.stage() < 0
		for _, clause := range syntax().clause.FindAllStringSubmatch(alternative, -1) {
			spelled, _, wild := strings.Cut(strings.NewReplacer(".x", ".*", ".X", ".*").Replace(clause[2]), "*")
			bound, ok := parseVersion(strings.TrimSuffix(spelled, "."))
			// Where a version has three numbers, one with fewer stands for all that start so.
			prefix := wild || len(bound.numbers) < 3 && ecosystem != pypi && ecosystem != gems
			fits = fits && (spelled == "" || clause[2] == "latest" || ok && v.meets(clause[1], bound, prefix))
			early = early && bound.stage() >= 0
		}
		if fits && !early {
			return true
		}
	}
	return false
}

func (v version) meets(operator string, bound version, prefix bool) bool {
	order, length := v.compare(bound), len(bound.numbers)
	if prefix {
		order = v.compareNumbers(bound, length)
	}
	shares := func(count int) bool { return order >= 0 && v.compareNumbers(bound, count) == 0 }
	switch operator {
	case "^":
		return shares(cmp.Or(slices.IndexFunc(bound.numbers, func(n int) bool { return n != 0 })+1, length))
	case "~":
		return shares(min(2, length))
	case "~>", "~=":
		return shares(max(1, length-1))
	case "!=":
		return order != 0
	}
	return order == 0 && (operator == "" || strings.Contains(operator, "=")) ||
		order < 0 && strings.Contains(operator, "<") || order > 0 && strings.Contains(operator, ">")
}
