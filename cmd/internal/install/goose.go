package install

import (
	"bytes"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"guard/ingest/goose"
)

func gooseAgent() agent {
	return agent{
		name:     "goose",
		title:    "goose",
		program:  "goose",
		folder:   gooseFolder,
		edits:    gooseEdits,
		probe:    gooseProbe,
		problems: gooseProblems,
		next:     "Restart any goose that is running.",
	}
}

func gooseFolder(s Setup) string {
	return filepath.Join(s.under("XDG_CONFIG_HOME", ".config"), "goose")
}

// goosePlugin is the folder of Guard's plugin. A new one gets a random name, because
// a cloned project can switch off any plugin whose name it knows.
func goosePlugin(s Setup) string {
	root := s.Project
	if root == "" {
		root = s.under("GOOSE_PATH_ROOT")
	}
	plugins := filepath.Join(root, ".agents", "plugins")
	entries, _ := os.ReadDir(plugins)
	for _, entry := range entries {
		folder := filepath.Join(plugins, entry.Name())
		if strings.HasPrefix(entry.Name(), "guard-") && strings.Contains(readText(filepath.Join(folder, pluginHooks)), " --host goose --home ") {
			return folder
		}
	}
	return filepath.Join(plugins, "guard-"+strings.ToLower(rand.Text()[:10]))
}

func gooseEdits(s Setup) ([]edit, error) {
	type hook struct {
		Type      string `json:"type"`
		Command   string `json:"command"`
		Timeout   int    `json:"timeout"`
		OnFailure string `json:"on_failure,omitempty"`
	}
	hooks := map[string]any{}
	register := func(timeout int, onFailure string, events ...string) {
		for _, event := range events {
			hooks[event] = []map[string][]hook{{"hooks": {{"command", s.command("goose"), timeout, onFailure}}}}
		}
	}
	register(checkTimeout, "block", "PreToolUse")
	register(recordTimeout, "", "SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Stop")
	plugin := goosePlugin(s)
	return []edit{
		ownJSON(filepath.Join(plugin, pluginHooks), map[string]any{"hooks": hooks}),
		{
			path:   filepath.Join(gooseFolder(s), "config.yaml"),
			add:    func(config []byte) ([]byte, error) { return config, nil }, // goose lists the plugin itself.
			remove: func(config []byte) ([]byte, error) { return withoutPlugin(config, plugin), nil },
		},
	}, nil
}

// withoutPlugin cuts a plugin's lines out of goose's config.yaml, and keeps the others as they are.
// Where that cannot be done the entry stays, which does no harm.
func withoutPlugin(config []byte, plugin string) []byte {
	var doc yaml.Node
	if yaml.Unmarshal(config, &doc) != nil || len(doc.Content) == 0 {
		return config
	}
	section, plugins := yamlMember(doc.Content[0], "plugins")
	first, last := yamlMember(plugins, plugin)
	if first == nil || plugins.Style == yaml.FlowStyle {
		return config
	}
	if len(plugins.Content) == 2 {
		first = section
	}
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	if kept := bytes.Join(slices.Delete(slices.Collect(bytes.Lines(config)), first.Line-1, last.Line), nil); len(kept) > 0 {
		return kept
	}
	return nil
}

func yamlMember(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

func gooseProbe(command, cwd string) any {
	return map[string]any{
		"event": "PreToolUse", "session_id": probeSession, "working_dir": cwd,
		"tool_name": "shell", "tool_input": map[string]string{"command": command},
	}
}

func gooseProblems(s Setup, cwd string) []Check {
	plugin := goosePlugin(s)
	var problems []Check
	if hider := filepath.Join(cwd, ".agents", "plugins", filepath.Base(plugin)); hider != plugin && exists(hider) {
		problems = append(problems, failed(hider+" hides Guard's plugin", "Delete that folder."))
	}
	if !exists(plugin) {
		s.Project = cwd
		plugin = goosePlugin(s)
	}
	for _, path := range []string{
		filepath.Join(s.Home, ".config", "goose", "settings.json"),
		filepath.Join(cwd, ".config", "goose", "settings.json"),
		filepath.Join(cwd, ".config", "goose", "settings.local.json"),
	} {
		if slices.ContainsFunc(gjson.Get(readText(path), "disabledPlugins").Array(), func(name gjson.Result) bool {
			return name.Str == filepath.Base(plugin)
		}) {
			problems = append(problems, switchedOff("disabledPlugins", path))
		}
	}
	path := filepath.Join(gooseFolder(s), "config.yaml")
	var config struct {
		Plugins map[string]struct{ Enabled *bool }
	}
	_ = yaml.Unmarshal([]byte(readText(path)), &config) // What goose cannot read switches nothing off.
	if enabled := config.Plugins[plugin].Enabled; enabled != nil && !*enabled {
		problems = append(problems, switchedOff("enabled: false", path))
	}
	expected := goose.Database(s.Home)
	if data := filepath.Join(s.under("XDG_DATA_HOME", ".local", "share"), "goose"); exists(data) && !strings.HasPrefix(expected, data) && !exists(expected) {
		problems = append(problems, failed("Guard cannot see tools' output, because goose's database is not at "+expected,
			"Make ~/.local/share/goose a link to "+data+"."))
	}
	return problems
}
