package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"guard/ingest/programs"
)

const manifestName = "package.json"

// manifests returns the package.json files whose scripts a task runs.
func (in *interp) manifests(use *programs.Task) []string {
	if use.File.Given() {
		return []string{in.absolute(use.File.Text)}
	}
	var root string
	var patterns []string
	if len(use.Workspaces) > 0 || use.All {
		root, patterns = in.workspace()
	}
	if patterns == nil {
		return []string{path.Join(in.findUp(manifestName), manifestName)}
	}
	var files []string
	for _, pattern := range patterns {
		pattern = path.Join(root, pattern, manifestName)
		for _, file := range in.glob(nil, value{text: pattern}, pattern) {
			selects := func(filter programs.Value) bool { return in.selects(filter.Text, file.text) }
			if len(use.Workspaces) == 0 || slices.ContainsFunc(use.Workspaces, selects) {
				files = append(files, file.text)
			}
		}
	}
	return files
}

// workspace returns the root of the workspace around the working directory, and the patterns of its packages' folders.
func (in *interp) workspace() (root string, patterns []string) {
	const pnpmFile = "pnpm-workspace.yaml"
	if root = in.findUp(pnpmFile); root != "" {
		var settings struct{ Packages []string }
		content, _ := in.readFile(path.Join(root, pnpmFile))
		_ = yaml.Unmarshal([]byte(content), &settings) // With a broken file pnpm runs nothing either.
		return root, settings.Packages
	}
	for root = in.dir(); path.IsAbs(root) && root != "/"; root = path.Dir(root) {
		content, _ := in.readFile(path.Join(root, manifestName))
		list := gjson.Get(content, "workspaces")
		if list.IsObject() {
			list = list.Get("packages")
		}
		for _, pattern := range list.Array() {
			patterns = append(patterns, pattern.String())
		}
		if patterns != nil {
			break
		}
	}
	return root, patterns
}

// selects reports whether a filter may pick a package. One that goes by dependencies, changes or exclusion may pick any.
func (in *interp) selects(filter, manifest string) bool {
	if strings.Contains(filter, "...") || strings.ContainsAny(filter, "![{") {
		return true
	}
	content, _ := in.readFile(manifest)
	name := gjson.Get(content, "name").String()
	folder := path.Clean(in.absolute(filter))
	return in.matches(name, filter) != fails || path.Base(name) == filter ||
		strings.HasPrefix(manifest, folder+"/") || in.matches(path.Dir(manifest), folder) != fails
}
