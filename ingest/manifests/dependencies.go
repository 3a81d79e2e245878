// Package manifests reads the files of package managers: which dependencies a change adds, and which registry serves a name.
package manifests

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"guard/ingest"
)

// format finds dependencies line by line, since a patch shows only parts of a file.
// A pattern's groups are "name" and "version". A version alone belongs to the last name.
type format struct {
	ecosystem string
	files     []string
	patterns  []string
}

const (
	npmName = `(?P<name>(?:@[\w.-]+/)?[\w.-]+)`
	semver  = `(?P<version>\d+\.\d+\.\d+[\w.+-]*)`
	pinned  = `(?P<name>[\w.-]+)(?:\[[^\]]*\])?\s*==\s*(?P<version>\d[\w.!+-]*)`
)

func formats() []format {
	lockedTOML := []string{`^name = "(?P<name>[^"]+)"`, `^version = "(?P<version>[^"]+)"`}
	return []format{
		{"npm", []string{"package.json"}, []string{`^\s*"(?:version|node|npm|pnpm|yarn)":`, `^\s*"` + npmName + `":\s*"[~^]?` + semver + `"`}},
		{"npm", []string{"package-lock.json", "npm-shrinkwrap.json"}, []string{`^\s*"(?:.*/)?node_modules/` + npmName + `": \{`, `^\s*"version": "` + semver + `"`}},
		{"npm", []string{"yarn.lock"}, []string{`^"?` + npmName + `@`, `^  version:? "?` + semver}},
		{"npm", []string{"pnpm-lock.yaml"}, []string{`^  '?/?` + npmName + `@` + semver}},
		{"npm", []string{"bun.lock"}, []string{`: \["` + npmName + `@` + semver + `"`}},
		{"PyPI", []string{"requirements*.txt", "*-requirements.txt", "constraints*.txt"}, []string{`^\s*` + pinned}},
		{"PyPI", []string{"pyproject.toml", "setup.py"}, []string{`["']` + pinned}},
		{"PyPI", []string{"poetry.lock", "uv.lock", "pdm.lock"}, lockedTOML},
		{"Go", []string{"go.mod"}, []string{`^(?:require)?\s+(?P<name>\S+\.\S+) (?P<version>v\d\S*)`}},
		{"crates.io", []string{"Cargo.lock"}, lockedTOML},
		{"RubyGems", []string{"Gemfile.lock"}, []string{`^    (?P<name>[\w.-]+) \((?P<version>\d[\w.]*)`}},
	}
}

var compiled = sync.OnceValue(func() map[string]*regexp.Regexp {
	patterns := map[string]*regexp.Regexp{}
	for _, format := range formats() {
		for _, pattern := range format.patterns {
			patterns[pattern] = regexp.MustCompile(pattern)
		}
	}
	return patterns
})

// Added returns the dependencies whose version stands on an added line of a manifest or lock file.
// Each line starts with "+" if it is added, else with a space.
func Added(file string, lines []string) []ingest.Dependency {
	for _, format := range formats() {
		for _, name := range format.files {
			if ok, _ := path.Match(name, path.Base(file)); ok {
				return format.added(lines)
			}
		}
	}
	return nil
}

func (f format) added(lines []string) (found []ingest.Dependency) {
	var pending string
	for _, line := range lines {
		name, version := f.match(line[1:])
		if name != "" {
			pending = name
		}
		if version == "" {
			continue
		}
		if pending != "" && strings.HasPrefix(line, "+") {
			found = append(found, ingest.Dependency{Ecosystem: f.ecosystem, Name: pending, Version: version})
		}
		pending = ""
	}
	return found
}

// match applies the first pattern that fits, so one without groups passes a line over.
func (f format) match(line string) (name, version string) {
	for _, source := range f.patterns {
		pattern := compiled()[source]
		if match := pattern.FindStringSubmatchIndex(line); match != nil {
			return string(pattern.ExpandString(nil, "$name", line, match)), string(pattern.ExpandString(nil, "$version", line, match))
		}
	}
	return "", ""
}
