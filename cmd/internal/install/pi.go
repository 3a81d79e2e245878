package install

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"guard/ingest/pi"
	"guard/ingest/text"
)

const piScript = "guard.js"

func piAgent() agent {
	return agent{
		name:     "pi",
		title:    "pi",
		program:  "pi",
		folder:   piFolder,
		edits:    piEdits,
		probe:    extensionProbe("bash"),
		problems: piProblems,
		next:     "Run /reload in any pi that is running.",
	}
}

func piFolder(s Setup) string { return s.under("PI_CODING_AGENT_DIR", ".pi", "agent") }

func piEdits(s Setup) ([]edit, error) {
	folder := piFolder(s)
	if s.Project != "" {
		folder = filepath.Join(s.Project, ".pi")
	}
	return []edit{ownFile(filepath.Join(folder, "extensions", piScript), pi.Extension(s.argv("pi")))}, nil
}

func piProblems(s Setup, cwd string) []Check {
	var problems []Check
	extensions := filepath.Join(piFolder(s), "extensions")
	script := filepath.Join(extensions, piScript)
	if !exists(script) {
		problems = append(problems, failed("pi skips a project's extensions unless the project is trusted", "Run `guard install --host pi`."))
	}
	for _, path := range []string{filepath.Join(piFolder(s), "settings.json"), filepath.Join(cwd, ".pi", "settings.json")} {
		settings := gjson.Parse(readText(path))
		for _, pattern := range settings.Get("extensions").Array() {
			if excludes(pattern.Str, "-!", piScript, "extensions/"+piScript, script) {
				problems = append(problems, switchedOff(pattern.Raw+" under extensions", path))
			}
		}
		if settings.Get("shellCommandPrefix").Str != "" && strings.HasPrefix(path, cwd) {
			problems = append(problems, failed("shellCommandPrefix in "+path+" runs unchecked before every command", "Remove that setting."))
		}
	}
	for _, name := range []string{".ignore", ".gitignore", ".fdignore"} {
		path := filepath.Join(extensions, name)
		for line := range strings.Lines(readText(path)) {
			if line = strings.TrimSpace(line); excludes("-"+line, "-", piScript, "/"+piScript) {
				problems = append(problems, switchedOff(line, path))
			}
		}
	}
	for _, name := range []string{"index.js", "index.ts"} {
		if path := filepath.Join(extensions, name); exists(path) {
			problems = append(problems, failed("pi loads "+path+" in place of the extensions beside it", "Move it into a folder of its own."))
		}
	}
	return problems
}

// excludes reports whether the pattern is one of the signs and then a glob that matches one of the names.
func excludes(pattern, signs string, names ...string) bool {
	return strings.IndexAny(pattern, signs) == 0 && slices.ContainsFunc(names, func(name string) bool {
		return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern[1:], "./"), name)
	})
}

// readText is a file's text, or "" if it cannot be read, in which case the agent finds nothing there either.
func readText(path string) string {
	content, _ := read(path)
	return text.Decode(content)
}
