package rego

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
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
	value = indirect(value)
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
		fields := layoutOf(value.Type())
		items := make([][2]*ast.Term, 0, len(fields))
		for _, field := range fields {
			if element, present := field.in(value); present {
				items = append(items, ast.Item(field.key, termOf(element)))
			}
		}
		return ast.ObjectTerm(items...)
	default:
		return ast.NullTerm()
	}
}

func indirect(value reflect.Value) reflect.Value {
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	return value
}

// eachAt visits the values at a path.
func eachAt(value reflect.Value, path []string, visit func(reflect.Value)) {
	if len(path) == 0 {
		visit(value)
		return
	}
	switch value = indirect(value); value.Kind() {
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
		for _, field := range layoutOf(value.Type()) {
			if path[0] == anyKey || path[0] == field.name {
				if element, present := field.in(value); present {
					eachAt(element, path[1:], visit)
				}
			}
		}
	default:
	}
}

// field is a field of a struct under its JSON name.
type field struct {
	name     string
	key      *ast.Term
	index    []int
	optional bool
}

// in returns the field's value, and whether JSON would have it.
func (f field) in(parent reflect.Value) (reflect.Value, bool) {
	value := parent.FieldByIndex(f.index)
	return value, !f.optional || !value.IsZero()
}

var (
	layouts    sync.Map
	numberType = reflect.TypeFor[json.Number]()
)

func layoutOf(structType reflect.Type) (fields []field) {
	if known, found := layouts.Load(structType); found {
		return known.([]field)
	}
	for _, visible := range reflect.VisibleFields(structType) {
		name, options, _ := strings.Cut(visible.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, field{name: name, key: ast.StringTerm(name), index: visible.Index, optional: options == "omitempty"})
		}
	}
	layouts.Store(structType, fields)
	return fields
}
