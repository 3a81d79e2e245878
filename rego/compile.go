package rego

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
)

// Capabilities is all of Rego but the built-ins that reach the network, the environment, the clock or chance.
var Capabilities = sync.OnceValue(func() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.Builtins = slices.DeleteFunc(capabilities.Builtins, func(builtin *ast.Builtin) bool { return builtin.Nondeterministic })
	capabilities.AllowNet = []string{}
	return capabilities
})

// Compile builds the shipped policy with more layers on top. No layer may touch another's packages.
// An error names the file and the line.
func Compile(layers ...Layer) (*Policy, error) {
	shipped, err := parseShipped()
	if err != nil {
		return nil, err
	}
	parsed := []*parsedLayer{shipped}
	for _, layer := range layers {
		if parsed, err = stack(parsed, layer); err != nil {
			return nil, err
		}
	}
	return compile(parsed, 0)
}

// Extend builds a separate policy that holds only the layer's own rules and labels.
// They can use p's libraries, and nothing in p can see them.
func (p *Policy) Extend(layer Layer) (*Policy, error) {
	parsed, err := stack(slices.Clone(p.layers), layer)
	if err != nil {
		return nil, err
	}
	return compile(parsed, len(p.layers))
}

// Layers returns what the policy was built from, the shipped layer first.
func (p *Policy) Layers() []Layer {
	layers := make([]Layer, len(p.layers))
	for i, layer := range p.layers {
		layers[i] = layer.Layer
	}
	return layers
}

func stack(below []*parsedLayer, layer Layer) ([]*parsedLayer, error) {
	parsed, err := parse(layer)
	if err != nil {
		return nil, err
	}
	for _, other := range below {
		if err := checkApart(parsed, other); err != nil {
			return nil, err
		}
	}
	return append(below, parsed), nil
}

// compile builds the layers. Those before own lend only their libraries and data.
func compile(layers []*parsedLayer, own int) (*Policy, error) {
	modules, data := map[string]*ast.Module{}, map[string]any{}
	for i, layer := range layers {
		for file, module := range layer.modules {
			if i >= own || !isEntry(module) {
				modules[file] = module
			}
		}
		if err := mergeData(data, layer.data, "data"); err != nil {
			return nil, fmt.Errorf("%s: %w", layer.Origin, err)
		}
	}
	compiler := ast.NewCompiler().WithCapabilities(Capabilities())
	// The shipped policy alone is checked against the schema by its tests, and not at every start.
	if len(layers) > 1 {
		var all []*ast.Module
		for _, layer := range layers {
			all = slices.AppendSeq(all, maps.Values(layer.modules))
		}
		compiler.WithSchemas(Schemas(all))
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, explained(compiler.Errors)
	}
	policy := &Policy{
		layers: layers, compiler: compiler, extension: own > 0,
		store: inmem.NewFromObjectWithOpts(data, inmem.OptReturnASTValuesOnRead(true)),
		router: sync.OnceValue(func() plan {
			return planOf(compiler, ast.NewTerm(guardRef("router", "decision")), guardRef(ruleEntry.group))
		}),
	}
	var err error
	if policy.rules, err = policy.packages(ruleEntry, layers[own:]); err != nil {
		return nil, err
	}
	if policy.labels, err = policy.packages(labelEntry, layers[own:]); err != nil {
		return nil, err
	}
	return policy, nil
}

// explained rewrites OPA's errors as one FILE:LINE: line each.
func explained(err error) error {
	var list ast.Errors
	if !errors.As(err, &list) {
		return err
	}
	var lines []string
	for _, problem := range list {
		line := problem.Message
		if problem.Location != nil {
			line = fmt.Sprintf("%s: %s", problem.Location, line)
		}
		if name, undefined := strings.CutPrefix(problem.Message, "undefined function "); undefined && ast.BuiltinMap[name] != nil {
			line = fmt.Sprintf("%s: the built-in %s is forbidden: policy cannot reach the network, the environment, chance or the clock (see input.now)",
				problem.Location, name)
		}
		if reference, mistyped := problem.Details.(*ast.RefErrInvalidDetail); mistyped && len(reference.OneOf) > 0 {
			line += fmt.Sprintf(" (%s is not one of %v)", reference.Ref[reference.Pos], reference.OneOf)
		}
		lines = append(lines, line)
	}
	return errors.New(strings.Join(slices.Compact(lines), "\n"))
}

// Rebuild compiles the layers of an earlier policy as one. The first stands in for today's shipped layer.
func Rebuild(layers []Layer) (policy *Policy, err error) {
	var parsed []*parsedLayer
	for _, layer := range layers {
		if parsed, err = stack(parsed, layer); err != nil {
			return nil, err
		}
	}
	return compile(parsed, 0)
}
