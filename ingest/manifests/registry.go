package manifests

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"
	"gopkg.in/ini.v1"

	"guard/ingest/places"
)

// Surroundings is where a package manager looks for its configuration.
type Surroundings struct {
	// Folders are the working directory and those above it, the nearest first.
	Folders []string
	Home    string
	// Read returns a file's text, or "".
	Read func(path string) string
	// Getenv returns the value that the call gives a variable, or "".
	Getenv func(name string) string
}

// Registry returns the private registry that the configuration selects for a package, or "" for the public one.
// It is without credentials, and only a name where the configuration has no address.
func (s Surroundings) Registry(ecosystem, name string) string {
	var registry string
	switch ecosystem {
	case "npm":
		registry = s.npm(name)
	case "PyPI":
		registry = s.python()
	case "crates.io":
		registry = s.cargo()
	case "Go":
		registry = s.golang(name)
	}
	if slices.Contains(places.HostKinds(places.Host(registry)), "registry") {
		return ""
	}
	if address, err := url.Parse(registry); err == nil && address.User == nil {
		return registry
	}
	return cmp.Or(places.Host(registry), "private")
}

// first returns the first value that pick finds in the files of a name, from the working directory up to the home.
func (s Surroundings) first(name string, pick func(text string) string) string {
	for _, folder := range append(slices.Clip(s.Folders), s.Home) {
		if text := s.Read(path.Join(folder, name)); text != "" {
			if value := pick(text); value != "" {
				return value
			}
		}
	}
	return ""
}

func (s Surroundings) npm(name string) string {
	var scoped string
	if scope, _, ok := strings.Cut(name, "/"); ok {
		scoped = cmp.Or(
			s.first(".npmrc", fromINI("", scope+":registry")),
			s.first(".yarnrc.yml", from(yaml.Unmarshal, "npmScopes", strings.TrimPrefix(scope, "@"), "npmRegistryServer")))
	}
	return cmp.Or(scoped, s.Getenv("npm_config_registry"), s.Getenv("NPM_CONFIG_REGISTRY"),
		s.first(".npmrc", fromINI("", "registry")),
		s.first(".yarnrc.yml", from(yaml.Unmarshal, "npmRegistryServer")),
		s.first("bunfig.toml", from(toml.Unmarshal, "install", "registry")))
}

// python counts an extra index too, since a name may then be a private one.
func (s Surroundings) python() string {
	var found []string
	for _, name := range []string{"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"} {
		found = append(found, s.Getenv(name))
	}
	project := s.first("pyproject.toml", func(text string) string {
		return cmp.Or(uvIndex(text, "tool", "uv"), from(toml.Unmarshal, "tool", "poetry", "source", "url")(text))
	})
	found = append(found, project, s.first("uv.toml", func(text string) string { return uvIndex(text) }), uvIndex(s.Read(s.Home+"/.config/uv/uv.toml")))
	for _, file := range []string{s.Home + "/.config/pip/pip.conf", s.Home + "/Library/Application Support/pip/pip.conf", s.Home + "/.pip/pip.conf", "/etc/pip.conf"} {
		if text := s.Read(file); text != "" {
			found = append(found, fromINI("global", "extra-index-url")(text), fromINI("install", "index-url")(text), fromINI("global", "index-url")(text))
		}
	}
	return cmp.Or(found...)
}

func uvIndex(text string, table ...string) string {
	return cmp.Or(from(toml.Unmarshal, append(table, "index", "url")...)(text), from(toml.Unmarshal, append(table, "index-url")...)(text))
}

func (s Surroundings) cargo() string {
	return s.first(".cargo/config.toml", func(text string) string {
		name := cmp.Or(from(toml.Unmarshal, "source", "crates-io", "replace-with")(text), from(toml.Unmarshal, "registry", "default")(text))
		if name == "crates-io" {
			return ""
		}
		return cmp.Or(from(toml.Unmarshal, "source", name, "registry")(text), from(toml.Unmarshal, "registries", name, "index")(text), name)
	})
}

func (s Surroundings) golang(name string) string {
	saved := s.Read(s.Home+"/.config/go/env") + "\n" + s.Read(s.Home+"/Library/Application Support/go/env")
	setting := func(key string) string { return cmp.Or(s.Getenv(key), fromINI("", key)(saved)) }
	if module.MatchPrefixPatterns(setting("GOPRIVATE")+","+setting("GONOPROXY")+","+setting("GONOSUMDB"), name) {
		return places.Host(name)
	}
	proxies := strings.FieldsFunc(setting("GOPROXY"), func(r rune) bool { return r == ',' || r == '|' })
	if len(proxies) == 0 || !strings.Contains(proxies[0], "/") {
		return ""
	}
	return proxies[0]
}

// fromINI picks a value from INI text. A file that does not parse selects nothing.
func fromINI(section, key string) func(string) string {
	return func(text string) string {
		options := ini.LoadOptions{KeyValueDelimiters: "=", SkipUnrecognizableLines: true, AllowPythonMultilineValues: true}
		file, err := ini.LoadSources(options, []byte(text))
		if err != nil {
			return ""
		}
		value, _, _ := strings.Cut(strings.TrimSpace(file.Section(section).Key(key).String()), "\n")
		return value
	}
}

// from picks the text under nested keys. Of a list it takes the first item.
func from(unmarshal func([]byte, any) error, keys ...string) func(string) string {
	return func(text string) string {
		var value any
		if unmarshal([]byte(text), &value) != nil {
			return ""
		}
		for _, key := range keys {
			table, _ := value.(map[string]any)
			value = table[key]
			if list, ok := value.([]any); ok && len(list) > 0 {
				value = list[0]
			}
		}
		picked, _ := value.(string)
		return picked
	}
}
