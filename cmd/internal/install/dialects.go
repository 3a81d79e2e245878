package install

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// orBlock ends the command of an agent that lets a call run when its hook crashes or is missing.
const orBlock = ` || /bin/sh -c 'echo "[guard] The call is blocked. If no reason is given, ask the user to run: guard doctor" >&2; exit 2'`

// shellHook is a hook that the agent starts through a shell. Each agent reads some of the fields.
type shellHook struct {
	Type       string `json:"type,omitempty"`
	Command    string `json:"command,omitempty"`
	Bash       string `json:"bash,omitempty"`
	Timeout    int    `json:"timeout,omitempty"`
	TimeoutSec int    `json:"timeoutSec,omitempty"`
	FailClosed bool   `json:"failClosed,omitempty"`
}

// groupedHooks registers the hook in Claude Code's layout. The first event is the check, and unit is a second.
func groupedHooks(command string, unit int, events ...string) []entry {
	var entries []entry
	hook := shellHook{Type: "command", Command: command + orBlock, Timeout: checkTimeout * unit}
	for _, event := range events {
		entries = append(entries, entry{at: []string{"hooks", event}, value: map[string][]shellHook{"hooks": {hook}}})
		hook = shellHook{Type: "command", Command: command, Timeout: recordTimeout * unit}
	}
	return entries
}

// within is the agent's folder in the project, or else the user's.
func (s Setup) within(name, users string) string {
	if s.Project != "" {
		return filepath.Join(s.Project, name)
	}
	return users
}

func dialectProbe(event, tool string) func(command, cwd string) any {
	return func(command, cwd string) any {
		return map[string]any{
			"hook_event_name": event, "session_id": probeSession, "cwd": cwd,
			"tool_name": tool, "tool_input": map[string]string{"command": command},
		}
	}
}

// settingsOf reads a settings file, with or without comments. One that cannot be parsed is null.
func settingsOf(path string) gjson.Result { return plain(*readDocument(path)) }

// switches finds the files in which a setting has the value that switches hooks off.
func switches(setting string, off gjson.Type, paths ...string) []Check {
	var problems []Check
	for _, path := range paths {
		if settingsOf(path).Get(setting).Type == off {
			problems = append(problems, switchedOff(setting, path))
		}
	}
	return problems
}

func codex() agent {
	folder := func(s Setup) string { return s.under("CODEX_HOME", ".codex") }
	return agent{
		name: "codex", title: "Codex CLI", program: "codex", folder: folder,
		edits: func(s Setup) ([]edit, error) {
			hooks := groupedHooks(s.command("codex"), 1, "PreToolUse", "PostToolUse", "UserPromptSubmit", "SessionStart")
			return []edit{sharedJSON(filepath.Join(s.within(".codex", folder(s)), "hooks.json"), plainJSON, hooks...)}, nil
		},
		probe: dialectProbe("PreToolUse", "Bash"),
		next:  "Start Codex and trust Guard's hooks in /hooks: until then it skips them without a word.",
	}
}

func gemini() agent {
	folder := func(s Setup) string { return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), s.Home), ".gemini") }
	return agent{
		name: "gemini", title: "Gemini CLI", program: "gemini", folder: folder,
		edits: func(s Setup) ([]edit, error) {
			const milliseconds = 1000
			hooks := groupedHooks(s.command("gemini"), milliseconds, "BeforeTool", "AfterTool", "BeforeAgent", "SessionStart")
			return []edit{sharedJSON(filepath.Join(s.within(".gemini", folder(s)), "settings.json"), commentedJSON, hooks...)}, nil
		},
		probe: dialectProbe("BeforeTool", "run_shell_command"),
		problems: func(s Setup, cwd string) []Check {
			return switches("hooksConfig.enabled", gjson.False,
				filepath.Join(folder(s), "settings.json"), filepath.Join(cwd, ".gemini", "settings.json"))
		},
		next: "Restart any Gemini CLI that is running.",
	}
}

func copilot() agent {
	folder := func(s Setup) string { return s.under("COPILOT_HOME", ".copilot") }
	return agent{
		name: "copilot", title: "Copilot CLI", program: "copilot", folder: folder,
		edits: func(s Setup) ([]edit, error) {
			hooks := map[string][]shellHook{}
			for _, event := range []string{"PreToolUse", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "SessionStart"} {
				hooks[event] = []shellHook{{Type: "command", Bash: s.command("copilot"), TimeoutSec: checkTimeout}}
			}
			path := filepath.Join(s.within(".github", folder(s)), "hooks", "guard.json")
			return []edit{ownJSON(path, map[string]any{"version": 1, "hooks": hooks})}, nil
		},
		probe: dialectProbe("PreToolUse", "Bash"),
		problems: func(s Setup, cwd string) []Check {
			return switches("disableAllHooks", gjson.True, filepath.Join(folder(s), "settings.json"),
				filepath.Join(cwd, ".github", "copilot", "settings.json"), filepath.Join(cwd, ".github", "copilot", "settings.local.json"))
		},
		next: "Restart any Copilot CLI that is running.",
	}
}

// cursor leaves out the events for the shell and MCP, which would bring those calls a second time.
func cursor() agent {
	folder := func(s Setup) string { return filepath.Join(s.Home, ".cursor") }
	return agent{
		name: "cursor", title: "Cursor", program: "cursor-agent", folder: folder,
		edits: func(s Setup) ([]edit, error) {
			entries := []entry{
				{at: []string{"version"}, value: 1, how: required},
				{at: []string{"hooks", "preToolUse"}, value: shellHook{Command: s.command("cursor"), Timeout: checkTimeout, FailClosed: true}},
			}
			for _, event := range []string{"postToolUse", "postToolUseFailure", "beforeSubmitPrompt", "sessionStart"} {
				entries = append(entries, entry{at: []string{"hooks", event}, value: shellHook{Command: s.command("cursor"), Timeout: recordTimeout}})
			}
			return []edit{sharedJSON(filepath.Join(s.within(".cursor", folder(s)), "hooks.json"), commentedJSON, entries...)}, nil
		},
		probe: dialectProbe("preToolUse", "Shell"),
		next:  "Restart Cursor.",
	}
}
