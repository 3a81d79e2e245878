package install

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"

	"github.com/tidwall/gjson"

	"guard/ingest/extension"
	"guard/ingest/openclaw"
)

func openClaw() agent {
	return agent{
		name:     "openclaw",
		title:    "OpenClaw",
		program:  "openclaw",
		folder:   openClawFolder,
		edits:    openClawEdits,
		probe:    extensionProbe("exec"),
		problems: openClawProblems,
		next:     "Restart the Gateway if it is running: openclaw gateway restart",
	}
}

func openClawFolder(s Setup) string { return s.under("OPENCLAW_STATE_DIR", ".openclaw") }

func openClawSettings(s Setup) string {
	return cmp.Or(os.Getenv("OPENCLAW_CONFIG_PATH"), filepath.Join(openClawFolder(s), "openclaw.json"))
}

func openClawEdits(s Setup) ([]edit, error) {
	if s.Project != "" {
		return nil, errNoProject
	}
	type object = map[string]any
	plugin := filepath.Join(openClawFolder(s), "extensions", "guard")
	settings := sharedJSON(openClawSettings(s), commentedJSON, entry{
		at: []string{"plugins", "entries", "guard"}, how: assigned,
		// The access shows the plugin each prompt, and who sent it.
		value: object{"enabled": true, "hooks": object{"allowConversationAccess": true}},
	})
	return []edit{
		ownFile(filepath.Join(plugin, "index.js"), extension.Bundle(openclaw.Plugin, s.argv("openclaw"))),
		ownJSON(filepath.Join(plugin, "package.json"), object{
			"name": "guard", "version": "1.0.0", "type": "module", "openclaw": object{"extensions": []string{"./index.js"}},
		}),
		ownJSON(filepath.Join(plugin, "openclaw.plugin.json"), object{
			"id": "guard", "name": "Guard",
			// Without this the Gateway would not load the plugin.
			"activation":   object{"onStartup": true},
			"contracts":    object{"trustedToolPolicies": []string{"guard"}, "agentToolResultMiddleware": []string{"openclaw", "codex"}},
			"configSchema": object{"type": "object", "additionalProperties": false},
		}),
		acceptingJSON5(settings),
	}, nil
}

// acceptingJSON5 takes the user's word for an entry that was added by hand to a file which Guard cannot parse.
func acceptingJSON5(settings edit) edit {
	add, remove := settings.add, settings.remove
	hasEntry := func(content []byte) bool {
		return regexp.MustCompile(`(^|[\s{,"'])guard["']?\s*:\s*\{`).Match(content)
	}
	settings.add = func(content []byte) ([]byte, error) {
		added, err := add(content)
		if err != nil && hasEntry(content) {
			return content, nil
		}
		return added, err
	}
	settings.remove = func(content []byte) ([]byte, error) {
		// What is left names a plugin that is gone, and OpenClaw only warns of that.
		without, _ := remove(content)
		return without, nil
	}
	return settings
}

func openClawProblems(s Setup, _ string) []Check {
	path := openClawSettings(s)
	settings := settingsOf(path)
	plugins := settings.Get("plugins")
	problems := switches("plugins.enabled", gjson.False, path)
	if settings.IsObject() && !plugins.Get("entries.guard.enabled").Bool() {
		problems = append(problems, failed("plugins.entries.guard in "+path+" is not enabled", "Run `guard install --host openclaw`."))
	}
	if plugins.Get(`deny.#(=="guard")`).Exists() {
		problems = append(problems, switchedOff(`"guard" in plugins.deny`, path))
	}
	if plugins.Get("allow.0").Exists() && !plugins.Get(`allow.#(=="guard")`).Exists() {
		problems = append(problems, failed("plugins.allow in "+path+" leaves Guard out", `Add "guard" to that list.`))
	}
	return problems
}
