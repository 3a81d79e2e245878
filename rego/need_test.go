package rego

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"
)

type testRun struct {
	Args    []string       `json:"args"`
	Command string         `json:"command"`
	Flags   map[string]any `json:"flags"`
	Shown   bool           `json:"shown"`
}

type testInput struct {
	Runs   map[string][]*testRun `json:"runs"`
	Result *struct {
		OK bool `json:"ok"`
	} `json:"result,omitempty"`
}

const testHelpers = `
all_runs contains run if { some runs in input.runs; some run in runs }
pushes contains run if { some run in input.runs.git; run.command == "push" }
two_ways contains run if some run in input.runs.git
two_ways contains run if some run in input.runs.ls
is(run, command) if run.command == command
default forced(_) := false
forced(run) if run.flags.force
default any_git := false
any_git if input.runs.git
kind := "git" if input.runs.git else := "other"
late := 1 if false else := 2 if any_git
writing := {"push", "commit"}
by_name[name] := runs if some name, runs in input.runs
`

// Each body is tried on each input. It must never be skipped where it fires, and where it is
// marked exact it must be skipped wherever it does not.
func TestOnlyWhatCannotFireIsSkipped(t *testing.T) {
	inputs := []testInput{
		{},
		{Runs: map[string][]*testRun{"ls": {{Shown: true}}}},
		{Runs: map[string][]*testRun{"git": {{Command: "status", Args: []string{"status"}, Flags: map[string]any{"force": false}}}}},
		{Runs: map[string][]*testRun{"git": {{Command: "push", Args: []string{"push", "-f"}, Flags: map[string]any{"force": true}}}}},
	}
	bodies := map[string]bool{
		`input.runs.git`:  true,
		`input.result.ok`: true,
		`some run in input.runs.git; run.command == "push"`:             true,
		`some run in input.runs.git; "push" == run.command`:             true,
		`some run in input.runs.git; run.command != "push"`:             true,
		`some run in input.runs.git; run.command in {"push", "commit"}`: true,
		`some run in input.runs.git; run.command in writing`:            true,
		`some run in input.runs.git; "-f" in run.args`:                  true,
		`some run in input.runs.git; run.flags.force`:                   true,
		`input.runs.git[_].args[1] == "-f"`:                             true,
		`some run in all_runs; run.shown`:                               true,
		`some run in all_runs; is(run, "push")`:                         true,
		`some run in all_runs; forced(run)`:                             true,
		`some run in all_runs; count(run.args) > 0`:                     true,
		`some run in all_runs; count(run.command) > 0`:                  true,
		`some _ in pushes`:                                              true,
		`any_git`:                                                       true,
		`some run in two_ways; run.shown`:                               false,
		`some run in all_runs; forced(run) == false`:                    false,
		`some run in all_runs; run.shown == false`:                      false,
		`some run in all_runs; not run.shown`:                           false,
		`some run in all_runs; run.command in {"push", 1}`:              false,
		`object.get(input, "runs", {}) != {}`:                           false,
		`some field in ["runs"]; input[field].ls`:                       false,
		`[1 | input.runs.ls] == [1]`:                                    false,
		`late == 2`:                                                     false,
		`data.guard.lib[_].seen`:                                        false,
		`not input.runs.git`:                                            false,
		`any_git == false`:                                              false,
		`kind == "other"`:                                               false,
		`count(pushes) == 0`:                                            false,
		`pushes == set()`:                                               false,
		`pushes`:                                                        false,
		`by_name == {}`:                                                 false,
		`by_name.ls`:                                                    false,
		`[run | some run in input.runs.git] == []`:                      false,
		`every run in all_runs { run.shown }`:                           false,
		`any_git with input as {"runs": {"git": []}}`:                   false,
		`object.get(input.runs, "git", "none") == "none"`:               false,
		`some name, _ in input.runs; name == "ls"`:                      false,
		`some name in {"git", "ls"}; input.runs[name]`:                  false,
		`some run in all_runs; [run.command, run.shown] == ["", true]`:  false,
	}
	files, names := map[string]string{}, map[string]string{}
	for body := range bodies {
		name := fmt.Sprint("r", len(files))
		names[name] = body
		files[name+".rego"] = fmt.Sprintf("package guard.rules.%s\nfindings contains {\"reason\": \"r\"} if { %s }\n%s", name, body, testHelpers)
	}
	files["lib.rego"] = "package guard.lib.one\nseen if input.runs.ls"
	policy, err := Rebuild([]Layer{{Files: files}})
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range policy.Rules() {
		for i, input := range inputs {
			body, want := names[rule.Name], unaided(t, policy, rule, input)
			got, kept := aided(t, policy, rule, input)
			if got != want || bodies[body] && kept && want == "" {
				t.Errorf("%s on input %d: got %q, want %q, evaluated %v", body, i, got, want, kept)
			}
		}
	}
}

// aided evaluates a rule as Decide does, and says whether the screen has let it through.
func aided(t *testing.T, policy *Policy, rule *Package, input any) (findings string, kept bool) {
	t.Helper()
	run := policy.begin(input)
	for _, sifted := range policy.rules.sift(run.subject) {
		if sifted.Package != rule {
			continue
		}
		found, err := run.members(sifted)
		if err != nil {
			t.Fatal(err)
		}
		if kept = true; found != nil {
			findings = found.String()
		}
	}
	return findings, kept
}

// unaided has stock OPA evaluate a rule on the whole input.
func unaided(t *testing.T, policy *Policy, rule *Package, input any) string {
	t.Helper()
	query := ast.NewBody(ast.Equality.Expr(ast.VarTerm("found"), ast.NewTerm(rule.document)))
	results, err := topdown.NewQuery(query).WithCompiler(policy.compiler).WithStore(policy.store).
		WithTransaction(storage.NewTransactionOrDie(t.Context(), policy.store)).WithInput(termOf(reflect.ValueOf(input))).Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if len(results) == 0 {
		return ""
	}
	return strings.TrimPrefix(results[0]["found"].String(), "set()")
}

func TestDocumentKeepsEmptyListsAndDropsAbsentParts(t *testing.T) {
	got, err := Document(&testInput{Runs: map[string][]*testRun{"ls": {{}}}})
	want := map[string]any{"runs": map[string]any{"ls": []any{map[string]any{"args": []any{}, "command": "", "flags": map[string]any{}, "shown": false}}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
