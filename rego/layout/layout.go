// Package layout reads Go values as encoding/json would write them, for walks that cannot afford a trip through JSON.
package layout

import (
	"reflect"
	"strings"
	"sync"
)

// Field is a field of a struct under its JSON name.
type Field struct {
	Name     string
	index    []int
	optional bool
}

// In returns the field's value, and whether JSON would have it.
func (f Field) In(parent reflect.Value) (reflect.Value, bool) {
	for _, i := range f.index {
		parent = parent.Field(i)
	}
	return parent, !f.optional || !parent.IsZero()
}

var known sync.Map

// Of returns the fields that have a JSON name, those of embedded structs included. The caller must not change the list.
func Of(structType reflect.Type) (fields []Field) {
	if listed, found := known.Load(structType); found {
		return listed.([]Field)
	}
	for _, visible := range reflect.VisibleFields(structType) {
		name, options, _ := strings.Cut(visible.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, Field{Name: name, index: visible.Index, optional: options == "omitempty"})
		}
	}
	known.Store(structType, fields)
	return fields
}

// Indirect looks through pointers and interfaces. Nil gives the zero value.
func Indirect(value reflect.Value) reflect.Value {
	for value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	return value
}
