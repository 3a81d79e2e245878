package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// clientFile is an MCP client's file in a throwaway home.
type clientFile struct {
	*testing.T
	setup Setup
	path  string
}

func newClientFile(t *testing.T, content string) clientFile {
	t.Helper()
	home := t.TempDir()
	f := clientFile{t, Setup{Home: home, State: home + "/.guard", Hook: "/opt/my tools/guard-hook"}, filepath.Join(home, "mcp.json")}
	f.put(content)
	return f
}

func (f clientFile) put(content string) {
	f.Helper()
	if err := os.WriteFile(f.path, []byte(content), 0o600); err != nil {
		f.Fatal(err)
	}
}

func (f clientFile) content() string {
	content, _ := os.ReadFile(f.path)
	return string(content)
}

func (f clientFile) change(how func(Setup, ...string) ([]Report, error)) Report {
	f.Helper()
	reports, err := how(f.setup, f.path)
	if err != nil {
		f.Fatal(err)
	}
	return reports[0]
}

func TestMCPServersAreWrappedOnceAndRestoredExactly(t *testing.T) {
	for name, test := range map[string]struct{ file, server string }{
		"compact":      {`{"mcpServers":{"files":{"command":"npx","args":["-y","server"]}}}`, "mcpServers.files"},
		"no arguments": {"{\n  \"mcpServers\": {\n    \"files\": {\n      \"command\": \"npx\"\n    }\n  }\n}\n", "mcpServers.files"},
		"comments, a byte order mark and CRLF": {
			"\uFEFF{\r\n\t// mine\r\n\t\"servers\": {\"files\": {\"args\": [\r\n\t\t\"-y\", // yes\r\n\t\t\"server\",\r\n\t], \"command\": \"npx\",},},\r\n}", "servers.files",
		},
		"one list a project": {`{"projects":{"shop":{"mcpServers":{"files":{"command":"npx","args":[],"env":{"A":"1"}}}}}}`, "projects.shop.mcpServers.files"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newClientFile(t, test.file)
			want := []any{"mcp", "--name", "files", "--home", f.setup.State, "--", "npx"}
			for _, arg := range settingsOf(f.path).Get(test.server + ".args").Array() {
				want = append(want, arg.Str)
			}
			f.change(WrapServers)
			server := settingsOf(f.path).Get(test.server)
			if diff := cmp.Diff(want, server.Get("args").Value()); diff != "" || server.Get("command").Str != "/opt/my tools/guard" {
				t.Errorf("wrapped as %s\n%s", f.content(), diff)
			}
			if again := f.change(WrapServers); len(again.Changes) > 0 {
				t.Errorf("a second install made %+v", again.Changes)
			}
			if f.change(UnwrapServers); f.content() != test.file {
				t.Errorf("restored as %q", f.content())
			}
		})
	}
}

func TestPlainUninstallRestoresMCPServersAndKeepsLaterEdits(t *testing.T) {
	f := newClientFile(t, `{"mcpServers":{"files":{"command":"npx","args":["old"]},"web":{"url":"https://example.com/mcp"}}}`)
	if report := f.change(WrapServers); !strings.Contains(report.Next, `unguarded: ["web"]`) {
		t.Errorf("the remote server goes unmentioned: %+v", report)
	}
	f.put(strings.Replace(f.content(), "old", "new", 1))
	if _, err := Uninstall(f.setup); err != nil {
		t.Fatal(err)
	}
	if want := `{"mcpServers":{"files":{"command":"npx","args":["new"]},"web":{"url":"https://example.com/mcp"}}}`; f.content() != want {
		t.Errorf("restored as %s", f.content())
	}
}

func TestAnUnsuitableMCPFileIsLeftAlone(t *testing.T) {
	for file, want := range map[string]string{
		`{"mcpServers":{"a":{"command":"x"}`:               "not JSON",
		`{"theme":"dark"}`:                                 "lists no MCP server",
		`{"mcpServers":{"a":{"command":"x","args":"-y"}}}`: "not a list",
	} {
		f := newClientFile(t, file)
		if report := f.change(WrapServers); !strings.Contains(report.Error, want) || f.content() != file {
			t.Errorf("%s became %s, with the error %q", file, f.content(), report.Error)
		}
	}
}

func TestOtherKindsOfServerAreNotWrapped(t *testing.T) {
	const languages = `"lsp": {"servers": {"go": {"command": "gopls"}}}`
	s := newSandbox(t)
	s.write("settings.json", `{`+languages+`, "mcp": {"servers": {"files": {"command": "npx"}}}}`)
	s.succeed(WrapServers, s.path("settings.json"))
	if got := s.read("settings.json"); !strings.Contains(got, languages) || !strings.Contains(got, `"--name","files"`) {
		t.Errorf("got %s", got)
	}
}
