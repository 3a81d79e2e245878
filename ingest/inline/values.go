package inline

import (
	"slices"
	"strconv"
)

const (
	// Past these bounds a value is unknown.
	maxTextBytes    = 1 << 18
	maxAlternatives = 32
	maxItems        = 256
	// maxSources bounds the calls that one value remembers: the first and the last half of that many.
	maxSources = 128
)

// value is what is known of an expression. The zero value is unknown.
type value struct {
	// texts are the strings that it can be: one, or one for each turn of a loop.
	texts []string
	known bool
	// glob says that the texts are patterns, and that the value is any of their matches.
	glob    bool
	numeric bool
	// ref is the dotted name of a module or a function, or the type of an object, as the table of calls has it.
	ref    string
	items  []value
	fields []field
	// from holds the calls that the data comes from.
	from     []int
	function *function
	handle   *handle
}

type field struct {
	name  string
	value value
}

// handle is an open file or connection.
type handle struct {
	// call is the index of the last call that wrote or sent through it, or -1.
	call    int
	target  value
	channel string
}

func literal(text string) value { return value{texts: []string{text}, known: true} }

func numeral(n int64) value {
	return value{texts: []string{strconv.FormatInt(n, 10)}, known: true, numeric: true}
}

func (v value) alternatives() []string {
	if len(v.texts) == 0 {
		return []string{Unknown}
	}
	return v.texts
}

func (v value) text() Text {
	if len(v.texts) != 1 {
		return Text{Value: Unknown}
	}
	return Text{v.texts[0], v.known}
}

func (v value) integer() (int64, bool) {
	n, err := strconv.ParseInt(v.text().Value, 10, 64)
	return n, v.numeric && err == nil
}

func (v value) isTrue() bool {
	return slices.Contains([]string{"True", "true"}, v.ref) || v.numeric && v.text().Value != "0"
}

func (v value) isList() bool { return len(v.items) > 0 || v.ref == emptyType && len(v.from) == 0 }

func (v value) field(name string) (value, bool) {
	for _, f := range slices.Backward(v.fields) {
		if f.name == name {
			return f.value, true
		}
	}
	return value{}, false
}

// element is any one of the things that a loop over the value meets.
func (v value) element() value {
	switch {
	case v.glob:
		return v
	case len(v.items) == 0 || len(v.items) > maxAlternatives:
		return value{from: v.from}
	}
	return either(v.items...)
}

// either is a value that may be any of the choices.
func either(choices ...value) value {
	result := value{known: true, ref: choices[0].ref, function: choices[0].function, handle: choices[0].handle}
	for _, choice := range choices {
		result.texts = append(result.texts, choice.alternatives()...)
		result.known = result.known && choice.known
		result.glob = result.glob || choice.glob
		result.from = union(result.from, choice.from)
	}
	if result.texts = slices.Compact(result.texts); len(result.texts) > maxAlternatives {
		return value{from: result.from}
	}
	return result
}

// concat joins the texts of the parts.
func concat(parts ...value) value {
	result, heads := value{known: true, from: sources(parts...)}, [][]byte{nil}
	for _, part := range parts {
		result.known, result.glob = result.known && part.known, result.glob || part.glob
		tails := part.alternatives()
		count := len(heads) * len(tails)
		if count > maxAlternatives || (len(heads[0])+len(tails[0]))*count > maxTextBytes {
			return value{from: result.from}
		}
		var longer [][]byte
		for _, head := range heads {
			if len(tails) > 1 {
				head = slices.Clip(head)
			}
			for _, tail := range tails {
				longer = append(longer, append(head, tail...))
			}
		}
		heads = longer
	}
	for _, head := range heads {
		result.texts = append(result.texts, string(head))
	}
	return result
}

func joined(separator value, parts []value) value {
	var all []value
	for i, part := range parts {
		if i > 0 {
			all = append(all, separator)
		}
		all = append(all, part)
	}
	return concat(all...)
}

// mapped applies change to each of the value's texts.
func (v value) mapped(change func(string) string) value {
	result := value{known: v.known, glob: v.glob, from: v.from}
	for _, text := range v.texts {
		result.texts = append(result.texts, change(text))
	}
	return result
}

// flattened replaces each list among the values by its items.
func flattened(values []value) (flat []value) {
	for _, v := range values {
		if v.isList() {
			flat = append(flat, v.items...)
		} else {
			flat = append(flat, v)
		}
	}
	return flat
}

func sources(values ...value) (from []int) {
	for _, v := range values {
		from = union(from, v.from)
	}
	return from
}

func union(a, b []int) []int {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	all := slices.Concat(a, b)
	slices.Sort(all)
	if all = slices.Compact(all); len(all) > maxSources {
		all = slices.Delete(all, maxSources/2, len(all)-maxSources/2)
	}
	return all
}
