// Package suite runs a policy's tests: its Rego unit tests, its scenario files and the stories in its rules' METADATA.
package suite

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"
	"golang.org/x/sync/errgroup"

	"guard/engine/internal/watch"
	"guard/engine/layers"
	"guard/engine/scenario"
	"guard/engine/settings"
	"guard/rego"
	"guard/rego/archive"
)

// scenarioPackage stands where a unit test has its package.
const scenarioPackage = "scenario"

// mostAtOnce bounds the memory that scenarios take, each of which has a store of its own.
const mostAtOnce = 4

// Suite is a policy with its tests.
type Suite struct {
	// Layers hold the Rego and the data under each path, with the unit tests.
	Layers []rego.Layer
	// Policy is the layers on top of the shipped policy.
	Policy    *rego.Policy
	Scenarios []scenario.Scenario
}

// Read reads files and folders, but for the files and folders in them whose names begin with a dot. It compiles nothing.
func Read(paths ...string) (*Suite, error) {
	suite := &Suite{}
	for _, root := range paths {
		if err := suite.read(filepath.Clean(root)); err != nil {
			return nil, err
		}
	}
	return suite, nil
}

// Load reads files and folders, and compiles their policy against the input's schema.
func Load(paths ...string) (*Suite, error) {
	suite, err := Read(paths...)
	if err != nil {
		return nil, err
	}
	shipped := slices.Collect(maps.Values(rego.Shipped().Files))
	var added []rego.Layer
	for _, layer := range suite.Layers {
		// The shipped policy's own folder can be tested too.
		layer.Files = maps.Clone(layer.Files)
		maps.DeleteFunc(layer.Files, func(_, source string) bool { return slices.Contains(shipped, source) })
		added = append(added, layer)
	}
	if suite.Policy, err = rego.Compile(added...); err != nil {
		return nil, err
	}
	return suite, suite.addStories()
}

func (s *Suite) read(root string) error {
	if _, err := os.Stat(root); err != nil {
		return err
	}
	if strings.HasSuffix(root, ".gz") || strings.HasSuffix(root, ".tgz") {
		return s.readArchive(root)
	}
	tree := watch.Tree{Root: root, Accept: func(name string) bool { return rego.IsSource(name) || rego.IsTest(name) || isYAML(name) }}
	defer tree.Close()
	files, err := tree.Read()
	if err != nil {
		return err
	}
	source, named := files["."]
	if named {
		root, files = filepath.Dir(root), map[string]string{filepath.Base(root): source}
	}
	layer := rego.Layer{Name: root, Files: map[string]string{}}
	if root != "." {
		layer.Origin = root
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if rego.IsSource(name) || rego.IsTest(name) {
			layer.Files[name] = files[name]
		} else if named || scenario.Recognise(files[name]) {
			scenarios, err := scenario.Parse(filepath.Join(root, name), files[name])
			if err != nil {
				return err
			}
			s.Scenarios = append(s.Scenarios, scenarios...)
		}
	}
	if len(layer.Files) > 0 {
		s.Layers = append(s.Layers, layer)
	}
	return nil
}

// readArchive takes a built bundle whoever has signed it, since nothing is put in force.
func (s *Suite) readArchive(path string) error {
	packed, err := layers.ReadArchive(path)
	if err != nil {
		return err
	}
	content, err := archive.Read(packed, nil)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	content.Name, content.Origin = path, path
	s.Layers = append(s.Layers, content.Layer)
	return nil
}

func isYAML(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

func (s *Suite) addStories() error {
	for _, rule := range s.Policy.Rules() {
		if rule.Layer == rego.ShippedName {
			continue
		}
		story, told, err := scenario.Story(rule)
		if err != nil {
			return err
		}
		if told {
			s.Scenarios = append(s.Scenarios, story)
		}
	}
	return nil
}

// Run runs the tests. A scenario's result reads like a unit test's, with its mismatches as the output.
func (s *Suite) Run(ctx context.Context, options rego.TestOptions) (*rego.Tested, error) {
	chosen, err := regexp.Compile(options.Run)
	if err != nil {
		return nil, err
	}
	tested, err := rego.Test(ctx, options, s.Layers...)
	if err != nil {
		return nil, err
	}
	scenarios := slices.DeleteFunc(slices.Clone(s.Scenarios), func(one scenario.Scenario) bool {
		return !chosen.MatchString(one.Name) && !chosen.MatchString(scenarioPackage+"."+one.Name)
	})
	if len(scenarios) == 0 {
		return tested, nil
	}
	stage, err := scenario.NewStage(ctx)
	if err != nil {
		return nil, err
	}
	runner := scenario.Runner{Stage: stage, Dialect: scenario.Claude, Connect: scenario.InProcess(s.Policy)}
	results := make([]*tester.Result, len(scenarios))
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	for i, one := range scenarios {
		group.Go(func() error {
			results[i] = s.play(ctx, runner, one)
			return ctx.Err()
		})
	}
	err = group.Wait()
	tested.Results = append(tested.Results, results...)
	return tested, errors.Join(err, stage.Close())
}

func (s *Suite) play(ctx context.Context, runner scenario.Runner, one scenario.Scenario) *tester.Result {
	start := time.Now()
	mismatches, err := runner.Run(ctx, one)
	if len(mismatches) > 0 {
		mismatches = append(mismatches, s.unknownRules(one)...)
	}
	return &tester.Result{
		Location: &ast.Location{File: one.File, Row: max(one.Line, 1)}, Package: scenarioPackage, Name: one.Name,
		Fail: len(mismatches) > 0, Error: plain(err), Output: []byte(strings.Join(mismatches, "\n")), Duration: time.Since(start),
	}
}

// plain makes an error that JSON can spell.
func plain(err error) error {
	if err == nil {
		return nil
	}
	return &ast.Error{Code: "scenario_error", Message: err.Error()}
}

// unknownRules explains a failure that comes from a misspelt rule, or from leaving out the policy's folder.
func (s *Suite) unknownRules(one scenario.Scenario) (hints []string) {
	var names []string
	for _, rule := range s.Policy.Rules() {
		names = append(names, rule.Name)
	}
	for step := range one.AllSteps {
		if step.Rule != "" && s.Policy.Rule(step.Rule) == nil {
			hints = append(hints, fmt.Sprintf("The tested policy has no rule %q.%s Or name its folder too.", step.Rule, settings.Suggest(step.Rule, names)))
		}
	}
	return slices.Compact(hints)
}
