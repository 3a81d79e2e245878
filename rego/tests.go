package rego

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/lineage"
)

// TestOptions says how to run unit tests.
type TestOptions struct {
	// Run is a regular expression that selects tests by their full names.
	Run string
	// Trace keeps the notes and the failing steps of each test. It does not go with Coverage.
	Trace    bool
	Coverage bool
}

// Tested is what came of a run of unit tests.
type Tested struct {
	// Results are in the order of the files.
	Results []*tester.Result
	// Modules are those of the tested layers. Cover counts their lines, if that was asked for.
	Modules map[string]*ast.Module
	Cover   *cover.Cover
}

// Library returns the shipped files that other policy and its tests can build on, by their paths.
func Library() map[string]string {
	files := embedded("guard/lib", IsSource)
	maps.Copy(files, embedded("guard/fixture", IsTest))
	return files
}

// Test runs the layers' unit tests on OPA's tester, under the limits that hold in a check.
// The shipped packages are there too, but for those that the layers define themselves.
func Test(ctx context.Context, options TestOptions, layers ...Layer) (*Tested, error) {
	tested, data := &Tested{Modules: map[string]*ast.Module{}}, map[string]any{}
	for _, layer := range layers {
		parsed, err := parseChosen(layer, isSourceOrTest)
		if err == nil {
			err = mergeData(data, parsed.data, "data")
		}
		if err != nil {
			return nil, err
		}
		maps.Copy(tested.Modules, parsed.modules)
	}
	modules, err := withShipped(tested.Modules)
	if err != nil {
		return nil, err
	}
	store := inmem.NewFromObject(data)
	compiler := ast.NewCompiler().WithCapabilities(Capabilities()).WithEnablePrintStatements(true)
	runner := tester.NewRunner().SetCompiler(compiler).SetStore(store).SetModules(modules).Filter(options.Run).
		CapturePrintOutput(true).StrictBuiltinErrors(true).EnableTracing(options.Trace)
	if options.Coverage {
		tested.Cover = cover.New()
		runner.SetCoverageQueryTracer(ownLines{tested.Cover, tested.Modules})
	}
	return tested, storage.Txn(ctx, store, storage.WriteParams, func(txn storage.Transaction) error {
		results, err := runner.RunTests(ctx, txn)
		if err != nil {
			return explained(err)
		}
		tested.collect(results)
		return nil
	})
}

func isSourceOrTest(name string) bool { return IsSource(name) || IsTest(name) }

func withShipped(own map[string]*ast.Module) (map[string]*ast.Module, error) {
	files := Library()
	maps.Copy(files, Shipped().Files)
	shipped, err := parseChosen(Layer{Origin: ShippedName, Files: files}, isSourceOrTest)
	if err != nil {
		return nil, err
	}
	defined := map[string]bool{}
	for file, module := range own {
		// A test may share the package of what it tests.
		defined[module.Package.String()] = defined[module.Package.String()] || IsSource(file) || module.Package.String() == "package guard.fixture"
	}
	maps.DeleteFunc(shipped.modules, func(_ string, module *ast.Module) bool { return defined[module.Package.String()] })
	maps.Copy(shipped.modules, own)
	return shipped.modules, nil
}

func (t *Tested) collect(results <-chan *tester.Result) {
	for result := range results {
		result.Trace = lineage.Filter(result.Trace, func(event *topdown.Event) bool {
			return event.Op == topdown.NoteOp || event.Op == topdown.FailOp
		})
		t.Results = append(t.Results, result)
	}
	slices.SortFunc(t.Results, func(a, b *tester.Result) int {
		return cmp.Or(cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Row, b.Location.Row))
	})
}

// ownLines keeps the shipped library's lines from counting as covered, which would flatter the tests.
type ownLines struct {
	*cover.Cover
	modules map[string]*ast.Module
}

func (o ownLines) TraceEvent(event topdown.Event) {
	if event.Location != nil && o.modules[event.Location.File] != nil {
		o.Cover.TraceEvent(event)
	}
}
