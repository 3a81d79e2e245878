package rego

import (
	"reflect"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"

	"guard/rego/layout"
)

// branch holds the probes whose path ends at one place in the input, and the ways on from there.
type branch struct {
	// byText holds the probes that ask for one of some strings, and probes the others.
	byText map[string][]*probe
	probes []*probe
	byKey  map[string]*branch
	// each is for every key or index.
	each *branch
	// fitted is for the struct that was last met here, which is nearly always the same.
	fitted atomic.Pointer[fitting]
}

// fitting pairs a struct's fields with the branches that lead into them.
type fitting struct {
	of     reflect.Type
	fields []layout.Field
	ways   []*branch
}

// addAll numbers a need's probes, gives each its place, and returns their count.
func (b *branch) addAll(condition need) int {
	numbered := map[*probe]bool{}
	for p := range probesOf(condition) {
		if !numbered[p] {
			p.number, numbered[p] = len(numbered), true
			b.add(p, p.path)
		}
	}
	return len(numbered)
}

func (b *branch) add(p *probe, path []string) {
	switch {
	case len(path) == 0 && p.wantsText():
		if b.byText == nil {
			b.byText = map[string][]*probe{}
		}
		for _, value := range p.values {
			text := string(value.(ast.String))
			b.byText[text] = append(b.byText[text], p)
		}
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
			b.byKey[path[0]] = &branch{}
		}
		b.byKey[path[0]].add(p, path[1:])
	}
}

func (b *branch) visit(value reflect.Value, found hits) {
	if b == nil {
		return
	}
	value = layout.Indirect(value)
	for _, p := range b.probes {
		p.test(value, found)
	}
	if b.byText != nil && isText(value) {
		for _, p := range b.byText[value.String()] {
			found.add(p)
		}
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
	fit := b.fitted.Load()
	if fit == nil || fit.of != value.Type() {
		fit = b.fit(value.Type())
		b.fitted.Store(fit)
	}
	for i, field := range fit.fields {
		if element, present := field.In(value); present {
			fit.ways[i].visit(element, found)
		}
	}
}

func (b *branch) fit(structType reflect.Type) *fitting {
	fit := &fitting{of: structType}
	for _, field := range layout.Of(structType) {
		for _, way := range []*branch{b.byKey[field.Name], b.each} {
			if way != nil {
				fit.fields, fit.ways = append(fit.fields, field), append(fit.ways, way)
			}
		}
	}
	return fit
}
