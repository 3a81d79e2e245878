package scenario_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"guard/engine"
	"guard/engine/scenario"
	"guard/engine/suite"
	"guard/graph"
	"guard/rego"
)

// live plays a scenario to an engine that the test can then look into.
func live(t *testing.T, stage *scenario.Stage, policy *rego.Policy, one scenario.Scenario) (*engine.Engine, engine.Options) {
	t.Helper()
	home, err := stage.Home(one.Config)
	must(t, err)
	place, err := stage.Project(t.Context(), home, one)
	must(t, err)
	options := engine.Options{Home: filepath.Join(home, ".guard"), UserHome: home, Machine: home, Policy: policy, InMemory: true}
	opened, err := engine.Open(options)
	must(t, err)
	t.Cleanup(func() { must(t, opened.Close()) })
	player := scenario.Player{Place: place, Hook: opened.Hook, Dialect: scenario.Claude, Watch: func(scenario.Outcome) {}}
	must(t, player.Play(t.Context(), one.Steps))
	return opened, options
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) []scenario.Scenario {
	t.Helper()
	source, err := os.ReadFile(file)
	must(t, err)
	scenarios, err := scenario.Parse(file, string(source))
	must(t, err)
	return scenarios
}

func stories(t *testing.T, policy *rego.Policy) (all []scenario.Scenario) {
	t.Helper()
	for _, rule := range policy.Rules() {
		story, _, err := scenario.Story(rule)
		must(t, err)
		all = append(all, story)
	}
	return all
}

func TestADecisionBecomesAScenario(t *testing.T) {
	runner, policy := newRunner(t)
	// This rests on the text of a manifest, which is not stored.
	unstored := map[string]bool{"the story of dep_scan": true}
	for _, original := range append(stories(t, policy), read(t, "../../testdata/cases/flows.yaml")...) {
		t.Run(original.Name, func(t *testing.T) {
			t.Parallel()
			opened, _ := live(t, runner.Stage, policy, original)
			page, err := opened.Log(engine.Filter{Stopped: true, Limit: 1})
			must(t, err)
			if len(page.Decisions) == 0 {
				page, err = opened.Log(engine.Filter{Limit: 1})
				must(t, err)
			}
			past, err := opened.Case(page.Decisions[0].ID.String())
			must(t, err)
			source, err := yaml.Marshal([]scenario.Scenario{scenario.Recreate(past)})
			must(t, err)
			if strings.Contains(string(source), "7Qx2Lm94Zt61") || strings.Contains(string(source), "guard-scenarios-") {
				t.Errorf("a secret or a real path is left in\n%s", source)
			}
			parsed, err := scenario.Parse("recreated.yaml", string(source))
			must(t, err)
			mismatches, err := runner.Run(t.Context(), parsed[0])
			if err != nil || (len(mismatches) > 0) != unstored[original.Name] {
				t.Errorf("%v %v\n%s", err, mismatches, source)
			}
		})
	}
}

func TestAReplayOfTheSamePolicyChangesNoVerdict(t *testing.T) {
	runner, _ := newRunner(t)
	example := loadExample(t)
	for _, original := range append(example.Scenarios, read(t, "../../testdata/cases/flows.yaml")...) {
		t.Run(original.Name, func(t *testing.T) {
			t.Parallel()
			opened, options := live(t, runner.Stage, example.Policy, original)
			replay, err := engine.NewReplay(options, engine.Candidate{})
			must(t, err)
			defer replay.Close()
			page, err := opened.History(graph.ID(0))
			must(t, err)
			must(t, replay.PlayStored(page))
			if replay.Report.Calls == 0 || len(replay.Report.Rules) > 0 {
				t.Errorf("%d calls, and changes in %+v", replay.Report.Calls, replay.Report.Rules[0])
			}
		})
	}
}

func loadExample(t *testing.T) *suite.Suite {
	t.Helper()
	example, err := suite.Load("../../docs/example-bundle")
	must(t, err)
	return example
}
