package git

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/gcfg"

	"guard/ingest/text"
)

const maxIncludes = 32

// Config is git's configuration. The zero value is empty.
type Config struct {
	// Settings are in the order in which git reads them, so the last one wins.
	Settings []Setting
	// mayFilter says that some file could define a filter, however git would parse it.
	mayFilter bool
	includes  int
}

// Setting is one value. Its key is in lower case but for the subsection, as in "remote.Origin.url".
type Setting struct{ Key, Value string }

// UserConfig returns the configuration that applies outside any repository.
func UserConfig(home string) *Config {
	c := &Config{}
	c.load(home+"/.config/git/config", home)
	c.load(home+"/.gitconfig", home)
	return c
}

// Config returns the user's and the repository's configuration. Conditional includes are left out.
func (r *Repo) Config() *Config {
	if r.config == nil {
		r.config = UserConfig(r.home)
		r.config.load(r.Common+"/config", r.home)
		r.config.load(r.Dir+"/config.worktree", r.home)
	}
	return r.config
}

func (c *Config) load(path, home string) {
	source := read(path)
	lower := strings.ToLower(source)
	c.mayFilter = c.mayFilter || strings.Contains(lower, "filter") || strings.Contains(lower, "include") || len(source) == maxFileBytes
	var file Config
	file.Parse(source)
	for _, setting := range file.Settings {
		c.Settings = append(c.Settings, setting)
		if setting.Key == "include.path" && c.includes < maxIncludes {
			c.includes++
			included := setting.Value
			if rest, ok := strings.CutPrefix(included, "~/"); ok {
				included = filepath.Join(home, rest)
			}
			c.load(absolute(filepath.Dir(path), included), home)
		}
	}
}

// Parse adds the settings in a file's text, and says whether all of it could be read.
func (c *Config) Parse(source string) bool {
	if source == "" {
		return true
	}
	lines := strings.NewReader(text.Decode([]byte(source)))
	return gcfg.ReadWithCallback(lines, func(section, subsection, name, value string, bare bool) error {
		if subsection != "" {
			section += "." + subsection
		}
		if bare {
			value = "true"
		}
		if name != "" {
			c.Add(section+"."+name, value)
		}
		return nil
	}) == nil
}

// Add adds a value that wins over the key's earlier ones.
func (c *Config) Add(key, value string) {
	c.Settings = append(c.Settings, Setting{normal(key), value})
}

// Remove takes out all of a key's values.
func (c *Config) Remove(key string) {
	key = normal(key)
	c.Settings = slices.DeleteFunc(c.Settings, func(s Setting) bool { return s.Key == key })
}

func normal(key string) string {
	first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
	if first < 0 {
		return key
	}
	return strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
}

// All returns a key's values.
func (c *Config) All(key string) (values []string) {
	key = normal(key)
	for _, setting := range c.Settings {
		if setting.Key == key {
			values = append(values, setting.Value)
		}
	}
	return values
}

// Get returns a key's last value, or "".
func (c *Config) Get(key string) string {
	if values := c.All(key); values != nil {
		return values[len(values)-1]
	}
	return ""
}

// True says whether a key is turned on.
func (c *Config) True(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// Subsections returns the names under a section, such as those of all remotes.
func (c *Config) Subsections(section string) (names []string) {
	for _, setting := range c.Settings {
		rest, ok := strings.CutPrefix(setting.Key, section+".")
		if end := strings.LastIndexByte(rest, '.'); ok && end > 0 {
			names = append(names, rest[:end])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// FetchURL returns the address that git fetches from for a remote's name or address.
func (c *Config) FetchURL(remote string) string {
	if urls := c.All("remote." + remote + ".url"); urls != nil {
		remote = urls[0]
	}
	return cmp.Or(c.rewrite(remote, "insteadof"), remote)
}

// PushURLs returns the addresses that git pushes to for a remote's name or address.
func (c *Config) PushURLs(remote string) []string {
	urls := c.All("remote." + remote + ".pushurl")
	explicit := urls != nil
	if !explicit {
		urls = c.All("remote." + remote + ".url")
	}
	if urls == nil {
		urls = []string{remote}
	}
	for i, url := range urls {
		urls[i] = cmp.Or(c.rewrite(url, "insteadof"), url)
		if !explicit {
			urls[i] = cmp.Or(c.rewrite(url, "pushinsteadof"), urls[i])
		}
	}
	return urls
}

// rewrite applies the longest matching url.BASE.insteadOf, or returns "".
func (c *Config) rewrite(url, name string) (rewritten string) {
	longest := 0
	for _, base := range c.Subsections("url") {
		for _, prefix := range c.All("url." + base + "." + name) {
			if rest, ok := strings.CutPrefix(url, prefix); ok && len(prefix) > longest {
				longest, rewritten = len(prefix), base+rest
			}
		}
	}
	return rewritten
}
