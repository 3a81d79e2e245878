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
		return drop(&inner.Elements, &inner.AfterExtra, func(element *hujson.Value) (*hujson.Extra, bool) {
			// A group of hooks goes with its last hook, whatever its matcher.
			group := member(element, "hooks") != nil
			return &element.BeforeExtra, prune(element, doomed) || group && member(element, "hooks") == nil
		})
	case *hujson.Object:
		return drop(&inner.Members, &inner.AfterExtra, func(m *hujson.ObjectMember) (*hujson.Extra, bool) {
			return &m.Name.BeforeExtra, prune(&m.Value, doomed)
		})
	}
	return false
}

// drop deletes items but keeps the comments before them, and reports whether that left nothing.
func drop[T any](items *[]T, end *hujson.Extra, goes func(*T) (lead *hujson.Extra, gone bool)) bool {
	var kept []T
	var carried hujson.Extra
	inherit := func(next *hujson.Extra) {
		if len(carried) > 0 && !bytes.HasPrefix(bytes.TrimLeft(*next, " \t\r"), []byte("\n")) {
			carried = append(carried, '\n') // It may end in a line comment.
		}
		*next, carried = slices.Concat(carried, *next), nil
	}
	for i := range *items {
		lead, gone := goes(&(*items)[i])
		if len(carried) > 0 {
			inherit(lead)
		}
		if gone {
			comments, _ := splitExtra(*lead)
			carried = bytes.Clone(comments)
		} else {
			kept = append(kept, (*items)[i])
		}
	}
	inherit(end)
	emptied := len(kept) == 0 && len(*items) > 0 && len(bytes.TrimSpace(*end)) == 0
	*items = kept
	return emptied
}
