package rego

import (
	"reflect"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/open-policy-agent/opa/v1/ast"
)

const rememberedScreenings = 512

// screen finds the packages that can fire on an input. It passes once over those parts of
// the input that any package tests, so its cost follows the call and not the number of packages.
type screen struct {
	packages []*Package
	// off holds, by package, the probe for its being switched off. Labels have none.
	off  map[*Package]*probe
	root *branch
	// ofConfig is what the config meets, which is the same for every input.
	ofConfig hits
	// candidates goes by hits: most calls look alike to the policy.
	candidates *lru.Cache[string, []candidate]
}

// candidate is a package with those of its clauses that can hold.
type candidate struct {
	*Package
	clauses []*clause
}

func newScreen(packages []*Package) *screen {
	s := &screen{packages: packages, off: map[*Package]*probe{}, root: &branch{}}
	var needs allOf
	for _, screened := range packages {
		needs = append(needs, screened.need())
		if screened.Level != "" {
			// The router would ignore it anyway. This way a rule that fails can be switched off too.
			s.off[screened] = &probe{path: []string{configField, "rules", screened.Name}, values: []ast.Value{ast.String("off")}}
			needs = append(needs, s.off[screened])
		}
	}
	s.ofConfig = newHits(s.root.addAll(needs))
	return s.withConfig(reflect.Value{})
}

func (s screen) withConfig(config reflect.Value) *screen {
	s.ofConfig = make(hits, len(s.ofConfig))
	if config.IsValid() {
		s.root.byKey[configField].visit(config, s.ofConfig)
		s.root.each.visit(config, s.ofConfig)
	}
	s.candidates, _ = lru.New[string, []candidate](rememberedScreenings) // Only a size below 1 fails.
	return &s
}

// sift returns the packages that can fire, in their order. The caller must not change the list.
func (s *screen) sift(input reflect.Value) []candidate {
	found := slices.Clone(s.ofConfig)
	s.root.visit(input, found)
	candidates, known := s.candidates.Get(string(found))
	if !known {
		for _, screened := range s.packages {
			clauses := slices.DeleteFunc(slices.Clone(screened.clauses), func(c *clause) bool { return !c.need.met(found) })
			if off := s.off[screened]; len(clauses) > 0 && (off == nil || !off.met(found)) {
				candidates = append(candidates, candidate{screened, clauses})
			}
		}
		s.candidates.Add(string(found), candidates)
	}
	return candidates
}
