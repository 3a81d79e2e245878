package programs

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed table/*.yaml
var tableFiles embed.FS

// entry describes a program or one of its subcommands. docs/programs.md explains the fields.
type entry struct {
	Like     string
	Flags    flagSet
	Before   flagSet
	Grammar  grammar
	Stop     int
	Commands subcommands
	Words    int
	Until    pattern
	Dry      condition
	Does     map[string]condition
	Stdin    Flow
	Filter   string
	Patterns selector
	Excludes selector
	Always   []anyRule
	Uses     []anyRule
}

// subcommands finds a subcommand by any of its names.
type subcommands map[string]subcommand

type subcommand struct {
	name string
	*entry
}

// source is the text of one entry, which is decoded when it is first needed.
type source struct {
	names []string
	text  string
	once  sync.Once
	entry *entry
}

// index finds each entry's text by the program's name. It parses no YAML, which keeps a cold start short.
var index = sync.OnceValue(func() map[string]*source {
	byName := make(map[string]*source, 1024)
	for _, s := range sources() {
		for _, name := range s.names {
			byName[name] = s
		}
	}
	return byName
})

// sources cuts the table into entries. Each begins with a line that starts with its names.
func sources() []*source {
	var all []*source
	for _, file := range must(fs.Glob(tableFiles, "table/*.yaml")) {
		text := string(must(tableFiles.ReadFile(file)))
		var current *source
		start, end := 0, 0
		for line := range strings.Lines(text) {
			if !strings.ContainsAny(line[:1], " #\r\n") {
				key, _, _ := strings.Cut(line, ":")
				current, start = &source{names: splitNames(key)}, end
				all = append(all, current)
			}
			end += len(line)
			if current != nil {
				current.text = text[start:end]
			}
		}
	}
	return all
}

func splitNames(key string) []string { return strings.Split(key, ", ") }

// lookup returns a program's entry, or nil. Letter case is ignored, as on a Mac's disk.
func lookup(program string) *entry {
	byName := index()
	program = strings.ToLower(program)
	s := byName[program]
	if s == nil {
		s = byName[strings.TrimRight(program, "0123456789.")+"*"]
	}
	if family, _, dotted := strings.Cut(program, "."); s == nil && dotted {
		s = byName[family+".*"]
	}
	if s == nil {
		return nil
	}
	s.once.Do(func() { s.entry = must(decodeEntry(s.text)) })
	return s.entry
}

// must is for the embedded table, all of which the tests load.
func must[T any](v T, err error) T {
	if err != nil {
		panic("the table of programs is broken: " + err.Error())
	}
	return v
}

func decodeEntry(text string) (*entry, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	var document map[string]*entry
	if err := decoder.Decode(&document); err != nil {
		names, _, _ := strings.Cut(text, ":")
		return nil, fmt.Errorf("%s: %w", names, err)
	}
	for _, e := range document {
		if e != nil {
			return e, nil
		}
	}
	return nil, errors.New("an entry is empty: write {}")
}

// UnmarshalYAML takes a function and not a node, since only that form keeps refusing unknown keys.
func (e *entry) UnmarshalYAML(decode func(any) error) error {
	type plain entry
	if err := decode((*plain)(e)); err != nil || e.Like == "" {
		return err
	}
	model := lookup(e.Like)
	if model == nil {
		return fmt.Errorf("like: no program is named %q", e.Like)
	}
	// The model's maps are shared, so the entry's own keys are decoded over copies.
	*e = *model
	e.Flags, e.Before = maps.Clone(model.Flags), maps.Clone(model.Before)
	e.Commands, e.Does, e.Uses = maps.Clone(model.Commands), maps.Clone(model.Does), nil
	err := decode((*plain)(e))
	e.Uses = slices.Concat(model.Uses, e.Uses)
	return err
}

func (s *subcommands) UnmarshalYAML(decode func(any) error) error {
	var byKey map[string]*entry
	if err := decode(&byKey); err != nil {
		return err
	}
	if *s == nil {
		*s = make(subcommands, len(byKey))
	}
	for key, e := range byKey {
		if e == nil {
			return fmt.Errorf("the subcommand %q is empty: write {}", key)
		}
		names := splitNames(key)
		for _, name := range names {
			(*s)[name] = subcommand{names[0], e}
		}
	}
	return nil
}

// UnmarshalText reads a flow's name in the table.
func (f *Flow) UnmarshalText(text []byte) error {
	i := slices.Index(flowNames[:], string(text))
	if i < 0 {
		return fmt.Errorf("%q is none of the flows %v", text, flowNames)
	}
	*f = Flow(i)
	return nil
}

// String returns the flow's name in the table.
func (f Flow) String() string { return flowNames[f] }

var flowNames = [...]string{Output: "output", Stored: "stored", Summary: "summary", Nowhere: "nowhere"}
