// Package facts adds what is known of the machine to the effects of a call.
//
// A [Scene] is one call's view of the disk. The caller hands it each effect in the order in
// which it would happen, filled in with the intent: Span, Run, Machine, From, Shown and what
// the call spells out. The scene gives the effect its id, adds the facts, and remembers the
// change, so that later effects of the call see it. Nothing on the disk is changed.
//
// A Path that is handed in is absolute, or "" if it is unknown; Spelled then still tells its
// kind, as in "$DIR/.env". Do not clean it: "link/" and "link/.." differ from "link" and ".".
// A path on another Machine may be relative or start with "~".
//
// A scene serves one goroutine. Any number of scenes may be in use at once.
package facts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
	"guard/ingest/git"
	"guard/ingest/manifests"
	"guard/ingest/places"
	"guard/ingest/secrets"
)

// Env is what a [Scene] is told about the conversation.
type Env struct {
	// Cwd is the agent's working directory, and Home the user's home. Both are absolute.
	Cwd, Home string
	// GuardHome is Guard's state folder.
	GuardHome string
	// GuardPrograms are the paths of Guard's binaries.
	GuardPrograms []string
	// Made says whether the agent created exactly this path earlier in the conversation. It may be nil.
	Made func(path string) bool
}

// Scene is one call's view of the machine, with the call's earlier effects laid over it.
type Scene struct {
	env     Env
	effects ingest.Effects
	// all holds the effects in the order of their ids.
	all []ingest.Any
	// numbered counts the ids that have been given, to dropped effects too.
	numbered int

	overlay node
	bearing *bearings
	// These hold what the disk and [Env.Made] have answered, which no effect changes.
	probes     map[string]probe
	listings   map[string][]child
	texts      map[string]string
	madeBefore map[string]bool
	userConfig *git.Config
	// copies are the files and folders that the call has copied, by their place on the disk.
	copies map[string]string
	// doubts take back what hides a loss, once the code that may not run has ended.
	doubts []func()
	// maybe counts the nested calls of Maybe.
	maybe int

	// readings holds what each read found, by its id.
	readings  map[string]view
	secrets   []secrets.Secret
	loaded    map[string][]secrets.Secret
	variables map[string]*ingest.Set
	repos     map[string]*repo
	// visited counts the entries that searches have looked at.
	visited int
}

// NewScene starts the view of one call. It touches nothing until an effect needs it.
func NewScene(env Env) *Scene { return &Scene{env: env} }

// Effects returns the effects so far.
func (s *Scene) Effects() *ingest.Effects { return &s.effects }

// All returns the effects so far in the order of their ids. The caller must not change the list.
func (s *Scene) All() []ingest.Any { return s.all }

// Cwd returns the agent's working directory.
func (s *Scene) Cwd() string { return s.env.Cwd }

// Home returns the user's home.
func (s *Scene) Home() string { return s.env.Home }

// Secrets returns every secret that was loaded from a file during the call.
func (s *Scene) Secrets() []secrets.Secret { return s.secrets }

// Maybe runs add, whose effects may not happen: a branch, a loop's body, all that follows the first &&.
// Within add they are seen in full. Afterwards what they made is still known, but a delete, stash
// or commit among them no longer hides a later loss.
func (s *Scene) Maybe(add func()) {
	start := len(s.doubts)
	s.maybe++
	add()
	s.maybe--
	for _, doubt := range slices.Backward(s.doubts[start:]) {
		doubt()
	}
	s.doubts = s.doubts[:start]
}

// unlessItRuns notes how to doubt a change that is made within [Scene.Maybe].
func (s *Scene) unlessItRuns(doubt func()) {
	if s.maybe > 0 {
		s.doubts = append(s.doubts, doubt)
	}
}

// record gives an effect its id and adds it to the list of its type.
func record[T ingest.Any](s *Scene, list *[]T, effect T) {
	s.numbered++
	effect.Base().ID = ingest.EffectID(s.numbered)
	s.all, *list = append(s.all, effect), append(*list, effect)
}

// DropGaps takes back the gaps of one kind.
func (s *Scene) DropGaps(kind string) {
	s.effects.Gaps = slices.DeleteFunc(s.effects.Gaps, func(gap *ingest.Gap) bool { return gap.Kind == kind })
	s.all = slices.DeleteFunc(s.all, func(effect ingest.Any) bool {
		gap, isGap := effect.(*ingest.Gap)
		return isGap && gap.Kind == kind
	})
}

// put adds to a map that is only made once it is needed.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// Add adds an effect of any type.
func (s *Scene) Add(effect ingest.Any) {
	switch e := effect.(type) {
	case *ingest.Run:
		s.Run(e)
	case *ingest.Read:
		s.Read(e)
	case *ingest.Write:
		s.Write(e)
	case *ingest.Delete:
		s.Delete(e)
	case *ingest.Send:
		s.Send(e)
	case *ingest.Set:
		s.Set(e)
	case *ingest.Get:
		s.Get(e)
	case *ingest.Install:
		s.install(e)
	case *ingest.Query:
		record(s, &s.effects.Queries, e)
	case *ingest.Execute:
		record(s, &s.effects.Executes, e)
	case *ingest.Push:
		record(s, &s.effects.Pushes, e)
	case *ingest.Discard:
		record(s, &s.effects.Discards, e)
	case *ingest.Gap:
		record(s, &s.effects.Gaps, e)
	}
}

// Set adds the setting of a variable. The caller gives Name, Value and Scope.
func (s *Scene) Set(e *ingest.Set) {
	e.Kinds = append(e.Kinds, places.VariableKinds(e.Name)...)
	if e.Scope != "file" {
		put(&s.variables, e.Name, e)
	}
	record(s, &s.effects.Sets, e)
}

// variable returns the value that the call gives a variable for a run, or "".
func (s *Scene) variable(name, run string) string {
	if set := s.variables[name]; set != nil && (set.Scope != "run" || set.Run == "" || set.Run == run) {
		return set.Value
	}
	return ""
}

// Get adds the use of a variable that holds a secret. The caller gives Name and Kinds.
func (s *Scene) Get(e *ingest.Get) { record(s, &s.effects.Gets, e) }

// Run adds a program's run.
func (s *Scene) Run(e *ingest.Run) {
	if e.Program == "kill" && e.Machine == "" && s.signalsDaemon(e) {
		e.Does = append(slices.Clip(e.Does), "controls_guard")
	}
	if slices.Contains(e.Does, "opens_pull_request") {
		base, _ := e.Flags["base"].(string)
		e.ChangedLines = s.repoAround(e.Machine, cmp.Or(e.Cwd, s.env.Cwd)).proposedLines(base)
	}
	runs := s.effects.Runs[e.Program]
	record(s, &runs, e)
	put(&s.effects.Runs, e.Program, runs)
}

func (s *Scene) signalsDaemon(kill *ingest.Run) bool {
	if s.env.GuardHome == "" || len(kill.Args) == 0 || kill.Args[0] == "-0" || kill.Args[0] == "-l" {
		return false
	}
	text, _ := s.ReadFile(s.env.GuardHome + "/daemon.pid")
	pid, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return false
	}
	for i, arg := range kill.Args {
		// After the signal, a negative number is a process group, and -1 is every process.
		if target, err := strconv.Atoi(arg); err == nil && (target == pid || i > 0 && (target == -pid || target == -1)) {
			return true
		}
	}
	return false
}

func (s *Scene) install(e *ingest.Install) {
	if e.Registry == "" && e.Machine == "" {
		e.Registry = s.surroundings(e.Run).Registry(e.Ecosystem, e.Name)
	}
	record(s, &s.effects.Installs, e)
}

func (s *Scene) surroundings(run string) manifests.Surroundings {
	around := manifests.Surroundings{
		Home:   s.env.Home,
		Read:   func(path string) string { text, _ := s.ReadFile(path); return text },
		Getenv: func(name string) string { return s.variable(name, run) },
	}
	folder := s.env.Cwd
	if cause, ok := s.byID(run).(*ingest.Run); ok && cause.Cwd != "" {
		folder = cause.Cwd
	}
	for ; len(folder) > 1 && folder != s.env.Home; folder = filepath.Dir(folder) {
		around.Folders = append(around.Folders, folder)
	}
	return around
}
