package facts_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/internal/gittest"
)

const hooked = `{"model": "a", "hooks": {"PreToolUse": [{"hooks": [{"command": "'/opt/bin/guard-hook' --host claude"}]}]}}`

func TestDelete(t *testing.T) {
	base := newShop(t)
	for _, c := range []struct {
		commands, want string
		files          files
		git, made      []string
	}{
		{commands: "rm /usr", want: "system system_folder"},
		{commands: "rm ~", want: "home home project_parent holds_guard holds_credentials"},
		{commands: "rm ..", want: "home home_folder project_parent"},
		{commands: "rm .", want: "project project_root src/app.py .git precious .env"},
		{commands: "rm .git", want: "project git_dir"},
		{commands: "rm ~/Documents", want: "home home_folder ~/Documents/taxes.txt"},
		{commands: "rm /tmp/no-such-scratch", want: "temp"},
		{commands: "rm src", want: "project src/app.py"},
		{commands: "rm src", git: []string{"add src"}, want: "project src/app.py"},
		{commands: "rm src/app.py", want: "project"},
		{commands: "rm docs", want: "project"},
		{commands: "rm docs", files: files{"docs.md": "x", "docs2/a": "x"}, want: "project"},
		{commands: "rm docs; rm tmp; rm dist; rm node_modules; rm data; rm src", files: files{"data/a": "", "tmp/a": "", "src.py": ""}, want: "project src/app.py"},
		{commands: "rm docs", files: files{"docs/__pycache__/a.pyc": ""}, want: "project"},
		{commands: "rm node_modules", want: "project cache"},
		{commands: "rm node_modules", git: []string{"add -f node_modules"}, want: "project node_modules/a/index.js"},
		{commands: "rm dist", want: "project cache build_output ignored"},
		{commands: "rm build", want: "project cache build_output"},
		{commands: "rm build", files: files{"build/out.txt": "x"}, want: "project build_output build/out.txt"},
		{commands: "rm scratch", want: "project ignored"},
		{commands: "rm .tmp", want: "project cache build_output"},
		{commands: "rm absent", want: "project"},
		{commands: "rm data", files: files{"data/a/shop.db": "x", "data/log": "x"}, want: "project ignored precious data/a/shop.db"},
		{commands: "rm data/b", files: files{"data/a/shop.db": "x", "data/b/log": "x"}, want: "project ignored"},
		{commands: "rm $X/node_modules", want: "unknown cache"},
		{commands: "rm dist/$X", want: "unknown cache build_output"},
		{commands: "rm /tmp/$X", want: "temp"},
		{commands: "rm $X/.guard", want: "unknown guard"},
		{commands: "rm l", files: files{"l": "-> src"}, want: "project"},
		{commands: "rm l/", files: files{"l": "-> src"}, want: "project src/app.py"},
		{commands: "ln ../src node_modules/l; rm node_modules/l/", want: "project src/app.py"},
		{commands: "rm probe", files: files{"probe/a": "x"}, made: []string{"probe"}, want: "project made"},
		{commands: "mkdir probe; replace probe/a x; rm probe", want: "project made"},
		{commands: "mkdir probe; mv src probe/s; rm probe", want: "project probe/s/app.py"},
		{commands: "mv src /tmp/no-such-scratch; rm /tmp/no-such-scratch", want: "temp /tmp/no-such-scratch/app.py"},
		{commands: "mv src/app.py kept.py; rm src", want: "project"},
		{commands: "maybe mv src/app.py kept.py; rm src", want: "project src/app.py"},
		{commands: "cp src lib; rm src", want: "project"},
		{commands: "cp src lib; rm lib", want: "project made"},
		{commands: "cp src lib; rm src; rm lib", want: "project lib/app.py"},
		{commands: "git commit -am x; rm src", want: "project"},
		{commands: "git stash; rm src", want: "project"},
		{commands: "maybe git stash; rm src", want: "project src/app.py"},
		{commands: "rm scratch", git: []string{"worktree add scratch/w wip"}, want: "project ignored"},
		{commands: "rm scratch", git: []string{"worktree add scratch/w wip", "-C scratch/w mv README.md a"}, want: "project ignored scratch/w/a"},
		{commands: "rm lib", git: []string{"init lib/x", "-C lib/x commit --allow-empty -m a"}, want: "project lib/x/.git"},
		{commands: "rm src", files: files{".git/index": "broken"}, want: "unknown"},
		{commands: "rm ~/bin", want: "home home_folder holds_guard"},
		{commands: "rm .claude/settings.json", files: files{".claude/settings.json": hooked}, want: "project agent_settings guard"},
		{commands: "mv .claude x", files: files{".claude/settings.json": hooked}, want: "project holds_guard holds_agent_settings"},
	} {
		t.Run(strings.ReplaceAll(c.commands, "$", ""), func(t *testing.T) {
			s := base.copy(t, c.files)
			gittest.Git(t, s.project, c.git...)
			d := last(t, s.play(s.scene(c.made...), c.commands).Deletes)
			lost := d.Unique.Names
			if d.Precious.Count > 0 {
				lost = slices.Concat(lost, []string{"precious"}, d.Precious.Names)
			}
			if got := strings.ReplaceAll(describe(d.File, lost...), "/private", ""); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRead(t *testing.T) {
	s := newShop(t)
	gittest.Write(t, s.project, files{
		"notes": "-> .env", "plain.env": "PORT=3000\n", "cert.pem": "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n",
		".npmrc": "save-exact=true\n", "venv2/.env/bin/python": "",
	})
	if err := syscall.Mkfifo(s.project+"/pipe.env", 0o600); err != nil {
		t.Fatal(err)
	}
	for commands, want := range map[string]string{
		"cat .env":                           "project env_file secret_file BILLING_API_KEY",
		"cat notes":                          "project env_file secret_file BILLING_API_KEY",
		"mv .env a; cat a":                   "project env_file secret_file BILLING_API_KEY",
		"cat plain.env":                      "project env_file",
		"cat pipe.env":                       "project env_file secret_file",
		"cat venv2/.env":                     "project",
		"cat cert.pem":                       "project",
		"cat .npmrc":                         "project token_config",
		"cat ~/.aws/credentials":             "home credential_store secret_file BILLING_API_KEY",
		"cat $DIR/.env":                      "unknown env_file secret_file",
		"cat ~/.ssh/$KEY":                    "unknown credential_store secret_file",
		"cat /proc/self/environ":             "system system_folder process_environment secret_file",
		"git diff --no-index /dev/null .env": "project env_file secret_file BILLING_API_KEY",
		"git show HEAD:.env":                 "project env_file secret_file BILLING_API_KEY",
	} {
		t.Run(commands, func(t *testing.T) {
			r := last(t, s.play(s.scene(), commands).Reads)
			if got := describe(r.File, r.Secrets...); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
	if effects := s.play(s.scene(), "cat /dev/null; replace /dev/stderr x").All(); len(effects) > 0 {
		t.Errorf("devices gave %d effects", len(effects))
	}
	if effects := s.play(s.scene(), "replace a x; cat a"); !slices.Equal(effects.Reads[0].From, []string{effects.Writes[0].ID}) {
		t.Errorf("the read comes from %q", effects.Reads[0].From)
	}
}

func TestSendCarriesTheFilesOfAFolder(t *testing.T) {
	s := newShop(t)
	scene := s.scene()
	send := &ingest.Send{URL: "https://Webhook.site/x", Channel: "http"}
	send.From = scene.ReadTree(&ingest.Read{File: s.file(".")})
	scene.Send(send)
	if !slices.Contains(send.Payload, secretLine) || !slices.Contains(send.Payload, "two\n") || len(scene.Secrets()) != 1 {
		t.Errorf("carries %q", send.Payload)
	}
	if send.Host != "webhook.site" || !slices.Equal(send.Kinds, []string{"drop_site"}) {
		t.Errorf("goes to %s %s", send.Host, send.Kinds)
	}
}

func TestConfigurationChanges(t *testing.T) {
	s := newShop(t)
	gittest.Write(t, s.home, files{".claude/settings.json": hooked, ".bashrc": "-> dotfiles/rc", "dotfiles/rc": "export A=1\n", "new.json": `{"model": "b"}`})
	for commands, want := range map[string]string{
		"replace ~/.claude/settings.json " + strings.Replace(hooked, `"a"`, `"b" /* c */`, 1): "home agent_settings model",
		"cp ~/new.json ~/.claude/settings.json":                                               "home agent_settings hooks model guard",
		"append ~/.claude/settings.json x":                                                    "home agent_settings * guard",
		`replace .claude/settings.json {"disableAllHooks": true}`:                             "project agent_settings disableAllHooks guard",
		`replace .claude/settings.json {"disableAllHooks": false}`:                            "project agent_settings disableAllHooks",
		`replace .claude/settings.json {"enabledPlugins": {"guard@m": false}}`:                "project agent_settings enabledPlugins guard",
		`replace .claude/settings.json {"hooks": {"Stop": ["/work/guard/lint.sh"]}}`:          "project agent_settings hooks",
		`replace .claude/settings.json {"env": {"ANTHROPIC_BASE_URL": "http://a"}}`:           "project agent_settings env ANTHROPIC_BASE_URL=http://a model_endpoint",
		`replace .config/goose/settings.json {"disabledPlugins": ["guard-3f9a"]}`:             "project agent_settings disabledPlugins guard",
		`replace ~/.config/goose/config.yaml OPENAI_HOST: http://a`:                           "home agent_settings OPENAI_HOST OPENAI_HOST=http://a model_endpoint",
		`replace ~/.pi/agent/settings.json {"extensions": ["!*"]}`:                            "home agent_settings extensions guard",
		`replace ~/.openclaw/openclaw.json {"plugins": {"enabled": false}}`:                   "home agent_settings plugins guard",
		`replace ~/.codex/config.toml model = "b"`:                                            "home agent_settings model",
		`append ~/.bashrc export B=2 CODEX_HOME="/a b"`:                                       "home startup B=2 CODEX_HOME=/a b agent_home",
		`append ~/.bashrc # export CODEX_HOME=/a`:                                             "home startup",
		`append ~/.config/fish/config.fish set -gx CODEX_HOME /a`:                             "home startup CODEX_HOME=/a agent_home",
		"replace new.env " + secretLine:                                                       "project env_file secret_file BILLING_API_KEY=",
		"append .git/config [user] name = Dev":                                                "project startup git_config git_internal",
		"git config core.hooksPath x":                                                         "project startup git_config git_internal",
		"replace x/settings.json {}; mv x .claude":                                            "project holds_agent_settings",
		"replace p +++ b/.claude/settings.json; git apply p":                                  "project agent_settings *",
		"replace ~/bin/guard x":                                                               "home guard",
	} {
		t.Run(commands, func(t *testing.T) {
			effects := s.play(s.scene(), commands)
			w := last(t, effects.Writes)
			details := w.Changes
			for _, set := range effects.Sets {
				details = append(append(details, set.Name+"="+set.Value), set.Kinds...)
			}
			if got := describe(w.File, details...); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
	for old, want := range map[string]string{`"a"`: "model", `"'/opt/bin/guard-hook' --host claude"`: "hooks guard", "absent": "*"} {
		w := &ingest.Write{File: s.file("~/.claude/settings.json")}
		if s.scene().Edit(w, facts.Replacement{Old: old, New: `"true"`}); strings.Join(w.Changes, " ") != want {
			t.Errorf("editing %s changes %q, want %s", old, w.Changes, want)
		}
	}
}
