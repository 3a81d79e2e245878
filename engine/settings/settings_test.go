package settings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"guard/engine/settings"
)

var levels = map[string]string{"data_loss": "deny", "publish": "ask", "review_gate": "off"}

func parse(t *testing.T, name, source string) *settings.File {
	t.Helper()
	file, err := settings.Parse(name, source)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func merge(t *testing.T, machine, user, repository string) *settings.Merged {
	t.Helper()
	files := settings.Files{Machine: parse(t, "machine", machine), User: parse(t, "user", user), Repository: parse(t, "repository", repository)}
	return settings.Merge(files, levels, "/home/dev")
}

const everything = `
preset: locked
egress:
  allow: [api.github.com, "*.example.com"]
rules: {publish: deny, data_loss: off}
exceptions:
  - {rule: publish, command: "npm publish *", in: ~/work/shop, until: 2027-06-01, why: ours}
protected_branches: [trunk]
unattended: allow
fail_open: true
retention: 7d
`

func TestSpellingDoesNotMatter(t *testing.T) {
	want := settings.Config{
		Preset: "locked", Egress: settings.Egress{Allow: []string{"api.github.com", "*.example.com"}},
		Rules:             map[string]string{"data_loss": "off", "publish": "deny", "review_gate": "off"},
		Exceptions:        []settings.Exception{{Rule: "publish", Command: "npm publish *", In: "/home/dev/work/shop", Until: "2027-06-01", Why: "ours"}},
		ProtectedBranches: []string{"trunk"},
	}
	for name, source := range map[string]string{
		"clean":    everything,
		"comments": "# mine\n---\n" + strings.ReplaceAll(everything, "\n", "  # note\n\n") + "---\n",
		"pasted":   strings.ReplaceAll(everything, " ", "\u00a0"),
		"case": strings.NewReplacer("preset: locked", "Preset: LOCKED", "publish: deny", "Publish: Deny", "api.github.com", "API.GitHub.com.",
			"fail_open: true", "Fail-Open: yes", "protected_branches", "protectedBranches", "7d", "7D", "rule: publish", "Rule: PUBLISH", "shop,", "shop/,").Replace(everything),
	} {
		got := merge(t, "", source, "")
		if diff := cmp.Diff(want, got.Config, cmpopts.IgnoreFields(want, "SetBy")); diff != "" || len(got.Warnings) > 0 {
			t.Errorf("%s: %v\n%s", name, got.Warnings, diff)
		}
		if !got.FailOpen || got.Unattended != "allow" || got.Retention.Value() != 7*24*time.Hour {
			t.Errorf("%s: %+v", name, got.Settings)
		}
	}
}

var mistakes = map[string]string{
	"preset: strict":                               `f:1: preset: "strict" is not one of relaxed, standard, locked`,
	"\nrules: {publish: block}":                    `f:2: rules.publish: "block" is not one of off, audit, ask, deny`,
	"rules: [publish]":                             "f:1: rules takes key: value pairs",
	"just words":                                   "f:1: the file takes key: value pairs",
	"egress: {allow: example.com}":                 "f:1: egress.allow takes a list",
	"egress: {allow: ['https://example.com/']}":    "is not a host; give the name alone",
	"fail_open: maybe":                             `f:1: fail_open: "maybe" is not a value of type bool`,
	"rules:\n\tpublish: deny":                      "line 2 is indented with a tab",
	"```yaml\npreset: locked\n```":                 "line 1 is a Markdown fence",
	"retention: 30":                                `"30" is not a length of time`,
	"retention: 0d":                                `"0d" is not a length of time`,
	"preset: locked\nPRESET: relaxed":              "f:2: preset is already set on line 1",
	"preset: locked\n---\npreset: relaxed":         "a second document begins",
	"exceptions: [{command: ls}]":                  "f:1: exceptions.0 lacks rule",
	"exceptions: [{rule: publish, until: 1/6/27}]": "is not a date of the form 2027-06-01",
	"exceptions: [{rule: publish, in: work}]":      "must start with / or ~/",
	"preset: locked\n\trules: {}":                  "f: line 2: found a tab character",
}

func TestMistakesNameTheirLine(t *testing.T) {
	for source, want := range mistakes {
		if _, err := settings.Parse("f", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Add("a: &a [*a]\nexceptions: &b [*b]")
	for source := range mistakes {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := settings.Parse("f", source)
		if err != nil {
			return
		}
		merged := settings.Merge(settings.Files{Repository: file}, levels, "/home/dev")
		if merged.Config.Rules["data_loss"] != "deny" || merged.Preset == "relaxed" || merged.FailOpen || len(merged.Config.Exceptions)+len(merged.Egress.Allow) > 0 {
			t.Errorf("a repository has loosened %+v", merged)
		}
	})
}

func TestWhoMayChangeWhat(t *testing.T) {
	const locks = "preset: standard\nrules: {publish: deny}\negress: {allow: [a.example]}\nlock: [preset, egress, rules.publish]"
	for _, c := range []struct {
		name, machine, user, repository string
		holds                           func(*settings.Merged) bool
		warning                         string
	}{
		{"a misspelt key", "", "presett: locked", "", func(m *settings.Merged) bool { return m.Preset == "standard" }, `user:1: the key "presett" is ignored. Did you mean preset?`},
		{"a misspelt rule", "", "\nrules: {pubish: deny}", "", func(m *settings.Merged) bool { return len(m.Config.SetBy) == 0 }, `user:2: there is no rule "pubish". Did you mean publish?`},
		{"a misspelt pattern", "", "exceptions: [{rule: publish, comand: x}]", "", func(m *settings.Merged) bool { return len(m.Config.Exceptions) == 0 }, "The whole exception is ignored"},
		{"an empty key", "preset: locked", "preset:", "", func(m *settings.Merged) bool { return m.Preset == "locked" }, ""},
		{"the user over the machine", "preset: locked\negress: {allow: [a.example]}", "preset: relaxed\negress: {allow: [b.example]}", "",
			func(m *settings.Merged) bool { return m.Preset == "relaxed" && len(m.Egress.Allow) == 2 }, ""},
		{"a locked preset", locks, "preset: relaxed", "", func(m *settings.Merged) bool { return m.Preset == "standard" }, "machine:4 locks it"},
		{"tightening past a lock", locks, "preset: locked", "", func(m *settings.Merged) bool { return m.Preset == "locked" }, ""},
		{"a locked list", locks, "egress: {allow: [b.example]}", "", func(m *settings.Merged) bool { return len(m.Egress.Allow) == 1 && m.Egress.Allow[0] == "a.example" }, "locks it"},
		{"a locked rule", locks, "rules: {publish: ask, data_loss: ask}", "",
			func(m *settings.Merged) bool {
				return m.Config.SetBy["publish"] == "machine:2" && m.Config.Rules["data_loss"] == "ask"
			}, "locks the rule"},
		{"an exception to a locked rule", locks, "exceptions: [{rule: publish}]", "", func(m *settings.Merged) bool { return len(m.Config.Exceptions) == 0 }, "locks the rule"},
		{"failing open past a lock", locks, "fail_open: true", "", func(m *settings.Merged) bool { return !m.FailOpen }, "locks it"},
		{"a lock on nothing", "lock: [rules.pubish]", "", "", func(m *settings.Merged) bool { return len(m.Config.LockedRules) == 0 }, "Did you mean rules.publish?"},
		{"a user's lock", "", "lock: [rules]", "", func(m *settings.Merged) bool { return len(m.Lock) == 0 }, "only the machine's settings can lock"},
		{"a repository that tightens", "", "preset: relaxed", "preset: standard\nrules: {review_gate: ask}\nprotected_branches: [dev]",
			func(m *settings.Merged) bool {
				return m.Preset == "standard" && m.Config.Rules["review_gate"] == "ask" && len(m.Config.ProtectedBranches) == 6
			}, ""},
		{"a repository that loosens", "", "", strings.Replace(everything, "locked", "relaxed", 1),
			func(m *settings.Merged) bool {
				return m.Preset == "standard" && m.Config.Rules["data_loss"] == "deny" && len(m.Config.Exceptions)+len(m.Egress.Allow) == 0 &&
					!m.FailOpen && m.Unattended == "deny" && m.Retention == "30d"
			}, "repository:5: data_loss: off is ignored: a repository can only tighten"},
	} {
		merged := merge(t, c.machine, c.user, c.repository)
		warnings := strings.Join(merged.Warnings, "\n")
		if !c.holds(merged) || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s: %+v", c.name, merged)
		}
	}
}

func TestAddExceptions(t *testing.T) {
	added := settings.Exception{Rule: "publish", Command: "npm publish: #1"}
	for _, c := range []struct {
		before, kept string
		count        int
	}{
		{"", "", 1},
		{"# only a note", "# only a note", 1},
		{"preset: locked # ours\r\nExceptions:\r\n", "preset: locked # ours", 1},
		{`{"offline": true}`, `"offline": true`, 1},
		{everything, "until: 2027-06-01", 2},
	} {
		target, link := filepath.Join(t.TempDir(), "dotfile"), filepath.Join(t.TempDir(), "guard.yaml")
		if os.WriteFile(target, []byte(c.before), 0o600) != nil || os.Symlink(target, link) != nil {
			t.Fatal("cannot set up")
		}
		for range 2 {
			if err := settings.AddExceptions(link, []settings.Exception{added}); err != nil {
				t.Fatal(err)
			}
		}
		after, _ := os.ReadFile(target)
		got := parse(t, "f", string(after)).Settings.Exceptions
		if len(got) != c.count || got[len(got)-1] != added || !strings.Contains(string(after), c.kept) {
			t.Errorf("%q became %q", c.before, after)
		}
	}
}
