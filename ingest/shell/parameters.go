package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// variable returns a variable or special parameter. One that comes from the environment is unknown.
func (in *interp) variable(name string) variable {
	v := in.scope.get(in.referent(name))
	if v.presence != inherited {
		return v
	}
	switch name {
	case "HOME":
		if in.machine != "" {
			return scalar(value{text: "~"})
		}
		return scalar(value{text: in.adopt(in.scene.Home())})
	case "USER", "LOGNAME":
		if homes, user := path.Split(in.scene.Home()); in.machine == "" && (homes == "/home/" || homes == "/Users/") {
			return scalar(value{text: in.adopt(user)})
		}
	case "PWD":
		return in.scope.get(dirName)
	case "IFS":
		return scalar(value{text: defaultSeparators})
	case "*":
		return in.variable(argsName)
	case "#":
		return scalar(in.count(in.variable(argsName)))
	}
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		return in.item(in.variable(argsName), strconv.Itoa(position-1))
	}
	v.value = in.inherit(name)
	return v
}

// referent follows a name that is declared as a reference.
func (in *interp) referent(name string) string {
	if v := in.scope.get(name); v.reference && syntax.ValidName(v.text) {
		return v.text
	}
	return name
}

// inherit returns the unknown value that the environment gives a variable.
func (in *interp) inherit(name string) value {
	v, ok := in.inherited[name]
	if !ok {
		h := hole{spelled: "$" + name, secret: secretNamed(name)}
		switch name {
		case "$", "!", "?", "RANDOM", "SRANDOM", "BASHPID", "PPID", "UID", "EUID", "SECONDS", "EPOCHSECONDS", "LINENO", "USER", "LOGNAME":
			h.kind = simple
		}
		if in.inherited == nil {
			in.inherited = map[string]value{}
		}
		v = in.newHole(h)
		in.inherited[name] = v
	}
	return v
}

// lookup returns a variable's text, without counting that as the use of a secret.
func (in *interp) lookup(name string) value { return in.first(in.variable(name)).value }

// first returns what an array's bare name stands for.
func (in *interp) first(v variable) variable {
	if v.list {
		return in.item(v, "0")
	}
	return v
}

// item returns the item of an array that has the given key.
func (in *interp) item(v variable, key string) variable {
	if v.presence == inherited {
		return v
	}
	result := variable{presence: removed}
	result.value = in.each(v.asList(), func(list value) value {
		items := itemsOf(list.text)
		in.spend(len(list.text))
		index, err := strconv.Atoi(key)
		if v.keys != nil {
			index, err = slices.Index(v.keys, key), nil
		} else if index < 0 {
			index += len(items)
		}
		switch {
		case err == nil && index >= 0 && index < len(items):
			result.presence = assigned
			return list.with(items[index])
		case hasHoles(key) && len(items) > 0:
			result.presence = assigned
			return in.choose(valuesOf(list, items)...)
		case !in.shaped(list.text) || slices.ContainsFunc(v.keys, hasHoles):
			result.presence = assigned // an unknown word may be any number of items
			return in.blur(list)
		}
		return value{}
	})
	return result
}

func valuesOf(origin value, texts []string) []value {
	values := make([]value, len(texts))
	for i, text := range texts {
		values[i] = origin.with(text)
	}
	return values
}

func (in *interp) count(v variable) value {
	return in.each(v.asList(), func(list value) value {
		if !in.shaped(list.text) {
			return in.newHole(hole{kind: simple, spelled: "$#"})
		}
		return value{text: strconv.Itoa(strings.Count(list.text, itemEnd))}
	})
}

// key returns a subscript as the key of an item. Arrays whose keys are not numbers have them listed.
func (in *interp) key(v variable, index syntax.ArithmExpr) string {
	if word, ok := index.(*syntax.Word); ok && v.keys != nil {
		return in.word(word).text
	}
	return in.number(index, spelledUnknown).text
}

// subject returns what a parameter expansion starts from, and the "@" or "*" that makes it a list.
func (in *interp) subject(p *syntax.ParamExp) (v variable, all string) {
	switch {
	case p.NestedParam != nil:
		v = scalar(in.flatten(in.partSegments(nil, p.NestedParam, true)))
	case p.Param != nil:
		v = in.variable(p.Param.Value)
		all = p.Param.Value
	}
	if word, ok := p.Index.(*syntax.Word); ok && (word.Lit() == "@" || word.Lit() == "*") {
		all = word.Lit()
	}
	switch {
	case all == "@" || all == "*":
		return v, all
	case p.Index != nil:
		return in.item(v, in.key(v, p.Index)), ""
	}
	return in.first(v), ""
}

// parameter appends the segments of a parameter expansion.
func (in *interp) parameter(segments []segment, p *syntax.ParamExp, inQuotes bool) []segment {
	if !in.descend() {
		return segments
	}
	defer in.ascend()
	v, all := in.subject(p)
	if p.Excl {
		v = in.indirect(p, v, all != "")
	}
	if p.Length || p.IsSet {
		return append(segments, segment{in.length(p, v, all != ""), quoted})
	}
	if p.Exp != nil && isFallback(p.Exp.Op) {
		var replaced bool
		if segments, v, replaced = in.fallback(segments, p, v, inQuotes); replaced {
			return segments
		}
	}
	if all != "" {
		v.value = v.asList()
	}
	if p.Param != nil {
		v.value = in.use(p.Param.Value, v.value)
	}
	result := in.operate(p, v.value, all != "")
	switch {
	case all == "@" && inQuotes:
		return append(segments, segment{result, quotedList})
	case all == "*" && inQuotes:
		separators := in.separators()
		result = in.joinItems(result, separators[:min(1, len(separators))])
	}
	return append(segments, segment{result, expansionKind(inQuotes)})
}

// indirect is ${!name} and ${!array[@]}.
func (in *interp) indirect(p *syntax.ParamExp, v variable, all bool) variable {
	switch {
	case p.Names != 0 || all && !in.shaped(v.text):
		return scalar(in.unknown(in.spelling(p), nil))
	case all && v.keys != nil:
		return array(valuesOf(value{}, v.keys))
	case all:
		indexes := make([]value, len(itemsOf(v.asList().text)))
		for i := range indexes {
			indexes[i].text = strconv.Itoa(i)
		}
		return array(indexes)
	}
	return scalar(in.each(v.value, func(name value) value {
		if hasHoles(name.text) {
			return in.blur(in.environment())
		}
		return in.use(name.text, in.lookup(name.text))
	}))
}

func (in *interp) length(p *syntax.ParamExp, v variable, all bool) value {
	if all {
		return in.count(v)
	}
	if p.IsSet || hasHoles(v.text) {
		return in.newHole(hole{kind: simple, spelled: in.spelling(p)})
	}
	return value{text: strconv.Itoa(len([]rune(v.text)))}
}
