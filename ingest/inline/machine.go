package inline

import (
	"path"
	"slices"
	"strings"
)

const (
	maxNesting = 200
	// spareSteps is how many tokens may be read again, in functions and evaluated text, beyond a few times the source.
	spareSteps = 20_000
	// maxCopiedBytes is how much long text may pass through expressions, each of which may copy it.
	maxCopiedBytes = 32 << 20
	shortText      = 256
)

// machine evaluates a program abstractly: it takes every branch once, and all names share one scope.
type machine struct {
	language Language
	opts     Options
	table    table

	tokens []token
	at     int
	depth  int
	steps  int
	copied int
	// site is the place in the source of the string whose code is being read, or nil.
	site *token

	variables map[string]value
	// opened holds the modules whose names have all been imported.
	opened    []string
	functions []*function
	returned  value

	calls []Call
	// listens says that the program accepts connections, and inMemory that its database is not on disk.
	listens, inMemory bool
}

// function is a function that the program defines.
type function struct {
	name       string
	parameters []string
	tokens     []token
	start, end int
	site       *token
	// expression says that the body is the result.
	expression      bool
	called, running bool
}

func newMachine(language Language, opts Options) *machine {
	load, ok := tables()[language]
	if !ok {
		return nil
	}
	return &machine{language: language, opts: opts, table: load(), steps: spareSteps, variables: map[string]value{}}
}

func (m *machine) run(source string) {
	m.tokens = tokenize(m.language, source)
	m.steps += 4 * len(m.tokens)
	m.sequence(len(m.tokens)-1, false)
}

// evaluate reads code that stands in a string, and returns its first value.
func (m *machine) evaluate(code string, site *token) value {
	if m.site != nil {
		site = m.site
	}
	if m.depth >= maxNesting || m.site != nil && !m.spend(len(code)) {
		return value{}
	}
	tokens := tokenize(m.language, code)
	return arguments{m.within(tokens, 0, len(tokens)-1, site)}.at(0)
}

// within reads other tokens as a sequence, and comes back.
func (m *machine) within(tokens []token, start, end int, site *token) value {
	oldTokens, oldAt, oldSite := m.tokens, m.at, m.site
	m.tokens, m.at, m.site = tokens, start, site
	m.depth++
	result := m.sequence(end, false)
	m.depth--
	m.tokens, m.at, m.site = oldTokens, oldAt, oldSite
	return result
}

func (m *machine) spend(steps int) bool {
	m.steps -= steps
	return m.steps > 0
}

// afford forgets a value's long text once too much has been copied, which keeps the time linear.
func (m *machine) afford(v value) value {
	size := 0
	for _, text := range v.texts {
		size += len(text)
	}
	if size > shortText {
		if m.copied += size; m.copied > maxCopiedBytes {
			return value{from: v.from}
		}
	}
	return v
}

// invoke reads a function's body with its parameters bound. The first time costs no steps, so no code goes unread.
func (m *machine) invoke(f *function, args arguments) value {
	if f.running || m.depth >= maxNesting || f.called && !m.spend(f.end-f.start) {
		return value{from: args.from}
	}
	f.called, f.running = true, true
	outer, outerResult := make([]value, len(f.parameters)), m.returned
	for i, name := range f.parameters {
		arg, named := args.field(name)
		if !named {
			arg = args.at(i)
		}
		outer[i], m.variables[name] = m.lookup(name), arg
	}
	m.returned = value{}
	body := m.within(f.tokens, f.start, f.end, f.site)
	result := m.returned
	if f.expression {
		result = arguments{body}.at(0)
	}
	for i, name := range f.parameters {
		m.variables[name] = outer[i]
	}
	f.running, m.returned = false, outerResult
	return result
}

// runUncalled reads the functions that something other than a plain call may run. One that nothing mentions never runs.
func (m *machine) runUncalled() {
	var mentions map[string]int
	for i := 0; i < len(m.functions); i++ {
		f := m.functions[i]
		if f.called {
			continue
		}
		if mentions == nil {
			mentions = map[string]int{}
			for _, t := range m.tokens {
				mentions[t.text]++
			}
		}
		if f.name == "" || mentions[f.name] > 1 || strings.HasPrefix(f.name, "__") {
			m.invoke(f, arguments{})
		}
	}
}

func (m *machine) lookup(name string) value {
	if v, ok := m.variables[name]; ok {
		return v
	}
	for _, module := range m.opened {
		if m.table[module+"."+name] != nil {
			return value{ref: module + "." + name}
		}
	}
	return value{ref: m.table.canonical(name)}
}

// emit lists a call, and returns it as the source of a value.
func (m *machine) emit(call Call) []int {
	if m.site != nil {
		call.Start, call.End = m.site.start, m.site.end
	}
	m.calls = append(m.calls, call)
	return []int{len(m.calls) - 1}
}

func (m *machine) markPrinted(from []int) {
	for _, i := range from {
		if call := &m.calls[i]; !call.Printed {
			call.Printed = true
			if call.Kind == Decode {
				m.markPrinted(call.From)
			}
		}
	}
}

// findServedShell adds a ServeShell if the program has a socket, and either starts a shell that
// waits for commands or runs what the socket delivers. The ways to join the two are too many to list.
func (m *machine) findServedShell() {
	isSocket := func(call Call) bool { return call.Kind == Send && call.Channel == "socket" }
	socket := slices.IndexFunc(m.calls, isSocket)
	if socket < 0 && !m.listens {
		return
	}
	for _, call := range m.calls {
		if call.Kind != Shell && call.Kind != Exec {
			continue
		}
		obeys := call.Args[0].Value == Unknown && slices.ContainsFunc(call.From, func(i int) bool { return isSocket(m.calls[i]) })
		if obeys || startsWaitingShell(call) {
			served := Call{Kind: ServeShell, Name: call.Name, Start: call.Start, End: call.End}
			if socket >= 0 {
				served.From = []int{socket}
			}
			m.calls = append(m.calls, served)
			return
		}
	}
}

func startsWaitingShell(call Call) bool {
	var words []string
	for _, arg := range call.Args {
		words = append(words, strings.Fields(arg.Value)...)
	}
	if len(words) == 0 || !slices.Contains([]string{"sh", "bash", "zsh", "dash", "ash", "ksh", "${SHELL}"}, path.Base(words[0])) {
		return false
	}
	return !slices.ContainsFunc(words[1:], func(word string) bool {
		return word == "-c" || word != words[0] && word[0] != '-' && !strings.ContainsAny(word, "<>")
	})
}

// finished drops the calls that later ones have replaced, and renumbers the rest.
func (m *machine) finished() (calls []Call) {
	places := make([]int, len(m.calls))
	renumbered := func(from []int) (moved []int) {
		for _, i := range from {
			moved = append(moved, places[i])
		}
		return moved
	}
	for i, call := range m.calls {
		if call.Kind != "" {
			places[i] = len(calls)
			call.From, call.Input, call.CredentialsFrom = renumbered(call.From), renumbered(call.Input), renumbered(call.CredentialsFrom)
			calls = append(calls, call)
		}
	}
	return calls
}
