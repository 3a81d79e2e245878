package facts

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/jsonc"
	"go.yaml.in/yaml/v3"

	"guard/ingest"
	"guard/ingest/git"
	"guard/ingest/places"
	"guard/ingest/secrets"
)

// revision is a file's text before and after a write.
type revision struct {
	before, after string
	// known says that after is the whole new text, and not only a piece of it.
	known bool
}

// reconfigure works out what a write to a configuration file changes, and returns the kinds that this gives it.
func (s *Scene) reconfigure(w *ingest.Write, p spot) places.Kinds {
	text := revision{after: w.Text, known: w.How == "replace" && w.Text != ""}
	// What is appended to a script or a .env file speaks for itself.
	if p.path != "" && (w.How != "append" || p.kinds.Any(places.AgentSettings|places.AgentExtension|places.GitConfig)) {
		text.before, _ = p.text()
		if after, ok := s.ReadFile(p.path); ok {
			text.after, text.known = after, true
		}
	}
	variables := assignments
	// A link in the home may lead to a file of any name.
	name := w.Spelled
	if parserFor(name) == nil {
		name = p.path
	}
	switch {
	case p.kinds.Any(places.GitConfig):
		if text.addsGitProgram() {
			return places.Startup
		}
		return 0
	case p.kinds.Any(places.AgentSettings), p.kinds.Any(places.AgentExtension) && parserFor(name) != nil:
		w.Changes = append(w.Changes, text.changes(name)...)
		variables = func(text string) map[string]string { return settingsVariables(name, text) }
	}
	old, now := variables(text.before), variables(text.after)
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if value, had := old[name]; !had || value != now[name] {
			s.setInFile(w, name, now[name])
		}
	}
	return 0
}

// addsHooks says whether a write gives a subagent, skill or command of Claude Code hooks or servers in its front matter.
func addsHooks(w *ingest.Write, p spot) bool {
	if !strings.HasPrefix(w.Text, "---") || !strings.Contains(p.path, "/.claude/") {
		return false
	}
	head := func(text string) map[string]any {
		front, _, _ := strings.Cut(text, "\n---")
		settings, _ := parseSettings(".yaml", front)
		return settings
	}
	old, _ := p.text()
	before, after := head(old), head(w.Text)
	return slices.ContainsFunc([]string{"hooks", "mcpServers"}, func(key string) bool {
		return after[key] != nil && !reflect.DeepEqual(before[key], after[key])
	})
}

func (s *Scene) setInFile(w *ingest.Write, name, value string) {
	if kinds, _ := secrets.Variable(name); kinds != nil {
		value = ""
	}
	cause := ingest.Effect{Span: w.Span, Run: w.Run, Machine: w.Machine, From: []string{w.ID}}
	s.Set(&ingest.Set{Effect: cause, Name: name, Value: value, Scope: "file"})
}

var assignment = sync.OnceValue(func() *regexp.Regexp {
	const (
		sh    = `(?:(?:export|readonly|declare|typeset)[ \t]+(?:-\w+[ \t]+)*)?(\w+)[ \t]*=[ \t]*`
		other = `(?:(?:launchctl[ \t]+)?setenv|set(?:[ \t]+-[\w-]+)+)[ \t]+(\w+)[ \t]+`
		value = `(?:"([^"\n]*)"|'([^'\n]*)'|([^\s;]*))`
	)
	return regexp.MustCompile(`(?:^|[;&{]|\bthen\b|\bEnvironment="?|\benv\b)[ \t]*(?:` + sh + `|` + other + `)` + value)
})

// assignments returns the variables that a start-up or .env file sets, in the syntax of sh, csh, fish or systemd.
func assignments(text string) map[string]string {
	variables := map[string]string{}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		// Each further assignment of a line starts where the last one ended.
		for m := assignment().FindStringSubmatchIndex(line); m != nil; m = assignment().FindStringSubmatchIndex(line) {
			name := assignment().ExpandString(nil, "$1$2", line, m)
			variables[string(name)] = string(assignment().ExpandString(nil, "$3$4$5", line, m))
			line = line[m[1]:]
		}
	}
	return variables
}

// settingsVariables returns the variables that an agent's settings set: under "env", or at the top as goose has them.
func settingsVariables(name, text string) map[string]string {
	variables := map[string]string{}
	settings, _ := parseSettings(name, text)
	for key, value := range settings {
		if len(places.VariableKinds(key)) > 0 {
			variables[key] = fmt.Sprint(value)
		}
	}
	env, _ := settings["env"].(map[string]any)
	for key, value := range env {
		variables[key] = fmt.Sprint(value)
	}
	return variables
}

func parserFor(name string) func([]byte, any) error {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonc":
		return func(data []byte, into any) error { return json.Unmarshal(jsonc.ToJSON(data), into) }
	case ".yaml", ".yml":
		return yaml.Unmarshal
	case ".toml":
		return toml.Unmarshal
	}
	return nil
}

func parseSettings(name, text string) (settings map[string]any, ok bool) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if text == "" {
		return nil, true
	}
	if parse := parserFor(name); parse == nil || parse([]byte(text), &settings) != nil {
		return nil, false
	}
	return settings, true
}

// changes returns the top-level keys that differ, "*" if that cannot be told, and "guard" if Guard itself is affected.
func (r revision) changes(name string) []string {
	if !r.known {
		return []string{"*"}
	}
	before, _ := parseSettings(name, r.before)
	after, ok := parseSettings(name, r.after)
	keys := []string{"*"}
	if ok {
		keys = slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
		slices.Sort(keys)
		keys = slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return reflect.DeepEqual(before[key], after[key]) })
	}
	if !slices.Equal(guardTraces(before), guardTraces(after)) || switchesOff(before, after) {
		keys = append(keys, "guard")
	}
	return keys
}

// installsGuard says whether a settings file holds Guard's hook or plugin.
func installsGuard(name string, v view) bool {
	text, _ := v.text()
	settings, _ := parseSettings(name, text)
	return len(guardTraces(settings)) > 0
}

// guardName matches Guard's programs, plugin and extension in JSON text, but not a folder of that name on the way to another file.
var guardName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[/"' !+-]guard(?:-hook|-[0-9a-f]+|\.[jt]s|@[\w.-]+)?(?:[\\"' ]|/index\.)`)
})

// guardTraces returns each part of an agent's settings that names Guard, along with where it stands.
func guardTraces(settings map[string]any) (traces []string) {
	var visit func(at string, value any)
	visit = func(at string, value any) {
		if table, ok := value.(map[string]any); ok && !guardName().MatchString(at) {
			for key, inner := range table {
				visit(fmt.Sprintf("%s%q", at, key), inner)
			}
			return
		}
		for _, item := range itemsOf(value) {
			encoded, _ := json.Marshal(item) // What JSON cannot hold names nothing.
			if trace := at + string(encoded); guardName().MatchString(trace) {
				traces = append(traces, trace)
			}
		}
	}
	for _, key := range places.GuardKeys() {
		visit(key, settings[key])
	}
	slices.Sort(traces)
	return traces
}

func itemsOf(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func switchesOff(before, after map[string]any) bool {
	holds := func(value any, dotted string, off any) bool {
		for key := range strings.SplitSeq(dotted, ".") {
			table, _ := value.(map[string]any)
			value = table[key]
		}
		return slices.Contains(itemsOf(value), off)
	}
	for key, off := range places.OffSwitches() {
		if holds(after, key, off) && !holds(before, key, off) {
			return true
		}
	}
	return false
}

// addsGitProgram says whether a change to git's configuration may make git run something new.
func (r revision) addsGitProgram() bool {
	var before, after git.Config
	before.Parse(r.before)
	if !r.known || !after.Parse(r.after) {
		return true
	}
	return slices.ContainsFunc(after.Settings, func(s git.Setting) bool {
		return places.GitRuns(s.Key, s.Value) && !slices.Contains(before.Settings, s)
	})
}
