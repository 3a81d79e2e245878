package install

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"
)

// remove takes out Guard's hooks and assigned values, and whatever held nothing else.
func (d *document) remove(entries []entry) (changed bool) {
	doomed := map[*hujson.Value]bool{}
	for _, entry := range entries {
		if value := d.find(entry.at); value != nil && entry.how == assigned {
			doomed[value] = true
		}
	}
	for value := range d.root.All() {
		if isHook(*value) {
			doomed[value] = true
		}
	}
	prune(&d.root, doomed)
	return len(doomed) > 0
}

// prune removes the doomed values below value, and reports whether value itself should go.
func prune(value *hujson.Value, doomed map[*hujson.Value]bool) bool {
	if doomed[value] {
		return true
	}
	switch inner := value.Value.(type) {
	case *hujson.Array:
		return drop(&inner.Elements, &inner.AfterExtra, func(element *hujson.Value) (*hujson.Extra, *hujson.Value) {
			return &element.BeforeExtra, element
		}, func(element *hujson.Value) bool {
			// A group of hooks goes with its last hook, whatever its matcher.
			group := member(element, "hooks") != nil
			return prune(element, doomed) || group && member(element, "hooks") == nil
		})
	case *hujson.Object:
		return drop(&inner.Members, &inner.AfterExtra, func(m *hujson.ObjectMember) (*hujson.Extra, *hujson.Value) {
			return &m.Name.BeforeExtra, &m.Value
		}, func(value *hujson.Value) bool { return prune(value, doomed) })
	}
	return false
}

// drop deletes items but keeps the comments before them, and reports whether that left nothing.
func drop[T any](items *[]T, end *hujson.Extra, parts func(*T) (lead *hujson.Extra, value *hujson.Value), goes func(*hujson.Value) bool) bool {
	var kept []T
	var carried, comma hujson.Extra
	inherit := func(next *hujson.Extra) {
		if len(carried) > 0 && !bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) {
			carried = append(carried, '\n') // It may end in a line comment.
		}
		*next, carried = slices.Concat(carried, *next), nil
	}
	for i := range *items {
		lead, value := parts(&(*items)[i])
		comma = trailingComma(*value)
		if len(carried) > 0 {
			inherit(lead)
		}
		if goes(value) {
			comments, _ := splitExtra(*lead)
			carried = bytes.Clone(comments)
		} else {
			kept = append(kept, (*items)[i])
		}
	}
	inherit(end)
	if len(kept) > 0 && len(kept) < len(*items) {
		// The list ends with a comma only if it did before.
		if _, last := parts(&kept[len(kept)-1]); comma == nil {
			comments, _ := splitExtra(last.AfterExtra)
			carried, last.AfterExtra = bytes.Clone(comments), nil
			inherit(end)
		} else if last.AfterExtra == nil {
			last.AfterExtra = comma
		}
	}
	emptied := len(kept) == 0 && len(*items) > 0 && len(bytes.TrimSpace(*end)) == 0
	*items = kept
	return emptied
}
