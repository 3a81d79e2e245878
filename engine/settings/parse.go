package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"guard/rego"
)

const maxKeyParts = 64

// File is one parsed guard.yaml.
type File struct {
	Path     string
	Settings Settings
	// Warnings name what the file says in vain.
	Warnings []string
	// lines holds the line of each key that the file gives, such as "preset" or "rules.publish".
	lines map[string]int
	// strict makes an error of a key that means nothing.
	strict bool
}

// DecodeStrictly fills what target points to from a node of another kind of file. It takes
// the same spellings as [Parse], and refuses a key that the target has no field for.
func DecodeStrictly(path string, node *yaml.Node, name string, target any) error {
	file := &File{Path: path, lines: map[string]int{}, strict: true}
	if err := file.check(node, reflect.TypeOf(target), name, ""); err != nil {
		return err
	}
	if err := node.Decode(target); err != nil {
		return file.errorAt(node, "%v", err)
	}
	return nil
}

// Parse reads a guard.yaml. A key that means nothing is a warning, and a value that does is an error.
// Both name the line. The letter case of keys and of fixed words does not matter.
func Parse(path, source string) (*File, error) {
	file := &File{Path: path, Settings: Defaults(), lines: map[string]int{}}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(plainSpaces(source)))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return file, nil
	} else if err != nil {
		return nil, SyntaxError(path, plainSpaces(source), err)
	}
	if err := decoder.Decode(&another); !errors.Is(err, io.EOF) && (err != nil || another.Content[0].Tag != "!!null") {
		return nil, fmt.Errorf("%s:%d: a second document begins; remove the --- line", path, another.Line)
	}
	if err := file.check(document.Content[0], reflect.TypeFor[Settings](), "", ""); err != nil {
		return nil, err
	}
	if err := document.Decode(&file.Settings); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func (f *File) at(key string) string { return fmt.Sprintf("%s:%d", f.Path, f.lines[key]) }

func (f *File) gives(key string) bool {
	_, given := f.lines[key]
	return given
}

func (f *File) errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.Path, node.Line, fmt.Sprintf(format, args...))
}

// check compares a node with the type that it is to fill, and tidies its spelling in place.
func (f *File) check(node *yaml.Node, want reflect.Type, key, limits string) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if strings.Count(key, ".") > maxKeyParts {
		return f.errorAt(node, "the nesting is too deep, or an anchor holds itself")
	}
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	switch {
	case node.Tag == "!!null":
		delete(f.lines, key)
		return nil
	case want.Kind() == reflect.Interface:
		return nil
	case want.Kind() == reflect.Struct || want.Kind() == reflect.Map:
		return f.checkMapping(node, want, key)
	case want.Kind() == reflect.Slice:
		return f.checkList(node, want.Elem(), key)
	case node.Kind != yaml.ScalarNode:
		return f.errorAt(node, "%s takes a single value", key)
	}
	if err := checkScalar(node, want, key, limits); err != nil {
		return f.errorAt(node, "%s: %v", key, err)
	}
	return nil
}

func (f *File) checkList(node *yaml.Node, element reflect.Type, key string) error {
	if node.Kind != yaml.SequenceNode {
		return f.errorAt(node, "%s takes a list, such as [a, b]", key)
	}
	node.Content = slices.DeleteFunc(node.Content, func(item *yaml.Node) bool { return item.Tag == "!!null" })
	for i, item := range node.Content {
		itemKey, warnings := key+"."+strconv.Itoa(i), len(f.Warnings)
		f.lines[itemKey] = item.Line
		if err := f.check(item, element, itemKey, ""); err != nil {
			return err
		}
		// Without its misspelt pattern an exception would cover far more than was meant.
		if element == reflect.TypeFor[Exception]() && len(f.Warnings) > warnings {
			f.Warnings[warnings] += " The whole exception is ignored."
			node.Content[i] = &yaml.Node{Kind: yaml.MappingNode}
		}
	}
	return nil
}

func (f *File) checkMapping(node *yaml.Node, want reflect.Type, parent string) error {
	if node.Kind != yaml.MappingNode {
		return f.errorAt(node, "%s takes key: value pairs", cmp.Or(parent, "the file"))
	}
	fields := fieldsOf(want)
	names := slices.Sorted(maps.Keys(fields))
	for pair := range slices.Chunk(node.Content, 2) {
		name, field := pair[0], reflect.StructField{}
		if name.Tag == "!!merge" {
			// What a merge brings in has a key of its own, since the mapping may override it.
			if err := f.check(pair[1], want, parent+".<<", ""); err != nil {
				return err
			}
			continue
		}
		if want.Kind() == reflect.Map {
			field.Type = want.Elem()
		} else if known := Match(name.Value, names); known != "" {
			name.Value, field = known, fields[known]
		} else if f.strict {
			return f.errorAt(name, "there is no key %q.%s", name.Value, Suggest(name.Value, names))
		} else {
			f.Warnings = append(f.Warnings, f.errorAt(name, "the key %q is ignored.%s", name.Value, Suggest(name.Value, names)).Error())
			continue
		}
		key := strings.TrimPrefix(parent+"."+name.Value, ".")
		if f.gives(key) {
			return f.errorAt(name, "%s is already set on line %d", key, f.lines[key])
		}
		f.lines[key] = name.Line
		if err := f.check(pair[1], field.Type, key, field.Tag.Get("jsonschema")); err != nil {
			return err
		}
	}
	for _, name := range names {
		if strings.Contains(fields[name].Tag.Get("jsonschema"), "required") && !f.gives(parent+"."+name) {
			return f.errorAt(node, "%s lacks %s", parent, name)
		}
	}
	if whole, checks := reflect.TypeAssert[interface{ Check() error }](reflect.New(want)); checks && node.Decode(whole) == nil {
		if err := whole.Check(); err != nil {
			return f.errorAt(node, "%s: %v", parent, err)
		}
	}
	return nil
}

func fieldsOf(structType reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	if structType.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(structType) {
			if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" && name != "-" {
				fields[name] = field
			}
		}
	}
	return fields
}

func checkScalar(node *yaml.Node, want reflect.Type, key, limits string) error {
	if err := node.Decode(reflect.New(want).Interface()); err != nil {
		return fmt.Errorf("%q is not a value of type %s", node.Value, want.Kind())
	}
	var words []string
	if want == reflect.TypeFor[Level]() {
		words = rego.Levels
	}
	for limit := range strings.SplitSeq(limits, ",") {
		kind, value, _ := strings.Cut(limit, "=")
		bound, _ := strconv.Atoi(value)
		var number int
		if kind == "enum" {
			words = append(words, value)
		} else if node.Decode(&number) == nil && (kind == "minimum" && number < bound || kind == "maximum" && number > bound) {
			return fmt.Errorf("%d is out of range; the %s is %d", number, kind, bound)
		}
	}
	if words == nil {
		return checkForm(node, want, key)
	}
	word := Match(node.Value, words)
	if word == "" {
		return fmt.Errorf("%q is not one of %s", node.Value, strings.Join(words, ", "))
	}
	node.SetString(word)
	return nil
}

// Match returns the name that was meant, whatever the letter case and the dashes or underscores, or "".
func Match(typed string, names []string) string {
	if slices.Contains(names, typed) {
		return typed
	}
	for _, name := range names {
		if folded(name) == folded(typed) {
			return name
		}
	}
	return ""
}

func folded(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", ""), "-", "")
}

// Suggest returns a sentence, with a space before it, that offers the name nearest to what was typed.
func Suggest(typed string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	nearest := slices.MinFunc(names, func(a, b string) int {
		return levenshtein.ComputeDistance(folded(typed), folded(a)) - levenshtein.ComputeDistance(folded(typed), folded(b))
	})
	return fmt.Sprintf(" Did you mean %s?", nearest)
}
