package install

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/ingest/claude"
)

const settingsFile = ".claude/settings.json"

// A sandbox is a home with a space in its name, on a machine with no agent on the PATH.
type sandbox struct {
	*testing.T
	Setup
}

func newSandbox(t *testing.T) sandbox {
	for _, variable := range []string{"PATH", "CLAUDE_CONFIG_DIR", "PI_CODING_AGENT_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "GOOSE_PATH_ROOT"} {
		t.Setenv(variable, "")
	}
	s := sandbox{t, Setup{Home: filepath.Join(t.TempDir(), "dev's home"), State: t.TempDir()}}
	s.Hook = s.path("bin/guard-hook")
	s.fakeHook(`echo "[guard] data_loss" >&2; exit 2`)
	return s
}

func (s sandbox) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s sandbox) path(name string) string { return filepath.Join(s.Home, name) }
func (s sandbox) read(name string) string { return s.tree()[name] }

func (s sandbox) write(name, content string) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o700))
	s.must(os.WriteFile(s.path(name), []byte(content), 0o700))
}

func (s sandbox) fakeHook(script string) { s.write("bin/guard-hook", "#!/bin/sh\n"+script) }

// tree is every file's content, and every folder.
func (s sandbox) tree() map[string]string {
	tree := map[string]string{}
	s.must(fs.WalkDir(os.DirFS(s.Home), ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(s.path(name))
		tree[name] = string(content)
		return err
	}))
	return tree
}

// do installs or uninstalls, and returns the agents' errors.
func (s sandbox) do(action func(Setup, ...string) ([]Report, error), hosts ...string) (failures string) {
	s.Helper()
	reports, err := action(s.Setup, hosts...)
	s.must(err)
	for _, report := range reports {
		failures += report.Error
	}
	return failures
}

func (s sandbox) succeed(action func(Setup, ...string) ([]Report, error), hosts ...string) {
	s.Helper()
	if failures := s.do(action, hosts...); failures != "" {
		s.Fatal(failures)
	}
}

func (s sandbox) expectTree(when string, want map[string]string) {
	s.Helper()
	if diff := cmp.Diff(want, s.tree()); diff != "" {
		s.Errorf("%s: %s", when, diff)
	}
}

// roundTrip checks that a dry run and a second install change nothing, and that uninstalling undoes all.
func (s sandbox) roundTrip(host string, installed func()) {
	s.Helper()
	before := s.tree()
	dry := s
	dry.DryRun = true
	dry.succeed(Install, host)
	s.expectTree("after a dry run", before)

	s.succeed(Install, host)
	installed()
	after := s.tree()
	s.succeed(Install, host)
	dry.succeed(Uninstall)
	s.expectTree("after a second install", after)

	s.Mod = false
	s.succeed(Uninstall)
	s.expectTree("after uninstalling", before)
}

func TestEveryAgentInstallsAndUninstallsExactly(t *testing.T) {
	for _, host := range Names() {
		t.Run(host, func(t *testing.T) {
			s := newSandbox(t)
			s.roundTrip(host, func() { s.expectDoctor("") })
		})
	}
}

func TestProjectAndMod(t *testing.T) {
	for _, c := range []struct {
		host, file   string
		project, mod bool
	}{
		{"claude", "shop/.claude/settings.local.json", true, false},
		{"claude", ".claude/skills/guard/hooks/hooks.json", false, true},
		{"claude", "shop/.claude/skills/guard/hooks/command.ts", true, true},
		{"pi", "shop/.pi/extensions/guard.js", true, false},
	} {
		s := newSandbox(t)
		s.write("shop/README.md", "")
		if s.Mod = c.mod; c.project {
			s.Project = s.path("shop")
		}
		s.roundTrip(c.host, func() {
			if content := s.read(c.file); !strings.Contains(content, s.Hook) || strings.Contains(content, `"guard-hook"`) {
				t.Errorf("%s: %s", c.file, content)
			}
		})
	}
}

func TestTheModReplacesThePlainHooks(t *testing.T) {
	s := newSandbox(t)
	s.write(settingsFile, "{}")
	s.succeed(Install)
	for _, s.Mod = range []bool{true, false} {
		s.succeed(Install)
		if s.read(settingsFile) != "{}" || s.read(".claude/skills/guard/hooks/mod.tsx") == "" {
			t.Errorf("got %v", s.tree())
		}
	}
	s.expectDoctor("")
}

func TestTheMarketplacePluginHasTheInstallersHooks(t *testing.T) {
	argv := []string{"guard-hook", "--host", "claude"}
	edits, err := pluginFiles("plugin", argv)
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range edits {
		if want, _ := edit.add(nil); readText(edit.path) != string(want) {
			t.Errorf("%s should be\n%s", edit.path, want)
		}
	}
}

func TestSettingsKeepTheirForm(t *testing.T) {
	for name, content := range map[string]string{
		"empty":         "",
		"blank":         " \n",
		"no members":    "{ }",
		"one line":      `{"z":1,"a":{"b":[]}}`,
		"tabs and CRLF": "\uFEFF{\r\n\t\"z\": 1.50,\r\n\t\"a\": \"\\u00e9<\"\r\n}\r\n",
		"empty lists":   "{\n    \"hooks\": {\n        \"PreToolUse\": [ ]\n    }\n}",
		"repeated key":  `{"hooks": {}, "hooks": {"Stop": []}}`,
		"other hooks":   `{"hooks" : {"PreToolUse":[{"matcher":"Bash","hooks":[{"command":"my-guard-hook --host x"}]}]}}` + "\n\n",
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			s.write(settingsFile, content)
			s.roundTrip("claude", func() {
				got := s.read(settingsFile)
				var settings struct{ Hooks map[string][]any }
				s.must(json.Unmarshal([]byte(strings.TrimPrefix(got, "\uFEFF")), &settings))
				if len(settings.Hooks["PreToolUse"]) == 0 || !isSubsequence(strings.TrimSpace(content), got) {
					t.Errorf("got %s", got)
				}
				if strings.Contains(content, "\r\n") && strings.Count(got, "\n") != strings.Count(got, "\r\n") {
					t.Errorf("mixed line endings: %q", got)
				}
				if backup, ok := s.tree()[settingsFile+claude.BackupSuffix]; !ok || backup != content {
					t.Errorf("backup: %q", backup)
				}
			})
		})
	}
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		part = strings.TrimPrefix(part, whole[i:i+1])
	}
	return part == ""
}

func TestUnusableSettingsAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		`{"model": `:                   "line 1, column",
		"\xff\xfe{\x00}\x00":           "UTF-8",
		"{\n// mine\n}":                "comments",
		`[]`:                           "not a JSON object",
		`{"hooks": []}`:                "hooks is not an object",
		`{"hooks":{"PreToolUse":"x"}}`: "hooks.PreToolUse is not a list",
	} {
		s := newSandbox(t)
		s.write(settingsFile, content)
		before := s.tree()
		if got := s.do(Install); !strings.Contains(got, want) || !strings.Contains(got, `"onFailure": "block"`) {
			t.Errorf("%q: got %s", content, got)
		}
		s.succeed(Uninstall)
		s.expectTree(content, before)
	}
}

func TestSomebodyElsesFileOfTheSameNameIsLeftAlone(t *testing.T) {
	for host, file := range map[string]string{
		"pi":       ".pi/agent/extensions/guard.js",
		"copilot":  ".copilot/hooks/guard.json",
		"openclaw": ".openclaw/extensions/guard/package.json",
		"claude":   ".claude/skills/guard/hooks/hooks.json",
	} {
		s := newSandbox(t)
		s.Mod = true
		s.write(file, `{"name": "guard", "author": "somebody else"}`)
		s.write(".openclaw/openclaw.json", `{"plugins": {"entries": {"other": {}}}}`)
		before := s.tree()
		if got := s.do(Install, host); !strings.Contains(got, file+" untouched") {
			t.Errorf("%s: got %q", host, got)
		}
		s.succeed(Uninstall)
		s.expectTree(host, before)
	}
}

func TestLinksAndModesSurvive(t *testing.T) {
	s := newSandbox(t)
	s.write("dotfiles/claude.json", "{}\n")
	s.write(".claude/CLAUDE.md", "")
	s.must(os.Symlink("claude.json", s.path("dotfiles/link")))
	s.must(os.Symlink("../dotfiles/link", s.path(settingsFile)))
	s.must(os.Chmod(s.path(settingsFile), 0o660))
	s.roundTrip("claude", func() {
		info, err := os.Stat(s.path("dotfiles/claude.json"))
		if err != nil || info.Mode() != 0o660 || !claude.ReadSettings(s.path("dotfiles/claude.json")).Hooked {
			t.Errorf("got %v, %v", info, err)
		}
	})

	s.must(os.Chmod(s.path(settingsFile), 0o444))
	if got := s.do(Install); !strings.Contains(got, "read-only") || !strings.Contains(got, s.Hook) || s.read(settingsFile) != "{}\n" {
		t.Errorf("got %s", got)
	}
	s.must(os.Remove(s.path("dotfiles/claude.json")))
	if got := s.do(Install); !strings.Contains(got, "leads nowhere") {
		t.Errorf("got %s", got)
	}
}

func TestLaterEditsSurviveAMoveAndUninstalling(t *testing.T) {
	s := newSandbox(t)
	s.write(settingsFile, "{\n  \"model\": \"old\"\n}\n")
	s.succeed(Install)
	edited := strings.Replace(s.read(settingsFile), "old", "new", 1)
	s.write(settingsFile, strings.Replace(edited, `"hooks": [`, `"hooks": [{"command": "mine"},`, 1))
	s.Hook = "/moved/guard-hook"
	s.succeed(Install)
	if got := s.read(settingsFile); strings.Contains(got, s.Home) || strings.Count(got, s.Hook+`"`) != len(claudeHooks(s.argv(""))) {
		t.Errorf("got %s", got)
	}
	s.must(os.RemoveAll(s.State))
	s.succeed(Uninstall)
	if got := gjson.Get(s.read(settingsFile), "@ugly").Raw; got != `{"model":"new","hooks":{"PreToolUse":[{"hooks":[{"command":"mine"}]}]}}` {
		t.Errorf("got %s", got)
	}
}

func TestCommasAndCommentsSurviveUninstallingWithoutABackup(t *testing.T) {
	const file = ".gemini/settings.json"
	for _, content := range []string{"{\n  \"a\": 1, // one\n}\n", "{\n  \"a\": 1\n}\n// the end", `{"hooks":{"BeforeTool":[{},],},}`} {
		s := newSandbox(t)
		s.write(file, content)
		s.succeed(Install)
		s.must(os.Remove(s.path(file + claude.BackupSuffix)))
		if s.succeed(Uninstall); s.read(file) != content {
			t.Errorf("got %q, want %q", s.read(file), content)
		}
	}
}

func TestUninstallingLeavesNoCommaBehind(t *testing.T) {
	s := newSandbox(t)
	s.write(settingsFile, "{ \"model\": \"m\"\n, \"hooks\": {\"Stop\": [{\"command\": \"/bin/guard-hook --host claude\"}]}\n}")
	if s.succeed(Uninstall); s.read(settingsFile) != "{ \"model\": \"m\"\n}" {
		t.Errorf("got %q", s.read(settingsFile))
	}
}

func TestOpenClawsJSON5TakesTheEntryByHand(t *testing.T) {
	const file = ".openclaw/openclaw.json"
	s := newSandbox(t)
	s.write(file, "{gateway: {mode: 'local'}}")
	if got := s.do(Install); !strings.Contains(got, "allowConversationAccess") {
		t.Errorf("got %s", got)
	}
	s.write(file, "{plugins: {entries: {guard: {enabled: true}}}}")
	s.roundTrip("openclaw", func() { s.expectDoctor("") })
}

func TestGooseForgetsThePlugin(t *testing.T) {
	for before, after := range map[string]string{
		"# mine\r\nplugins:\r\n  PLUGIN:\r\n    enabled: true\r\nmodel: m\r\n":   "# mine\r\nmodel: m\r\n",
		"plugins:\n  PLUGIN:\n    enabled: true\n  /other:\n    enabled: true\n": "plugins:\n  /other:\n    enabled: true\n",
	} {
		s := newSandbox(t)
		s.succeed(Install, "goose")
		s.write(".config/goose/config.yaml", strings.Replace(before, "PLUGIN", goosePlugin(s.Setup), 1))
		s.succeed(Uninstall)
		if got := s.read(".config/goose/config.yaml"); got != after {
			t.Errorf("got %q, want %q", got, after)
		}
	}
}
