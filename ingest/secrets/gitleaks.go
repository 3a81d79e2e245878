package secrets

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
)

const (
	curlUserRule = "curl-auth-user"
	// assignmentPrefix starts each rule that wants a keyword in a name, and the secret in its value.
	assignmentPrefix = `[\w.-]{0,50}?`
)

// ruleSet is gitleaks' default configuration. Its own loader would compile all
// of the expressions at once, which takes longer than a cold start may.
type ruleSet struct {
	Rules     []*rule
	Allowlist allowlist

	curlUser *rule
	// keywords holds the rules' keywords by their first two bytes.
	keywords [1 << 12][]keyword
}

type rule struct {
	ID          string
	Regex       pattern
	Path        string
	Entropy     float64
	SecretGroup int
	Keywords    []string
	Allowlists  []allowlist
}

type allowlist struct {
	Condition   string
	RegexTarget string
	Regexes     []*pattern
	Stopwords   []string
}

type keyword struct {
	text string
	rule *rule
}

// pattern is a regular expression that is compiled when it is first used.
type pattern struct {
	source   string
	compiled func() *regexp.Regexp
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *pattern) UnmarshalText(source []byte) error {
	p.source = string(source)
	// The prefix only widens the match to the whole name, at fifty times the cost.
	p.compiled = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(p.source, assignmentPrefix, ""))
	})
	return nil
}

var gitleaks = sync.OnceValue(func() *ruleSet {
	set := new(ruleSet)
	if err := toml.Unmarshal([]byte(config.DefaultConfig), set); err != nil {
		panic("gitleaks' embedded rules: " + err.Error())
	}
	for _, r := range set.Rules {
		if r.ID == curlUserRule {
			set.curlUser = r
		}
		if !r.appliesToWords() {
			continue
		}
		for _, text := range r.Keywords {
			slot := &set.keywords[keywordSlot(text)]
			*slot = append(*slot, keyword{text, r})
		}
	}
	return set
})

// appliesToWords is false for rules that need a file's name, that find what is
// public by design, or whose match spans more than a name and a word.
func (r *rule) appliesToWords() bool {
	return r.Path == "" && !strings.HasSuffix(r.ID, "-id") && r.ID != "private-key" &&
		!containsAny(r.ID, "curl-", "-pub-", "-public-", "-browser-")
}

func (r *rule) needsName() bool { return strings.Contains(r.Regex.source, assignmentPrefix) }

func keywordSlot(text string) int {
	return int(toLower(text[0])&63)<<6 | int(toLower(text[1])&63)
}

// triggered yields the rule of each keyword in text, with the keyword's position.
func (set *ruleSet) triggered(text string) iter.Seq2[*rule, int] {
	return func(yield func(*rule, int) bool) {
		for i := 0; i+1 < len(text); i++ {
			for _, k := range set.keywords[keywordSlot(text[i:])] {
				end := i + len(k.text)
				// Two letters turn up inside every other word, but they are always a token's start.
				if end > len(text) || len(k.text) == 2 && i > 0 && letterChars[text[i-1]] {
					continue
				}
				if toLower(text[end-1]) == k.text[len(k.text)-1] && strings.EqualFold(text[i:end], k.text) && !yield(k.rule, i) {
					return
				}
			}
		}
	}
}

// matches yields the bounds in window of each secret that the rule finds and no allowlist excuses.
func (r *rule) matches(window string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for _, groups := range r.Regex.compiled().FindAllStringSubmatchIndex(window, -1) {
			start, end := r.secretIn(groups)
			secret := window[start:end]
			excuses := func(list allowlist) bool { return list.excuses(secret, window[:start]) }
			if entropy(secret) <= r.Entropy || excuses(gitleaks().Allowlist) || slices.ContainsFunc(r.Allowlists, excuses) {
				continue
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

// secretIn picks the group that the rule names, else the first that holds enough to be a secret, else the whole match.
func (r *rule) secretIn(groups []int) (start, end int) {
	for i := 2 * max(1, r.SecretGroup); i < len(groups); i += 2 {
		if groups[i+1]-groups[i] >= minSecretBytes {
			return groups[i], groups[i+1]
		}
	}
	return groups[0], groups[1]
}

// excuses reports whether the list covers a secret. The lists that look at more than the secret look for names, which come before it.
func (list allowlist) excuses(secret, before string) bool {
	if list.Condition == "AND" {
		return false // Such a list also needs a file's name.
	}
	target := secret
	if list.RegexTarget != "" {
		target = before
	}
	// One long random value in twenty holds a short word by chance.
	lower, shortest := strings.ToLower(secret), 0
	if len(secret) >= 20 && classChanges(secret)*3 >= len(secret) {
		shortest = 6
	}
	return slices.ContainsFunc(list.Stopwords, func(word string) bool { return len(word) >= shortest && strings.Contains(lower, word) }) ||
		slices.ContainsFunc(list.Regexes, func(p *pattern) bool { return p.compiled().MatchString(target) })
}
