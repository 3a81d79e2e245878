package tools

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// role is a kind of argument, such as a path. fields.yaml lists the names that tools give each.
type role string

// arguments is a call's input as one entry reads it.
type arguments struct {
	*entry
	input map[string]any
}

// fit reports whether the input meets the entry's conditions.
func (a arguments) fit() bool {
	for field, wanted := range a.When {
		if !slices.ContainsFunc(lookUp(nil, a.input, field), func(value any) bool {
			return wanted[0] == "*" || slices.Contains(wanted, fmt.Sprint(value))
		}) {
			return false
		}
	}
	return !slices.ContainsFunc(a.Needs, func(r role) bool { return len(a.filled(r)) == 0 })
}

// missing returns a kind of argument that the entry's actions need and the input lacks, or "".
func (a arguments) missing() role {
	for _, name := range a.Do {
		for _, r := range actionNamed(name).needs {
			if len(a.texts(r)) == 0 {
				return r
			}
		}
	}
	return ""
}

func (a arguments) names(r role) []string {
	if names, own := a.Fields[r]; own {
		return names
	}
	return agents().Fields[r]
}

// values returns what the input holds for a kind of argument, with lists flattened.
func (a arguments) values(r role) []any {
	return lookUp(nil, a.input, a.names(r)...)
}

// texts returns those values that are strings.
func (a arguments) texts(r role) []string {
	var texts []string
	for _, value := range a.values(r) {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// filled returns every string within the values that is not blank, at any depth.
func (a arguments) filled(r role) []string {
	return slices.DeleteFunc(leaves(nil, a.values(r)), func(text string) bool { return strings.TrimSpace(text) == "" })
}

// first returns the first string, or "".
func (a arguments) first(r role) string {
	if texts := a.texts(r); len(texts) > 0 {
		return texts[0]
	}
	return ""
}

// only returns the argument's text unless it is absent, or its fields disagree.
func (a arguments) only(r role) (string, bool) {
	if texts := slices.Compact(a.texts(r)); len(texts) == 1 {
		return texts[0], true
	}
	return "", false
}

// lookUp appends what an object holds under dotted names. It ignores case, as some servers do.
func lookUp(to []any, object map[string]any, names ...string) []any {
	keys := make([]string, 0, 8)
	for key := range object {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, name := range names {
		first, rest, _ := strings.Cut(name, ".")
		for _, key := range keys {
			if strings.EqualFold(key, first) {
				to = descend(to, object[key], rest)
			}
		}
	}
	return to
}

// descend follows the rest of a name through objects and lists.
func descend(to []any, value any, rest string) []any {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			to = descend(to, item, rest)
		}
		return to
	}
	if object, ok := value.(map[string]any); ok && rest != "" {
		return lookUp(to, object, rest)
	}
	if value == nil || rest != "" {
		return to
	}
	return append(to, value)
}

// leaves appends every string within a value, in a fixed order.
func leaves(to []string, value any) []string {
	switch value := value.(type) {
	case string:
		return append(to, value)
	case []any:
		for _, item := range value {
			to = leaves(to, item)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			to = leaves(to, value[key])
		}
	}
	return to
}
