package install

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"guard/ingest/claude"
)

func claudeCode() agent {
	return agent{
		name:      "claude",
		title:     "Claude Code",
		program:   "claude",
		folder:    claudeFolder,
		edits:     claudeEdits,
		probe:     dialectProbe("PreToolUse", "Bash"),
		elsewhere: claudeElsewhere,
		problems:  claudeProblems,
		next:      "Restart any Claude Code that is running.",
	}
}

func claudeFolder(s Setup) string { return s.under("CLAUDE_CONFIG_DIR", ".claude") }

func claudeEdits(s Setup) ([]edit, error) {
	settings := filepath.Join(claudeFolder(s), "settings.json")
	if s.Project != "" {
		// The hook's path holds for this machine only, so it stays out of the file that the team shares.
		settings = filepath.Join(s.Project, ".claude", "settings.local.json")
	}
	hooks := sharedJSON(settings, plainJSON, claudeHooks(s.argv("claude"))...)
	folder := filepath.Join(filepath.Dir(settings), "skills", "guard")
	installed := len(registrationsIn(filepath.Join(folder, pluginHooks))) > 0
	switch {
	case !s.Mod && !installed:
		return []edit{hooks}, nil
	case !installed && exists(filepath.Join(folder, "SKILL.md")):
		return nil, fmt.Errorf("%s holds something other than Guard's plugin: move it away", folder)
	}
	// The plugin has the hooks too, and a second set would only cost time.
	hooks.unwanted = true
	plugin, err := pluginFiles(folder, s.argv("claude"))
	return append(plugin, hooks), err
}

// claudeHooks registers the hook for every tool, and without a shell.
func claudeHooks(argv []string) []entry {
	type hook struct {
		Type      string   `json:"type"`
		Command   string   `json:"command"`
		Args      []string `json:"args"`
		Timeout   int      `json:"timeout"`
		OnFailure string   `json:"onFailure,omitempty"`
		Bash      string   `json:"bash,omitempty"`
	}
	// Copilot runs this hook too, but hands a shell the bare command unless it has one in bash.
	bash := ""
	if shellLine(argv[:1]) != argv[0] || slices.Contains(argv, "--home") && filepath.Base(argv[len(argv)-1]) != ".guard" {
		bash = shellLine(argv)
	}
	var entries []entry
	register := func(timeout int, onFailure string, events ...string) {
		for _, event := range events {
			group := map[string][]hook{"hooks": {{"command", argv[0], argv[1:], timeout, onFailure, bash}}}
			entries = append(entries, entry{at: []string{"hooks", event}, value: group})
		}
	}
	register(checkTimeout, "block", "PreToolUse", "PreSkillShellCommand")
	// A broken hook must not block prompts, nor the change of settings that mends it.
	register(recordTimeout, "", "PostToolUse", "PostToolUseFailure", "PermissionDenied",
		"UserPromptSubmit", "SessionStart", "SubagentStart", "ConfigChange")
	return entries
}

// Managed returns the path of Claude Code's managed settings, and what an administrator adds there
// so that no user or project can switch Guard off. Each user's state stays in their own home.
func Managed(hook string) (path string, snippet []byte) {
	snippet, _ = sharedJSON("", plainJSON, claudeHooks([]string{hook, "--host", "claude"})...).add(nil)
	return claude.ManagedSettings(), snippet
}

// claudeElsewhere lists the managed settings, and the hooks of a plugin from the marketplace.
func claudeElsewhere(s Setup) []string {
	files := []string{claude.ManagedSettings()}
	installed := readText(filepath.Join(claudeFolder(s), "plugins", "installed_plugins.json"))
	for _, folder := range gjson.Get(installed, `plugins.guard\@*.#.installPath`).Array() {
		files = append(files, filepath.Join(folder.Str, pluginHooks))
	}
	return files
}

func claudeProblems(s Setup, cwd string) []Check {
	if claude.ReadSettings(claude.ManagedSettings()).Hooked {
		return nil
	}
	var problems []Check
	if gjson.Get(readText(claude.ManagedSettings()), "allowManagedHooksOnly").Bool() {
		problems = append(problems, failed("allowManagedHooksOnly in "+claude.ManagedSettings()+" stops the user's hooks",
			"Ask your administrator to add what `guard install --managed` prints."))
	}
	for _, path := range []string{
		claude.ManagedSettings(),
		filepath.Join(claudeFolder(s), "settings.json"),
		filepath.Join(cwd, ".claude", "settings.json"),
		filepath.Join(cwd, ".claude", "settings.local.json"),
	} {
		if off := claude.ReadSettings(path).Off; off != "" {
			problems = append(problems, switchedOff(off, path))
		}
	}
	return problems
}
