package claude

import (
	"cmp"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
	"guard/ingest/text"
)

// BackupSuffix names the copy that the installer keeps beside a settings file for as long as Guard is in it.
const BackupSuffix = ".guard-backup"

// ManagedSettings is the path of the administrator's settings.
func ManagedSettings() string {
	if runtime.GOOS == "darwin" {
		return "/Library/Application Support/ClaudeCode/managed-settings.json"
	}
	return "/etc/claude-code/managed-settings.json"
}

// Settings is what one settings file says about Guard.
type Settings struct {
	// Hooked says that Guard's hook checks every tool.
	Hooked bool
	// Plugin says that Guard's plugin is switched on.
	Plugin bool
	// Off names the setting that switches Guard off, if there is one.
	Off string
}

// ReadSettings reads a settings file. Like Claude Code, it finds nothing in one that is missing or broken.
func ReadSettings(path string) Settings {
	var settings Settings
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return settings
	}
	raw, _ := os.ReadFile(path)
	content := text.Decode(raw)
	if !gjson.Valid(content) {
		return settings
	}
	file := gjson.Parse(content)
	for _, group := range file.Get("hooks.PreToolUse").Array() {
		if matcher := group.Get("matcher").Str; matcher == "" || matcher == "*" {
			settings.Hooked = settings.Hooked || slices.ContainsFunc(group.Get("hooks").Array(), func(hook gjson.Result) bool {
				return HookCommand(hook) != ""
			})
		}
	}
	for name, enabled := range file.Get("enabledPlugins").Map() {
		if strings.HasPrefix(name, "guard@") {
			settings.Plugin = enabled.Bool()
			if !settings.Plugin {
				settings.Off = "enabledPlugins." + name
			}
		}
	}
	if file.Get("disableAllHooks").Bool() {
		settings.Off = "disableAllHooks"
	}
	return settings
}

var hookProgram = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)guard-hook['"]?( |$)`) })

// HookCommand returns the command of a hook's entry if the entry is Guard's, and else "".
// Other agents' entries have the same shape.
func HookCommand(entry gjson.Result) string {
	command := cmp.Or(entry.Get("command").Str, entry.Get("bash").Str)
	if !hookProgram().MatchString(command) || !strings.Contains(entry.Raw, "--host") {
		return ""
	}
	return command
}

// decodeConfigChange makes a call of a change that would switch Guard off.
// Any other is the user's own business: the agent's writes were judged when it made them.
func decodeConfigChange(event ingest.Event, object payload.Object) ingest.Event {
	path := object.String("file_path")
	if !disablesGuard(path) {
		event.Kind = ingest.KindOther
		return event
	}
	event.CanAsk = false
	event.Call = ingest.Call{Tool: configChange, Input: map[string]any{"file_path": path, "source": object.String("source")}}
	return event
}

func disablesGuard(path string) bool {
	settings := ReadSettings(path)
	_, err := os.Lstat(path + BackupSuffix)
	removed := err == nil && !settings.Hooked && !settings.Plugin
	return (removed || settings.Off != "") && !ReadSettings(ManagedSettings()).Hooked
}
