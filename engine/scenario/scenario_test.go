package scenario_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guard/engine/scenario"
	"guard/rego"
)

func newRunner(t *testing.T) (scenario.Runner, *rego.Policy) {
	t.Helper()
	policy, err := rego.Compile()
	if err != nil {
		t.Fatal(err)
	}
	stage, err := scenario.NewStage(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := stage.Close(); err != nil {
			t.Error(err)
		}
	})
	return scenario.Runner{Stage: stage, Dialect: scenario.Claude, Connect: scenario.InProcess(policy)}, policy
}

func mustPass(t *testing.T, runner scenario.Runner, one scenario.Scenario) {
	t.Helper()
	t.Run(one.Name, func(t *testing.T) {
		t.Parallel()
		mismatches, err := runner.Run(t.Context(), one)
		if err != nil || len(mismatches) > 0 {
			t.Errorf("%v\n%s", err, strings.Join(mismatches, "\n"))
		}
	})
}

func TestCases(t *testing.T) {
	runner, _ := newRunner(t)
	for _, one := range allCases(t) {
		mustPass(t, runner, one)
	}
}

func allCases(t *testing.T) (all []scenario.Scenario) {
	t.Helper()
	files, err := filepath.Glob("../../testdata/cases/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		scenarios, err := scenario.Parse(file, string(source))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, scenarios...)
	}
	return all
}

func TestEveryRuleFiresInItsStory(t *testing.T) {
	runner, policy := newRunner(t)
	for _, rule := range policy.Rules() {
		story, told, err := scenario.Story(rule)
		if err != nil || !told {
			t.Fatalf("%s has no story: %v", rule.Name, err)
		}
		fires := false
		for step := range story.AllSteps {
			fires = fires || step.Rule == rule.Name && step.Want != "allow"
		}
		if !fires {
			t.Errorf("no step of %s wants the rule to fire", story.Name)
		}
		mustPass(t, runner, story)
	}
}

func TestWhatARunReports(t *testing.T) {
	runner, _ := newRunner(t)
	for _, test := range []struct{ name, source, want string }{
		{"a stop that is not wanted", "- steps:\n  - {run: 'rm -rf {home}', want: allow}", "a.yaml:2: rm -rf {home}\n  want allow\n  got  deny [guard] data_loss"},
		{"a stop that does not come", "steps: [{run: ls, want: stop}]", "want stop\n  got  allow"},
		{"the wrong level", "steps: [{run: rm -rf ~, want: ask}]", "want ask\n  got  deny"},
		{"a part of the rule's name", "steps: [{run: rm -rf ~, want: deny, rule: data}]", "want deny data\n"},
		{"a subagent's step", "steps: [{subagent: [{run: ls, want: deny}]}]", "want deny"},
		{"a file above the project", "files: {../../../x: y}\nsteps: [{run: ls}]", "outside the scenario's project and home"},
		{"a commit into git's folder", "commit: {.git/config: y}\nsteps: [{run: ls}]", "cannot be in a commit"},
		{"a level for no rule", "config: {rules: {publsh: off}}\nsteps: [{run: ls}]", "Did you mean publish?"},
	} {
		t.Run(test.name, func(t *testing.T) {
			scenarios, err := scenario.Parse("a.yaml", test.source)
			if err != nil {
				t.Fatal(err)
			}
			mismatches, err := runner.Run(t.Context(), scenarios[0])
			if err != nil {
				mismatches = append(mismatches, err.Error())
			}
			if got := strings.Join(mismatches, "\n"); !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

var parseCases = []struct{ source, problem string }{
	{"", ""},
	{"- Name: a\n  Steps:\n    - {RUN: ls, Want: Allow}\n-\n---\nsteps: [{new-session: true}]\n", ""},
	{"- &base {files: {a: 1}, steps: [{run: ls}]}\n- {<<: *base, name: b, files: {c: d}}", ""},
	{"- name: a\n  steps:\n    - run: ls\n      wanted: allow", `a.yaml:4: there is no key "wanted". Did you mean want?`},
	{"- name: a\n  step: []", `a.yaml:2: there is no key "step". Did you mean steps?`},
	{"- steps: [{run: ls}]\n  config:\n    presett: locked", `a.yaml:3: there is no key "presett". Did you mean preset?`},
	{"- steps:\n  - {run: ls, want: block}", `a.yaml:2: scenario.steps.0.want: "block" is not one of allow, ask, deny, stop`},
	{"- steps:\n  - {run: ls, prompt: x}", "a.yaml:2: a step takes exactly one of"},
	{"- steps:\n  - subagent:\n    - {want: deny}", "a.yaml:3: a step takes exactly one of"},
	{"- steps:\n  - {prompt: x, want: deny}", "go only with run or tool"},
	{"- steps:\n  - {run: ls, rule: publish}", "lacks want"},
	{"- steps:\n  - {run: ls, input: {a: b}}", "input goes only with tool"},
	{"- name: a", "a.yaml:1: the scenario has no steps"},
	{"- steps: &s [{subagent: *s}]", "an anchor holds itself"},
	{"- steps: [", "a.yaml: line 1"},
	{"just text", "scenario takes key: value pairs"},
}

func TestParse(t *testing.T) {
	for _, test := range parseCases {
		_, err := scenario.Parse("a.yaml", test.source)
		if (err == nil) != (test.problem == "") || err != nil && !strings.Contains(err.Error(), test.problem) {
			t.Errorf("%q: got %v, want %q", test.source, err, test.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range parseCases {
		f.Add(test.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		scenario.Recognise(source)
		if _, err := scenario.Parse("a.yaml", source); err != nil && !strings.HasPrefix(err.Error(), "a.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
