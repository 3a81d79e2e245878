package install

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"guard/ingest/claude"
)

// An entry is one value that Guard adds to a user's JSON file.
type entry struct {
	// at is the path of keys from the top of the file.
	at    []string
	value any
	how   placement
}

type placement int

const (
	// appended goes into the list at the path. It holds Guard's hook, by which it is found again.
	appended placement = iota
	// assigned is the value at the path, which belongs to Guard.
	assigned
	// required is set only where the path has no value, and stays while the user's own settings do.
	required
)

// dialect is the JSON that an agent reads.
type dialect bool

const (
	plainJSON     dialect = false
	commentedJSON dialect = true
)

// sharedJSON adds entries to a user's JSON file, and keeps every other byte of it.
func sharedJSON(path string, dialect dialect, entries ...entry) edit {
	return edit{
		path:   path,
		shared: true,
		add: func(content []byte) ([]byte, error) {
			doc, err := parseDocument(content)
			if err != nil {
				return nil, err
			}
			if dialect == plainJSON && !doc.root.IsStandard() {
				return nil, errors.New("it has comments or trailing commas, so the agent ignores it")
			}
			before := doc.ours(entries)
			doc.remove(entries)
			for _, entry := range entries {
				if err := doc.add(entry); err != nil {
					return nil, err
				}
			}
			if reflect.DeepEqual(before, doc.ours(entries)) {
				return content, nil
			}
			return doc.pack(), nil
		},
		remove: func(content []byte) ([]byte, error) {
			doc, err := parseDocument(content)
			if err != nil || !doc.remove(entries) {
				return content, err
			}
			return doc.pack(), nil
		},
	}
}

// A document is a JSON file with its layout.
type document struct {
	root            hujson.Value
	bom             []byte
	newline, indent string
}

func parseDocument(content []byte) (*document, error) {
	body := bytes.TrimPrefix(content, []byte("\uFEFF"))
	doc := &document{bom: content[:len(content)-len(body)], newline: "\n", indent: "  "}
	if bytes.Contains(body, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	if len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}" + doc.newline)
	}
	// The parser wants a comment on the last line to end too.
	var err error
	if doc.root, err = hujson.Parse(slices.Concat(body, []byte("\n"))); err != nil {
		_, err = hujson.Parse(body) // This names a line that the file has.
		return nil, fmt.Errorf("it is not JSON in UTF-8 (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top, ok := doc.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	if len(top.Members) > 0 {
		lead := string(top.Members[0].Name.BeforeExtra)
		if i := strings.LastIndex(lead, "\n"); i >= 0 && strings.TrimSpace(lead[i:]) == "" {
			doc.indent = lead[i+1:]
		} else {
			doc.newline, doc.indent = "", ""
		}
	}
	return doc, nil
}

// readDocument is for looking only. A file that cannot be parsed is null.
func readDocument(path string) *hujson.Value {
	content, _ := read(path)
	doc, err := parseDocument(content)
	if err != nil {
		return &hujson.Value{Value: hujson.Literal("null")}
	}
	return &doc.root
}

func (d *document) pack() []byte {
	return slices.Concat(d.bom, bytes.TrimSuffix(d.root.Pack(), []byte("\n")))
}

func plain(value hujson.Value) gjson.Result {
	value = value.Clone()
	value.Standardize()
	return gjson.ParseBytes(value.Pack())
}

func isHook(value hujson.Value) bool {
	return value.Value.Kind() == '{' && claude.HookCommand(plain(value)) != ""
}

func holdsHook(value hujson.Value) bool {
	for inner := range value.All() {
		if isHook(*inner) {
			return true
		}
	}
	return false
}

// member finds a key's value. Of repeated keys, the last counts.
func member(value *hujson.Value, key string) *hujson.Value {
	if object, ok := value.Value.(*hujson.Object); ok {
		for i := range slices.Backward(object.Members) {
			if name, _ := object.Members[i].Name.Value.(hujson.Literal); name.String() == key {
				return &object.Members[i].Value
			}
		}
	}
	return nil
}

func (d *document) find(path []string) *hujson.Value {
	value := &d.root
	for i := 0; value != nil && i < len(path); i++ {
		value = member(value, path[i])
	}
	return value
}

// ours is the meaning of Guard's part in the document, whatever its layout and order.
func (d *document) ours(entries []entry) []any {
	values := []any{len(hooksIn(&d.root))}
	for _, entry := range entries {
		var found []any
		if value := d.find(entry.at); value != nil && entry.how != appended {
			found = append(found, plain(*value).Value())
		} else if value != nil {
			list, _ := value.Value.(*hujson.Array)
			for i := 0; list != nil && i < len(list.Elements); i++ {
				if holdsHook(list.Elements[i]) {
					found = append(found, plain(list.Elements[i]).Value())
				}
			}
		}
		values = append(values, found)
	}
	return values
}

func hooksIn(root *hujson.Value) []gjson.Result {
	var hooks []gjson.Result
	for value := range root.All() {
		if isHook(*value) {
			hooks = append(hooks, plain(*value))
		}
	}
	return hooks
}

func (d *document) add(e entry) error {
	value := &d.root
	for depth, key := range e.at {
		object, ok := value.Value.(*hujson.Object)
		if !ok {
			return fmt.Errorf("%s is not an object", strings.Join(e.at[:depth], "."))
		}
		if value = member(value, key); value != nil {
			continue
		}
		added := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key)}, Value: d.render(e.nested(depth+1), depth+1)}
		if d.newline != "" {
			added.Value.BeforeExtra = hujson.Extra(" ")
		}
		added.Name.BeforeExtra = d.open(&object.AfterExtra, len(object.Members) == 0, depth)
		if n := len(object.Members); n > 0 {
			added.Value.AfterExtra = trailingComma(object.Members[n-1].Value)
		}
		object.Members = append(object.Members, added)
		return nil
	}
	if e.how != appended {
		return nil
	}
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		return fmt.Errorf("%s is not a list", strings.Join(e.at, "."))
	}
	added := d.render(e.value, len(e.at)+1)
	added.BeforeExtra = d.open(&list.AfterExtra, len(list.Elements) == 0, len(e.at))
	if n := len(list.Elements); n > 0 {
		added.AfterExtra = trailingComma(list.Elements[n-1])
	}
	list.Elements = append(list.Elements, added)
	return nil
}

// trailingComma is what makes a new last value end as the old one did: a comma follows anything but nil.
func trailingComma(last hujson.Value) hujson.Extra {
	if last.AfterExtra == nil {
		return nil
	}
	return hujson.Extra{}
}

// nested is the entry's value inside the keys from depth on.
func (e entry) nested(depth int) any {
	switch {
	case depth < len(e.at):
		return map[string]any{e.at[depth]: e.nested(depth + 1)}
	case e.how == appended:
		return []any{e.value}
	default:
		return e.value
	}
}

func (d *document) render(value any, depth int) hujson.Value {
	text := marshal(value, strings.Repeat(d.indent, depth), d.indent)
	rendered, _ := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(d.newline)))
	return rendered
}

// open makes room at the end of an object or list, and returns what goes before the new value:
// the comments that ended it, which thus stay where they were, and a new line.
func (d *document) open(end *hujson.Extra, empty bool, depth int) hujson.Extra {
	comments, space := splitExtra(*end)
	*end = space
	if empty {
		*end = hujson.Extra(d.newline + strings.Repeat(d.indent, depth))
	}
	newline := d.newline
	if len(comments) > 0 && newline == "" {
		newline = "\n"
	}
	return slices.Concat(comments, []byte(newline+strings.Repeat(d.indent, depth+1)))
}

func splitExtra(extra hujson.Extra) (comments, space hujson.Extra) {
	comments = bytes.TrimRight(extra, " \t\r\n")
	return comments, extra[len(comments):]
}
