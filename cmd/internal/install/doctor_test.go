package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// expectDoctor looks for one failed check that holds the text, or with "" for a clean bill.
func (s sandbox) expectDoctor(want string) {
	s.Helper()
	cwd := s.path("shop")
	if !exists(cwd) {
		cwd = s.TempDir()
	}
	checks := Doctor(s.Context(), s.Setup, cwd)
	var failures []string
	for _, check := range checks {
		if !check.OK && check.Fix != "" {
			failures = append(failures, check.Detail)
		}
	}
	if len(checks) == 0 || want == "" && len(failures) > 0 || want != "" && (len(failures) != 1 || !strings.Contains(failures[0], want)) {
		s.Errorf("got %+v, want %q", checks, want)
	}
}

func TestDoctorFindsWhatLeavesAnAgentUnguarded(t *testing.T) {
	// In a file's name and content, NAME and PLUGIN are the name and path of goose's plugin.
	for _, c := range []struct{ host, file, content, want string }{
		{"claude", settingsFile, `{}`, "not installed"},
		{"claude", "shop/.claude/settings.json", `{"disableAllHooks": true}`, "disableAllHooks in"},
		{"claude", "shop/.claude/settings.local.json", `{"enabledPlugins": {"guard@skills-dir": false}}`, "enabledPlugins.guard@"},
		{"claude", "bin/guard-hook", "#!/bin/sh\n", "did not deny"},
		{"claude", "bin/guard-hook", "#!/bin/sh\necho '[guard] data_loss'; exit 1", "exit status 1"},
		{"claude", "bin/guard-hook", "#!/bin/sh\necho '[guard] the disk is full' >&2; exit 2", "cannot decide: [guard] the disk is full"},
		{"pi", ".pi/agent/settings.json", `{"extensions": ["-extensions/guard.js"]}`, "under extensions"},
		{"pi", ".pi/agent/settings.json", `{"extensions": ["!*"]}`, "under extensions"},
		{"pi", ".pi/agent/settings.json", `{"extensions": ["-other.js", "guard.js"]}`, ""},
		{"pi", ".pi/agent/extensions/.gitignore", "# mine\r\n\r\n*.js\r\n", "*.js in"},
		{"pi", ".pi/agent/extensions/index.js", "", "in place of"},
		{"pi", "shop/.pi/settings.json", `{"shellCommandPrefix": "x"}`, "runs unchecked"},
		{"openclaw", ".openclaw/openclaw.json", `{}`, "is not enabled"},
		{"goose", "shop/.config/goose/settings.json", `{"disabledPlugins": ["NAME"]}`, "disabledPlugins"},
		{"goose", "shop/.config/goose/settings.json", `{"disabledPlugins": ["guard"]}`, ""},
		{"goose", "shop/.agents/plugins/NAME/plugin.json", `{}`, "hides"},
		{"goose", ".config/goose/config.yaml", "plugins:\n  PLUGIN:\n    enabled: false\n", "enabled: false"},
	} {
		t.Run(c.host+" "+c.file, func(t *testing.T) {
			s := newSandbox(t)
			s.succeed(Install, c.host)
			fill := strings.NewReplacer("NAME", filepath.Base(goosePlugin(s.Setup)), "PLUGIN", goosePlugin(s.Setup)).Replace
			s.write(fill(c.file), fill(c.content))
			s.expectDoctor(c.want)
		})
	}
}

func TestDoctorFindsAMovedProgram(t *testing.T) {
	for _, host := range Names() {
		s := newSandbox(t)
		s.succeed(Install, host)
		s.must(os.Remove(s.Hook))
		s.expectDoctor("is gone")
	}
}

func TestDoctorFollowsWrappedServers(t *testing.T) {
	s := newSandbox(t)
	s.write("mcp.json", `{"mcpServers": {"files": {"command": "npx"}, "web": {"url": "https://example.com"}}}`)
	s.succeed(WrapServers, s.path("mcp.json"))
	s.expectDoctor("is gone")
	s.write("bin/guard", "")
	s.expectDoctor("")
	s.write("mcp.json", strings.Replace(s.read("mcp.json"), `"web"`, `"added": {"command": "uvx"}, "web"`, 1))
	s.expectDoctor(`"added" in`)
	if got := Guarded(s.Setup, s.Home); len(got) != 1 || !strings.HasSuffix(got[0], "mcp.json") {
		t.Errorf("guarded: %q", got)
	}
	s.succeed(UnwrapServers, s.path("mcp.json"))
	s.expectDoctor("none has Guard")
}

func TestDoctorFindsANarrowedHook(t *testing.T) {
	s := newSandbox(t)
	s.succeed(Install, "claude")
	s.write(settingsFile, strings.Replace(s.read(settingsFile), `"hooks": [`, `"matcher": "Bash", "hooks": [`, 1))
	s.expectDoctor("changed")
	s.succeed(Install, "claude")
	s.expectDoctor("")
}
