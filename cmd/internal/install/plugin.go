package install

import (
	"embed"
	"io/fs"
	"path/filepath"

	"guard/ingest/extension"
)

// plugin is Guard's plugin for Claude Code, as the marketplace offers it.
//
//go:embed plugin/.claude-plugin/plugin.json plugin/hooks plugin/skills
var plugin embed.FS

// The files of a plugin that name the hook.
const (
	pluginHooks   = "hooks/hooks.json"
	pluginCommand = "hooks/command.ts"
)

// pluginFiles copies the plugin to a folder, and has it start the hook with argv.
func pluginFiles(folder string, argv []string) ([]edit, error) {
	var edits []edit
	files, err := fs.Sub(plugin, "plugin")
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(files, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		switch name {
		case pluginHooks:
			content, err = sharedJSON(name, plainJSON, claudeHooks(argv)...).add(content)
		case pluginCommand:
			content = append(extension.HookLine(argv), '\n')
		}
		edits = append(edits, ownFile(filepath.Join(folder, name), content))
		return err
	})
	return edits, err
}
