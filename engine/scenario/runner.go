package scenario

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"guard/engine"
	"guard/rego"
)

// Runner plays each scenario in a home and a project of its own. It is safe for concurrent use.
type Runner struct {
	Stage   *Stage
	Dialect Dialect
	// Connect returns the hook of the user with that home, and what to call when the scenario is over.
	Connect func(home string) (hook Hook, done func() error, err error)
}

// InProcess connects to a new engine that has the policy and no history, and ignores this machine's settings.
func InProcess(policy *rego.Policy) func(home string) (Hook, func() error, error) {
	return func(home string) (Hook, func() error, error) {
		options := engine.Options{Home: filepath.Join(home, ".guard"), UserHome: home, Machine: filepath.Join(home, "etc"), Policy: policy, InMemory: true}
		loader := options.Loader()
		defer loader.Close()
		if active, err := loader.For(""); err == nil && len(active.Warnings) > 0 {
			return nil, nil, fmt.Errorf("its config does not apply: %s", strings.ReplaceAll(strings.Join(active.Warnings, "\n"), options.Home+"/", ""))
		}
		opened, err := engine.Open(options)
		if err != nil {
			return nil, nil, err
		}
		return opened.Hook, opened.Close, nil
	}
}

// Run plays a scenario, and describes each step that did not get the wanted answer.
// An error says that the scenario could not be played.
func (r Runner) Run(ctx context.Context, scenario Scenario) (mismatches []string, err error) {
	home, err := r.Stage.Home(scenario.Config)
	if err != nil {
		return nil, err
	}
	place, err := r.Stage.Project(ctx, home, scenario)
	defer func() { err = errors.Join(err, os.RemoveAll(place.Project), os.RemoveAll(home)) }()
	if err != nil {
		return nil, err
	}
	hook, done, err := r.Connect(home)
	if err != nil {
		return nil, err
	}
	blank := strings.NewReplacer(place.Project, "{project}", place.Home, "{home}")
	player := Player{Place: place, Hook: hook, Dialect: r.Dialect, Watch: func(outcome Outcome) {
		if !outcome.Met() {
			mismatches = append(mismatches, scenario.at(outcome.Step.Line)+": "+blank.Replace(outcome.String()))
		}
	}}
	err = player.Play(ctx, scenario.Steps)
	return mismatches, errors.Join(err, done())
}
