package rego

import (
	"iter"
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A need is a condition on the input without which a package yields nothing.
// It may hold although the package yields nothing, but never the other way round.
type need interface {
	met(found hits) bool
}

// allOf is met when each part is, and so always when it is empty.
type allOf []need

func (parts allOf) met(found hits) bool {
	return !slices.ContainsFunc(parts, func(part need) bool { return !part.met(found) })
}

// anyOf is met when one part is.
type anyOf []need

func (parts anyOf) met(found hits) bool {
	return slices.ContainsFunc(parts, func(part need) bool { return part.met(found) })
}

// anyKey stands in a probe's path for every key or index.
const anyKey = "\x00"

// probe is met when the input has a value at the path, and that value passes the test.
type probe struct {
	path []string
	// values are strings, booleans or [zero], of which the value must be one or, if excluded, none. Nil means no test.
	values   []ast.Value
	excluded bool
	// number is the probe's place among the hits.
	number int
}

const zero = ast.Number("0")

// hits has a bit for each probe that an input meets.
type hits []byte

func newHits(probes int) hits { return make(hits, probes/8+1) }

func (found hits) add(p *probe) { found[p.number/8] |= 1 << (p.number % 8) }

func (p *probe) met(found hits) bool { return found[p.number/8]&(1<<(p.number%8)) != 0 }

func (p *probe) test(value reflect.Value, found hits) {
	isValue := func(constant ast.Value) bool {
		switch constant := constant.(type) {
		case ast.String:
			return isText(value) && value.String() == string(constant)
		case ast.Boolean:
			return value.Kind() == reflect.Bool && value.Bool() == bool(constant)
		case ast.Number:
			return value.CanInt() && value.IsZero()
		}
		return false
	}
	if !p.met(found) && (p.values == nil || p.excluded != slices.ContainsFunc(p.values, isValue)) {
		found.add(p)
	}
}

// wantsText reports whether the probe is met by some strings, and by nothing else.
func (p *probe) wantsText() bool {
	return p.values != nil && !p.excluded && !slices.ContainsFunc(p.values, func(value ast.Value) bool {
		_, isString := value.(ast.String)
		return !isString
	})
}

func isText(value reflect.Value) bool {
	return value.Kind() == reflect.String && value.Type() != numberType
}

// probesOf yields the probes that a need is made of.
func probesOf(condition need) iter.Seq[*probe] {
	return func(yield func(*probe) bool) {
		for waiting := []need{condition}; len(waiting) > 0; waiting = waiting[1:] {
			switch next := waiting[0].(type) {
			case *probe:
				if !yield(next) {
					return
				}
			case allOf:
				waiting = append(waiting, next...)
			case anyOf:
				waiting = append(waiting, next...)
			}
		}
	}
}

// keysUnder lists the keys that a need tests below one field of the input.
func keysUnder(condition need, field string) (keys []string) {
	for p := range probesOf(condition) {
		if len(p.path) > 1 && p.path[0] == field && p.path[1] != anyKey {
			keys = append(keys, p.path[1])
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
