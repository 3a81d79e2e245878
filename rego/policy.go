// Package rego compiles layers of Rego into a [Policy] and evaluates it with OPA.
//
// A policy has labels, under data.guard.labels, and rules, under data.guard.rules.
// [Policy.Marks] evaluates the first and [Policy.Decide] the second, through the router.
// Both skip the packages that cannot fire on the input, so that the cost of a
// check follows what the call does and not the size of the policy.
//
// The package knows no rule by name. Inputs are Go values, read as encoding/json would write them.
package rego

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
)

// Levels are the levels of a rule, from the mildest to the strictest.
var Levels = []string{"off", "audit", "ask", "deny"}

// Policy is compiled layers. It is safe for concurrent use.
type Policy struct {
	layers   []*parsedLayer
	compiler *ast.Compiler
	store    storage.Store
	rules    *screen
	labels   *screen
	router   func() plan
	// extension says that the policy comes from [Policy.Extend].
	extension bool

	configTerm *ast.Term
}

// Package is one rule or one label.
type Package struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Level is a rule's default level.
	Level string `json:"level,omitempty"`
	// Custom is the custom part of the package's METADATA.
	Custom map[string]any `json:"custom,omitempty"`
	Layer  string         `json:"layer"`
	// Revision is the revision of the layer.
	Revision string `json:"revision"`
	File     string `json:"file"`
	// Digest changes with the package's own source, and with its layer's data and helper packages.
	Digest string `json:"-"`
	// Ancestry names the labels whose ancestry the package tests.
	Ancestry []string `json:"-"`

	document ast.Ref
	clauses  []*clause
}

// need is what one of the package's clauses needs.
func (p *Package) need() (ways anyOf) {
	for _, part := range p.clauses {
		ways = append(ways, part.need)
	}
	return ways
}

// Rules returns the rules in the order of their names.
func (p *Policy) Rules() []*Package { return p.rules.packages }

// Labels returns the labels in the order of their names.
func (p *Policy) Labels() []*Package { return p.labels.packages }

// Rule returns the rule of that name, or nil.
func (p *Policy) Rule(name string) *Package {
	i, found := slices.BinarySearchFunc(p.Rules(), name, func(rule *Package, name string) int { return cmp.Compare(rule.Name, name) })
	if !found {
		return nil
	}
	return p.Rules()[i]
}

const configField = "config"

// WithConfig returns the policy with config as every input's config field, converted only once.
func (p *Policy) WithConfig(config any) *Policy {
	bound, value := *p, reflect.ValueOf(config)
	bound.configTerm, bound.rules, bound.labels = termOf(value), p.rules.withConfig(value), p.labels.withConfig(value)
	return &bound
}

// entry is a kind of package that Guard evaluates.
type entry struct{ group, document string }

var (
	ruleEntry  = entry{"rules", "findings"}
	labelEntry = entry{"labels", "marks"}
)

func isEntry(module *ast.Module) bool {
	return ruleEntry.nameOf(module) != "" || labelEntry.nameOf(module) != ""
}

// nameOf returns the name of the rule or label that a module belongs to, or "".
func (e entry) nameOf(module *ast.Module) string {
	path := module.Package.Path
	if len(path) < 4 || path[1].Value != ast.String("guard") || path[2].Value != ast.String(e.group) {
		return ""
	}
	name, _ := path[3].Value.(ast.String)
	return string(name)
}

// packages describes the rules or the labels that the layers define.
func (p *Policy) packages(kind entry, layers []*parsedLayer) (*screen, error) {
	byName := map[string]*Package{}
	needs := newAnalysis(p.compiler)
	for _, layer := range layers {
		for _, file := range slices.Sorted(maps.Keys(layer.modules)) {
			module := layer.modules[file]
			name := kind.nameOf(module)
			if name == "" {
				continue
			}
			if byName[name] == nil {
				found, err := newPackage(kind, module, needs)
				if err != nil {
					return nil, err
				}
				found.Layer, found.Revision, found.Digest = layer.Name, layer.Revision, layer.support
				byName[name] = found
			}
			byName[name].Digest = digest(byName[name].Digest, layer.sources[file])
			if err := byName[name].describe(module); err != nil {
				return nil, err
			}
		}
	}
	return newScreen(slices.SortedFunc(maps.Values(byName), func(a, b *Package) int { return cmp.Compare(a.Name, b.Name) })), nil
}

func newPackage(kind entry, module *ast.Module, needs *analysis) (*Package, error) {
	name := kind.nameOf(module)
	document := module.Package.Path[:4].Copy().Append(ast.StringTerm(kind.document))
	bodies := needs.compiler.GetRulesWithPrefix(document)
	if len(bodies) == 0 {
		return nil, fmt.Errorf("%s: guard.%s.%s does not define %s, so it would never apply",
			module.Package.Location, kind.group, name, kind.document)
	}
	found := &Package{Name: name, File: bodies[0].Location.File, document: document, clauses: clausesOf(document, bodies, needs)}
	found.Ancestry = keysUnder(found.need(), "ancestry")
	if kind == ruleEntry {
		found.Level = "deny"
	}
	return found, nil
}

// describe takes over what a module's METADATA says of its package.
func (p *Package) describe(module *ast.Module) error {
	for _, metadata := range module.Annotations {
		if metadata.Scope != "package" || len(module.Package.Path) != 4 {
			continue
		}
		p.Description, p.Custom = strings.TrimSpace(metadata.Description), metadata.Custom
		if level, given := metadata.Custom["level"]; given {
			p.Level = strings.ToLower(fmt.Sprint(level))
			if !slices.Contains(Levels, p.Level) {
				return fmt.Errorf("%s: level %q is not one of %s", metadata.Location, p.Level, strings.Join(Levels, ", "))
			}
		}
	}
	return nil
}

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(fmt.Appendf(nil, "%d:%s", len(part), part))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
