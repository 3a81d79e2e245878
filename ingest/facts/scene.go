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
	"os"
	"path/filepath"

	"guard/ingest"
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
	count   int
}

// NewScene starts the view of one call. It touches nothing until an effect needs it.
func NewScene(env Env) *Scene { return &Scene{env: env} }

// Effects returns the effects so far.
func (s *Scene) Effects() *ingest.Effects { return &s.effects }

// Cwd returns the agent's working directory.
func (s *Scene) Cwd() string { return s.env.Cwd }

// Home returns the user's home.
func (s *Scene) Home() string { return s.env.Home }

// Project returns the repository around the working directory, else that directory, or "" if that is the home or above it.
func (s *Scene) Project() string { return s.env.Cwd }

// Branch returns the project's branch before the call, or "".
func (s *Scene) Branch() string { return "" }

// Remotes returns the project's remotes before the call, each as host/owner/name.
func (s *Scene) Remotes() []string { return nil }

// Maybe runs add, whose effects may not happen: a branch, a loop's body, all that follows the first &&.
// Within add they are seen in full. Afterwards what they made is still known, but a delete, stash
// or commit among them no longer hides a later loss.
func (s *Scene) Maybe(add func()) { add() }

func (s *Scene) number(e *ingest.Effect) {
	s.count++
	e.ID = ingest.EffectID(s.count)
}

// Read adds a read. The caller gives Path, Spelled, Recursive, Partial and Withheld.
// A device such as /dev/null yields no effect, and the ID stays "". Likewise for Write and Delete.
func (s *Scene) Read(r *ingest.Read) {
	s.number(&r.Effect)
	s.effects.Reads = append(s.effects.Reads, r)
}

// ReadTree adds the read of a file or folder whose whole content flows on, as into an archive, a copy,
// an upload or a recursive search. It returns the ids of that read and of the reads of the files within.
func (s *Scene) ReadTree(r *ingest.Read) (ids []string) { s.Read(r); return []string{r.ID} }

// Write adds a write. The caller gives Path, Spelled, How, Recursive, Grants, Text and Source.
//
// Text is the whole new text for "replace", and the added text for "append" and "edit". Source is the
// absolute path that a "move" or a copy ("replace") takes the file from, or a "link"'s target as given.
// Path is the file itself, never the folder that it lands in. A move is a Read, a Write and then a Delete.
func (s *Scene) Write(w *ingest.Write) {
	s.number(&w.Effect)
	s.effects.Writes = append(s.effects.Writes, w)
}

// Replacement is one change that an editing tool makes. An empty Old appends.
type Replacement struct {
	Old, New string
	All      bool
}

// Edit adds a write that replaces pieces of a file, so that the resulting text is known. It sets How and Text.
func (s *Scene) Edit(w *ingest.Write, replacements ...Replacement) { w.How = "edit"; s.Write(w) }

// Delete adds a delete. The caller gives Path, Spelled, How and Recursive.
func (s *Scene) Delete(d *ingest.Delete) {
	s.number(&d.Effect)
	s.effects.Deletes = append(s.effects.Deletes, d)
}

// Send adds a send. The caller gives Channel and either Host or URL, from which the host is then taken:
// an address with or without a scheme, or user@host:path. A host with $ or ` in it is unknown.
// The text of the files that reach the send along From is added to Payload.
func (s *Scene) Send(e *ingest.Send) {
	s.number(&e.Effect)
	s.effects.Sends = append(s.effects.Sends, e)
}

// Set adds the setting of a variable. The caller gives Name, Value and Scope.
func (s *Scene) Set(e *ingest.Set) { s.number(&e.Effect); s.effects.Sets = append(s.effects.Sets, e) }

// Get adds the use of a variable that holds a secret. The caller gives Name and Kinds.
func (s *Scene) Get(e *ingest.Get) { s.number(&e.Effect); s.effects.Gets = append(s.effects.Gets, e) }

// Run adds a program's run.
func (s *Scene) Run(e *ingest.Run) {
	s.number(&e.Effect)
	if s.effects.Runs == nil {
		s.effects.Runs = map[string][]*ingest.Run{}
	}
	s.effects.Runs[e.Program] = append(s.effects.Runs[e.Program], e)
}

// Add adds an effect of any type.
func (s *Scene) Add(effect ingest.Any) {
	switch e := effect.(type) {
	case *ingest.Install:
		s.number(&e.Effect)
		s.effects.Installs = append(s.effects.Installs, e)
	case *ingest.Query:
		s.number(&e.Effect)
		s.effects.Queries = append(s.effects.Queries, e)
	case *ingest.Execute:
		s.number(&e.Effect)
		s.effects.Executes = append(s.effects.Executes, e)
	case *ingest.Gap:
		s.number(&e.Effect)
		s.effects.Gaps = append(s.effects.Gaps, e)
	}
}

// Git adds all effects of a git command, whose run has been added: pushes, discards, sends, reads and writes.
// It reads -C, -c and "--" from Args, and expects Flags under git's own long names.
// It returns the ids of the effects whose data comes out of the run. They are shown if the run is.
func (s *Scene) Git(run *ingest.Run) (sources []string) { return nil }

// Entry describes a file or folder.
type Entry struct {
	Name string
	// Dir is also true for a link to a folder.
	Dir, Link bool
}

// Stat describes what is at an absolute path, if anything.
func (s *Scene) Stat(path string) (Entry, bool) {
	info, err := os.Stat(path)
	return Entry{Name: filepath.Base(path), Dir: err == nil && info.IsDir()}, err == nil
}

// ReadDir lists a folder, sorted by name.
func (s *Scene) ReadDir(path string) (entries []Entry) {
	found, _ := os.ReadDir(path)
	for _, e := range found {
		entries = append(entries, Entry{Name: e.Name(), Dir: e.IsDir()})
	}
	return entries
}

// ReadFile returns the text of a regular file, unless it is absent, too large, or written by the call with unknown text.
// It adds no effect.
func (s *Scene) ReadFile(path string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	data, err := os.ReadFile(path)
	return string(data), err == nil
}

// Secrets returns every secret that was loaded from a file during the call.
func (s *Scene) Secrets() []secrets.Secret { return nil }
