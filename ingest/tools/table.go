package tools

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"
	"go.yaml.in/yaml/v3"
)

//go:embed table/*.yaml
var tableFiles embed.FS

// entry is one row of a table. The tables' own comments explain the keys.
type entry struct {
	Names, Agents    []string
	Verbs, Nouns, Of []string
	When             map[string][]string
	Needs            []role

	Do, Does       []string
	Fields         map[role][]string
	Git, Language  string
	Channel        string
	Posts, Fetches bool
}

// agentTable describes the agents' own tools, and the fields of all tools.
type agentTable struct {
	Fields            map[role][]string
	Spellings         map[string][]string
	Interpreters      map[string][]string
	CredentialHeaders []string `yaml:"credential_headers"`
	Verbs             map[string][]string
	Builtin, Unknown  []*entry
	byName            map[string][]*entry
}

// serverTable describes the tools of MCP servers.
type serverTable struct {
	Strict  []string
	Words   [][]string
	Servers []*entry
	verbs   map[string]bool
	// remembered goes by server and tool.
	remembered *lru.Cache[[2]string, []*entry]
}

var agents = sync.OnceValue(func() *agentTable {
	table := &agentTable{byName: map[string][]*entry{}}
	decode("fields", table)
	decode("agents", table)
	for _, e := range table.Builtin {
		for _, name := range e.Names {
			table.byName[name] = append(table.byName[name], e)
		}
	}
	return table
})

var servers = sync.OnceValue(func() *serverTable {
	table := &serverTable{verbs: map[string]bool{}}
	table.remembered, _ = lru.New[[2]string, []*entry](256) // Only a size below 1 fails.
	decode("servers", table)
	for _, e := range table.Servers {
		for _, verb := range e.Verbs {
			table.verbs[verb] = true
		}
	}
	return table
})

// decode panics on a fault, because the tables are part of the program.
func decode(name string, into any) {
	data, err := tableFiles.ReadFile("table/" + name + ".yaml")
	if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		err = decoder.Decode(into)
	}
	if err != nil {
		panic(fmt.Sprintf("table of tools, %s: %v", name, err))
	}
}

// builtin returns the entry for one of the agent's own tools, or nil.
func (t *agentTable) builtin(agent, tool string, input map[string]any) *entry {
	for _, e := range t.byName[tool] {
		if (e.Agents == nil || slices.Contains(e.Agents, agent)) && (arguments{e, input}).fit() {
			return e
		}
	}
	return nil
}

// find returns the entry for an MCP tool, or nil.
func (t *serverTable) find(server, tool string, input map[string]any) *entry {
	name := [2]string{server, tool}
	named, known := t.remembered.Get(name)
	if !known {
		named = t.named(server, tool)
		t.remembered.Add(name, named)
	}
	for _, e := range named {
		if args := (arguments{e, input}); args.fit() && (args.missing() == "" || e.Names != nil && shares(words(server), t.Strict)) {
			return e
		}
	}
	return nil
}

// named returns the entries that fit a tool's name, in the table's order.
func (t *serverTable) named(server, tool string) (found []*entry) {
	name, ofServer := words(tool), words(server)
	joined := "_" + strings.Join(name, "_")
	verb := ""
	if i := slices.IndexFunc(name, func(word string) bool { return t.verbs[word] }); i >= 0 {
		verb = name[i]
	}
	ends := func(last string) bool {
		rest, found := strings.CutSuffix(joined, last)
		return found && strings.HasSuffix(rest, "_")
	}
	for _, e := range t.Servers {
		if (e.Names == nil || slices.ContainsFunc(e.Names, ends)) &&
			(e.Verbs == nil || slices.Contains(e.Verbs, verb)) &&
			(e.Nouns == nil || holdsNoun(name, e.Nouns)) &&
			(e.Of == nil || shares(ofServer, e.Of) || shares(name, e.Of)) {
			found = append(found, e)
		}
	}
	return found
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.Contains(b, word) })
}

func holdsNoun(name, nouns []string) bool {
	return shares(name, nouns) || slices.ContainsFunc(name, func(word string) bool {
		return slices.Contains(nouns, strings.TrimSuffix(word, "s"))
	})
}

// words splits a name in snake, kebab or camel case into lower-case words.
func words(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		afterLower = unicode.IsLower(r)
		spaced.WriteRune(unicode.ToLower(r))
	}
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(spaced.String(), separates)
}
