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
	candidates *lru.Cache[string, []*Package]
}

// branch holds the probes whose path ends at one place in the input, and the ways on from there.
type branch struct {
	probes []*probe
	keys   []string
	byKey  map[string]*branch
	// each is for every key or index.
	each *branch
}

func newScreen(packages []*Package) *screen {
	s, numbered := &screen{packages: packages, off: map[*Package]*probe{}, root: &branch{}}, map[*probe]bool{}
	for _, screened := range packages {
		needs := allOf{screened.need}
		if screened.Level != "" {
			// The router would ignore it anyway. This way a rule that fails can be switched off too.
			s.off[screened] = &probe{path: []string{"config", "rules", screened.Name}, values: []ast.Value{ast.String("off")}}
			needs = append(needs, s.off[screened])
		}
		for p := range probesOf(needs) {
			if !numbered[p] {
				p.number, numbered[p] = len(numbered), true
				s.root.add(p, p.path)
			}
		}
	}
	s.ofConfig = make(hits, len(numbered)/8+1)
	return s.withConfig(reflect.Value{})
}

func (s screen) withConfig(config reflect.Value) *screen {
	s.ofConfig = make(hits, len(s.ofConfig))
	if config.IsValid() {
		s.root.byKey["config"].visit(config, s.ofConfig)
		s.root.each.visit(config, s.ofConfig)
	}
	s.candidates, _ = lru.New[string, []*Package](rememberedScreenings) // Only a size below 1 fails.
	return &s
}

// sift returns the packages that can fire, in their order. The caller must not change the list.
func (s *screen) sift(input reflect.Value) []*Package {
	found := slices.Clone(s.ofConfig)
	s.root.visit(input, found)
	candidates, known := s.candidates.Get(string(found))
	if !known {
		for _, screened := range s.packages {
			if off := s.off[screened]; screened.need.met(found) && (off == nil || !off.met(found)) {
				candidates = append(candidates, screened)
			}
		}
		s.candidates.Add(string(found), candidates)
	}
	return candidates
}

func (b *branch) add(p *probe, path []string) {
	switch {
	case len(path) == 0:
		b.probes = append(b.probes, p)
	case path[0] == anyKey:
		if b.each == nil {
			b.each = &branch{}
		}
		b.each.add(p, path[1:])
	default:
		if b.byKey == nil {
			b.byKey = map[string]*branch{}
		}
		if b.byKey[path[0]] == nil {
			b.keys, b.byKey[path[0]] = append(b.keys, path[0]), &branch{}
		}
		b.byKey[path[0]].add(p, path[1:])
	}
}

func (b *branch) visit(value reflect.Value, found hits) {
	if b == nil {
		return
	}
	value = indirect(value)
	for _, p := range b.probes {
		p.test(value, found)
	}
	if b.each == nil && b.byKey == nil {
		return
	}
	switch value.Kind() {
	case reflect.Slice:
		for i := 0; b.each != nil && i < value.Len(); i++ {
			b.each.visit(value.Index(i), found)
		}
	case reflect.Map:
		for entries := value.MapRange(); entries.Next(); {
			element := entries.Value()
			b.byKey[entries.Key().String()].visit(element, found)
			b.each.visit(element, found)
		}
	case reflect.Struct:
		b.visitFields(value, found)
	case reflect.String:
		// count() also takes strings.
		if value.Len() > 0 {
			b.each.visit(reflect.Value{}, found)
		}
	default:
	}
}

func (b *branch) visitFields(value reflect.Value, found hits) {
	layout := layoutOf(value.Type())
	for _, key := range b.keys {
		if element, present := layout.byName[key].in(value); present {
			b.byKey[key].visit(element, found)
		}
	}
	for i := 0; b.each != nil && i < len(layout.fields); i++ {
		if element, present := layout.fields[i].in(value); present {
			b.each.visit(element, found)
		}
	}
}
