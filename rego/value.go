package rego

import (
	"encoding/json"
	"reflect"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"guard/rego/layout"
)

// Document returns the input as the policy sees it, ready for opa eval.
func Document(input any) (any, error) {
	return ast.JSON(termOf(reflect.ValueOf(input)).Value)
}

// decode fills a Go value from what the policy yields. Sets become lists.
func decode(value ast.Value, target any) error {
	document, err := ast.JSONWithOpt(value, ast.JSONOpt{SortSets: true})
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(document)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, target)
}

// termOf converts a Go value without a trip through JSON, which would cost more than
// most evaluations. Unlike JSON it keeps empty lists and maps from becoming null.
func termOf(value reflect.Value) *ast.Term {
	value = layout.Indirect(value)
	switch value.Kind() {
	case reflect.String:
		if value.Type() == numberType {
			return ast.NumberTerm(json.Number(value.String()))
		}
		return ast.InternedTerm(value.String())
	case reflect.Bool:
		return ast.InternedTerm(value.Bool())
	case reflect.Int, reflect.Int64:
		return ast.InternedTerm(int(value.Int()))
	case reflect.Float64:
		return ast.FloatNumberTerm(value.Float())
	case reflect.Slice:
		elements := make([]*ast.Term, value.Len())
		for i := range elements {
			elements[i] = termOf(value.Index(i))
		}
		return ast.ArrayTerm(elements...)
	case reflect.Map:
		items := make([][2]*ast.Term, 0, value.Len())
		for key, element := range value.Seq2() {
			items = append(items, ast.Item(ast.InternedTerm(key.String()), termOf(element)))
		}
		return ast.ObjectTerm(items...)
	case reflect.Struct:
		fields, keys := layout.Of(value.Type()), keysOf(value.Type())
		items := make([][2]*ast.Term, 0, len(fields))
		for i, field := range fields {
			if element, present := field.In(value); present {
				items = append(items, ast.Item(keys[i], termOf(element)))
			}
		}
		return ast.ObjectTerm(items...)
	default:
		return ast.NullTerm()
	}
}

// eachAt visits the values at a path.
func eachAt(value reflect.Value, path []string, visit func(reflect.Value)) {
	if len(path) == 0 {
		visit(value)
		return
	}
	switch value = layout.Indirect(value); value.Kind() {
	case reflect.Slice:
		for i := 0; path[0] == anyKey && i < value.Len(); i++ {
			eachAt(value.Index(i), path[1:], visit)
		}
	case reflect.Map:
		for key, element := range value.Seq2() {
			if path[0] == anyKey || path[0] == key.String() {
				eachAt(element, path[1:], visit)
			}
		}
	case reflect.Struct:
		for _, field := range layout.Of(value.Type()) {
			if path[0] == anyKey || path[0] == field.Name {
				if element, present := field.In(value); present {
					eachAt(element, path[1:], visit)
				}
			}
		}
	default:
	}
}

var (
	numberType = reflect.TypeFor[json.Number]()
	// keys holds, by struct, the terms of its fields' names.
	keys sync.Map
)

func keysOf(structType reflect.Type) (terms []*ast.Term) {
	if known, found := keys.Load(structType); found {
		return known.([]*ast.Term)
	}
	for _, field := range layout.Of(structType) {
		terms = append(terms, ast.StringTerm(field.Name))
	}
	keys.Store(structType, terms)
	return terms
}
