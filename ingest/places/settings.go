package places

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed settings.yaml
var settingsTable []byte

type knownSettings struct {
	Variables        map[string][]string `yaml:"variables"`
	GuardKeys        []string            `yaml:"guard_keys"`
	OffSwitches      map[string]any      `yaml:"off_switches"`
	GitPrograms      []string            `yaml:"git_programs"`
	GitPlainPrograms []string            `yaml:"git_plain_programs"`
}

var (
	settings      = sync.OnceValue(func() knownSettings { return mustLoad[knownSettings](settingsTable) })
	variableKinds = sync.OnceValue(func() map[string]string { return invert(settings().Variables) })
)

// VariableKinds returns what an environment variable controls.
func VariableKinds(name string) []string {
	if kind, ok := variableKinds()[name]; ok {
		return []string{kind}
	}
	return []string{}
}

// GuardKeys returns the keys of an agent's settings under which Guard is installed or turned off by name.
func GuardKeys() []string { return settings().GuardKeys }

// OffSwitches returns the dotted keys of an agent's settings that stop all hooks or plugins, each with the value that does.
func OffSwitches() map[string]any { return settings().OffSwitches }

// GitRuns says whether a setting makes git run a program of the setter's choosing.
func GitRuns(key, value string) bool {
	key = strings.ReplaceAll(strings.ToLower(key), "/", "")
	if strings.HasPrefix(key, "alias.") {
		return strings.HasPrefix(value, "!")
	}
	if key != "core.hookspath" && slices.Contains(settings().GitPlainPrograms, value) {
		return false
	}
	return slices.ContainsFunc(settings().GitPrograms, func(pattern string) bool {
		ok, _ := path.Match(pattern, key)
		return ok
	})
}
