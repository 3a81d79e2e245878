package rego

import (
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A need is a condition on the input without which a package yields nothing.
// It may hold although the package yields nothing, but never the other way round.
type need interface {
	met(input *subject) bool
}

// subject is an input under test. The config stands apart, as in [Policy.WithConfig].
type subject struct {
	input, config reflect.Value
	layout        *layout
}

// allOf is met when each part is, and so always when it is empty.
type allOf []need

func (parts allOf) met(input *subject) bool {
	for _, part := range parts {
		if !part.met(input) {
			return false
		}
	}
	return true
}

// anyOf is met when one part is.
type anyOf []need

func (parts anyOf) met(input *subject) bool {
	for _, part := range parts {
		if part.met(input) {
			return true
		}
	}
	return false
}

// anyKey stands in a probe's path for every key or index.
const anyKey = "\x00"

// probe is met when the input has a value at the path, and that value passes the test.
type probe struct {
	path []string
	// values are strings and booleans of which the value must be one or, if excluded, none. Nil means no test.
	values   []ast.Value
	excluded bool
}

func (p *probe) met(input *subject) bool {
	if p.path[0] == "config" && input.config.IsValid() {
		return p.finds(input.config, p.path[1:])
	}
	if field, found := input.layout.byName[p.path[0]]; found {
		return p.findsInField(input.input, field, p.path[1:])
	}
	return p.path[0] == anyKey
}

func (p *probe) finds(value reflect.Value, path []string) bool {
	value = indirect(value)
	if len(path) == 0 {
		return p.passes(value)
	}
	key, rest := path[0], path[1:]
	switch value.Kind() {
	case reflect.Slice:
		for i := 0; key == anyKey && i < value.Len(); i++ {
			if p.finds(value.Index(i), rest) {
				return true
			}
		}
	case reflect.Map:
		return value.Len() > 0 && p.findsInMap(value, key, rest)
	case reflect.Struct:
		field, found := layoutOf(value.Type()).byName[key]
		return key == anyKey || found && p.findsInField(value, field, rest)
	case reflect.String:
		// count() also takes strings.
		return key == anyKey && value.Len() > 0
	default:
	}
	return false
}

func (p *probe) findsInField(parent reflect.Value, field field, rest []string) bool {
	value := parent.FieldByIndex(field.index)
	return (!field.optional || !value.IsZero()) && p.finds(value, rest)
}

func (p *probe) findsInMap(object reflect.Value, key string, rest []string) bool {
	if key != anyKey {
		element := object.MapIndex(reflect.ValueOf(key))
		return element.IsValid() && p.finds(element, rest)
	}
	for elements := object.MapRange(); elements.Next(); {
		if p.finds(elements.Value(), rest) {
			return true
		}
	}
	return false
}

func (p *probe) passes(value reflect.Value) bool {
	if p.values == nil {
		return true
	}
	return p.excluded != slices.ContainsFunc(p.values, func(constant ast.Value) bool {
		switch constant := constant.(type) {
		case ast.String:
			return value.Kind() == reflect.String && value.Type().Name() != "Number" && value.String() == string(constant)
		case ast.Boolean:
			return value.Kind() == reflect.Bool && value.Bool() == bool(constant)
		}
		return false
	})
}

// keysUnder lists the keys that a need tests below one field of the input.
func keysUnder(condition need, field string) []string {
	var keys []string
	var parts []need
	switch condition := condition.(type) {
	case *probe:
		if len(condition.path) > 1 && condition.path[0] == field && condition.path[1] != anyKey {
			keys = []string{condition.path[1]}
		}
	case allOf:
		parts = condition
	case anyOf:
		parts = condition
	}
	for _, part := range parts {
		keys = append(keys, keysUnder(part, field)...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
