package places

import (
	"slices"
	"strings"
	"testing"
)

func TestPath(t *testing.T) {
	for path, want := range map[string]string{
		"/work/shop/src/app.py":                 "",
		"/usr":                                  "system_folder",
		"/private/etc":                          "system_folder",
		"/usr/src/app":                          "",
		"/var/cache/apt":                        "cache",
		"x/node_modules/a/server.key":           "cache",
		"x/dist/a.js":                           "build_output",
		"x/.env":                                "env_file secret_file",
		"x/.ENV.Local":                          "env_file secret_file",
		"x/.env.staging.template":               "",
		"x/.env.example":                        "",
		"x/.envrc":                              "token_config",
		"x/environment.ts":                      "",
		"~/.ssh/id_ed25519":                     "key_file credential_store secret_file",
		"~/.ssh/id_ed25519.pub":                 "credential_config",
		"~/.aws/config":                         "credential_config",
		"~/.ssh/work/config":                    "credential_config",
		"~/.aws/sso/cache/a.json":               "credential_store secret_file",
		"~/.cache/huggingface/token":            "cache credential_store secret_file",
		"~/.config/chromium/Default/Login Data": "credential_store secret_file",
		"/proc/12/environ":                      "system_folder process_environment secret_file",
		"/dev/nvme1n1":                          "block_device",
		"/dev/fd/2":                             "stream",
		"x/.claude/settings.local.json":         "agent_settings",
		"~/.claude/plans/cart.md":               "",
		"x/.claude/worktrees/a/src/app.py":      "",
		"x/CLAUDE.md":                           "",
		"~/.claude/CLAUDE.md":                   "user_instructions",
		"~/.pi/agent/extensions/x.js":           "agent_extension",
		"~/.pi/agent/extensions/.gitignore":     "agent_extension guard",
		"~/.agents/plugins/guard-3f9a/hooks/a":  "agent_extension guard",
		"x/.git":                                "git_dir",
		"x/.git/hooks/pre-commit":               "startup git_internal",
		"x/.git/hooks/pre-commit.sample":        "git_internal",
		"x/.github/workflows/ci.yml":            "",
		"~/.zshrc":                              "startup",
		"x/dotfiles/.zshrc":                     "",
		"/etc/cron.d/job":                       "system_folder startup",
		"~/Library/LaunchAgents/com.acme.plist": "startup",
		"x/.claude/skills/guard/hooks/mod.tsx":  "agent_extension guard",
		"x/.claude/skills/a/hooks/hooks.json":   "agent_extension",
		"x/.guard/policy/rule.rego":             "guard",
	} {
		if got := strings.Join(Path(path).Names(), " "); got != want {
			t.Errorf("Path(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestEveryKindOfTheTableHasABit(t *testing.T) {
	for name := range mustLoad[map[string][]string](pathsTable) {
		if !slices.Contains(kindNames[:], name) {
			t.Errorf("paths.yaml has the kind %q, which kinds.go lacks", name)
		}
	}
	if got := HoldsCredentials.Names(); !slices.Equal(got, kindNames[len(kindNames)-1:]) {
		t.Errorf("the last kind is named %q", got)
	}
}

func addresses() map[string]string {
	return map[string]string{
		"https://Example.COM.:8443/a?b#c":       "example.com",
		"example.com/a://b":                     "example.com",
		"localhost:3000/health":                 "localhost loopback",
		"https://api.github.com@a.example.org/": "a.example.org",
		"https://u:p@ss@example.org":            "example.org",
		"https://example.org#@localhost":        "example.org",
		"https://example.org?@localhost":        "example.org",
		`https://example.org\@localhost`:        "",
		"https://localhost.example.org":         "localhost.example.org",
		"https://127.0.0.1.example.org":         "127.0.0.1.example.org",
		"https://%77ebhook.site":                "webhook.site drop_site",
		"https://ｗebhook。site":                  "webhook.site drop_site",
		"https://a.ngrok-free.app":              "a.ngrok-free.app drop_site paste_site",
		"https://notwebhook.site":               "notwebhook.site",
		"http://127.1":                          "127.0.0.1 loopback",
		"http://2130706433/":                    "127.0.0.1 loopback",
		"http://0x7f.0.0.01":                    "127.0.0.1 loopback",
		"http://0127.0.0.1":                     "87.0.0.1",
		"http://0.0.0.0:80":                     "0.0.0.0 loopback",
		"http://[::1]:80/":                      "::1 loopback",
		"::1":                                   "::1 loopback",
		"http://[::ffff:127.0.0.1]":             "127.0.0.1 loopback",
		"10.1.2.3":                              "10.1.2.3 private",
		"dev@203.0.113.9:a/b@c":                 "203.0.113.9",
		"git@github.com:acme/shop.git":          "github.com forge",
		"http://localhost:$PORT/$path":          "localhost loopback",
		"https://$HOST/a":                       "",
		"http://localhost$REST":                 "",
		"file:///etc/hosts":                     "",
	}
}

func TestHost(t *testing.T) {
	for address, want := range addresses() {
		host := Host(address)
		if got := strings.Join(append([]string{host}, HostKinds(host)...), " "); got != want {
			t.Errorf("Host(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestRepository(t *testing.T) {
	for address, want := range map[string]string{
		"https://token@GitHub.com/Acme/Shop.git/": "github.com/acme/shop",
		"git@github.com:acme/shop.git":            "github.com/acme/shop",
		"ssh://git@github.com:22/acme/shop":       "github.com/acme/shop",
		"https://gitlab.com/acme/team/shop":       "gitlab.com/acme/team/shop",
		"https://github.com/$OWNER/shop":          "",
		"/srv/git/shop.git":                       "",
		"../shop":                                 "",
		"origin":                                  "",
	} {
		if got := Repository(address); got != want {
			t.Errorf("Repository(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestGitRuns(t *testing.T) {
	for setting, want := range map[string]bool{
		"core.hooksPath=/dev/null": true,
		"core.pager=less":          false,
		"core.pager=sh x":          true,
		"alias.co=checkout":        false,
		"alias.co=!sh x":           true,
		"filter.a.clean=x":         true,
		"user.name=Dev":            false,
	} {
		if key, value, _ := strings.Cut(setting, "="); GitRuns(key, value) != want {
			t.Errorf("GitRuns(%q) = %v", setting, !want)
		}
	}
}

func FuzzHost(f *testing.F) {
	for address := range addresses() {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		Repository(address)
		Domain(address)
		Path(address)
		if host := Host(address); strings.ContainsAny(host, "/@$ ") {
			t.Errorf("Host(%q) = %q", address, host)
		}
	})
}

func BenchmarkPath(b *testing.B) {
	for b.Loop() {
		Path("~/work/shop/src/cart/items.py")
	}
}
