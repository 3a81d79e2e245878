package programs

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
)

type installRule struct {
	when                        `yaml:",inline"`
	Ecosystem                   ecosystem `yaml:"install"`
	Packages, Version, Registry selector
	// Prefix goes before each name, as "npm create vite" runs create-vite.
	Prefix    string
	IfMissing bool `yaml:"if_missing"`
}

// ecosystem is a registry's way of naming a package and its version.
type ecosystem struct {
	name string
	// spec matches a package from the registry, with its name as the first group and its version as a later one.
	spec *regexp.Regexp
}

func (e *ecosystem) UnmarshalText(text []byte) error {
	const skill = `^((?:@?[\w.-]+/)?\w[\w.-]*)(?:@(.*))?$`
	spec := map[string]string{
		"npm":            `^(?:npm:|(?:@[\w.-]+/)?[\w.-]+@npm:)?((?:@[\w.-]+/)?\w[\w.-]*)(?:@([^:/]*))?$`,
		"PyPI":           `^([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?\s*(?:(?:===?|@)\s*([\w.*+!-]+)|@?([<>~!^][^;]*))?\s*(?:;.*)?$`,
		"Go":             `^([\w-]+(?:\.[\w-]+)+(?:/[\w~-][\w.~-]*)*)(?:/\.\.\.)?(?:@(.+))?$`,
		"crates.io":      `^(\w[\w-]*)(?:@(.+))?$`,
		"RubyGems":       `^(\w[\w.-]*)(?::(.+))?$`,
		"clawhub":        skill,
		"clawhub-plugin": skill,
		"skills":         `^(\w[\w-]*/[\w.-]+(?:[/@][^#]+)?)(?:#(.+))?$`,
	}[string(text)]
	if spec == "" {
		return fmt.Errorf("no ecosystem is named %q", text)
	}
	*e = ecosystem{string(text), regexp.MustCompile(spec)}
	return nil
}

func (r *installRule) apply(c *call) {
	flagged, registry := r.Version.value(c).Text, r.Registry.value(c).Text
	for _, spec := range r.Packages.values(c) {
		match := r.Ecosystem.spec.FindStringSubmatchIndex(spec.Text)
		if match == nil || isArchive(spec.Text) {
			continue
		}
		version := ""
		for i := 4; i < len(match); i += 2 {
			if match[i] >= 0 {
				version = strings.TrimSpace(spec.Text[match[i]:match[i+1]])
			}
		}
		name := spec.cut(match[2], match[3])
		name.Text = r.Prefix + name.Text
		c.add(&Install{
			Ecosystem: r.Ecosystem.name,
			Name:      name,
			Version:   cmp.Or(version, flagged),
			Registry:  registry,
			IfMissing: r.IfMissing,
		})
	}
}

// isArchive reports whether what looks like a package's name is a local file.
func isArchive(spec string) bool {
	switch path.Ext(spec) {
	case ".tgz", ".tar", ".gz", ".bz2", ".zip", ".whl", ".gem":
		return true
	}
	return false
}
