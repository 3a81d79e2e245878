package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/ingest"
)

// How far a variable reaches.
const (
	scopeRun    = "run"
	scopeExport = "export"
	scopeFile   = "file"
)

// storable returns what a variable keeps of v. Its secrets are holes by then, so its other text is free of them.
func (in *interp) storable(v value) value {
	if !in.spend(len(v.text)+len(v.from)*idBytes) || len(v.text) > maxValueBytes {
		return in.blur(v)
	}
	v.from = in.withoutSecrets(v.from)
	return v
}

// assign gives a variable a text.
func (in *interp) assign(name string, v value) {
	name = in.referent(name)
	if in.scope.get(name).exported || in.option("allexport") {
		in.export(name, v, scopeExport)
	} else {
		v = in.storable(v)
		in.scope.set(name, scalar(v))
		in.trace(name, v)
	}
}

// export gives a variable a text that programs see.
func (in *interp) export(name string, v value, reach string) {
	v = in.storable(v)
	in.scope.set(name, variable{value: v, presence: assigned, exported: true})
	in.trace(name, v)
	for _, text := range in.alternatives(v.text) {
		set := &ingest.Set{Effect: in.effect(nil), Name: in.spell(name), Value: in.spell(text), Scope: reach}
		if in.scene.Set(set); slices.Contains(set.Kinds, "command") {
			in.mayBeRun(v.with(text))
		}
	}
}

// mayBeRun follows a command that some program takes from the environment, such as its pager.
func (in *interp) mayBeRun(command value) {
	in.maybe(func() {
		in.spawn(func() {
			in.fds[stdin] = nil
			in.evaluate(command)
		})
	})
}

func (in *interp) assignment(a *syntax.Assign) {
	name := in.referent(a.Name.Value)
	switch {
	case a.Array != nil:
		in.assignArray(name, a)
	case a.Index != nil:
		in.setItem(name, in.key(in.scope.get(name), a.Index), in.word(a.Value))
	case a.Append:
		in.assign(name, concat(in.soFar(name), in.word(a.Value)))
	default:
		in.assign(name, in.word(a.Value))
	}
}

// soFar returns what += adds to. Only a name in capitals is expected to come from the environment.
func (in *interp) soFar(name string) value {
	if in.scope.get(name).presence == inherited && name != strings.ToUpper(name) {
		return value{}
	}
	return in.lookup(name)
}

func (in *interp) assignArray(name string, a *syntax.Assign) {
	old := in.scope.get(name)
	list := variable{presence: assigned, list: true}
	if a.Append {
		list.value, list.keys = old.asList(), old.keys
	} else if old.keys != nil {
		list.keys = []string{}
	}
	var words []*syntax.Word
	for _, elem := range a.Array.Elems {
		if elem.Index == nil && elem.Value != nil {
			words = append(words, elem.Value)
		}
	}
	list.value = in.storable(concat(list.value, in.listOfFields(in.expand(words))))
	in.scope.set(name, list)
	for _, elem := range a.Array.Elems {
		if elem.Index != nil {
			in.setItem(name, in.key(list, elem.Index), in.word(elem.Value))
		}
	}
}

// listOfFields returns the fields of expanded words as one list.
func (in *interp) listOfFields(segments []segment) value {
	var lists []value
	in.withFields(segments, func(fields []value) status {
		lists = append(lists, listOf(fields))
		return either
	})
	return in.choose(lists...)
}

func (in *interp) setItem(name, key string, item value) {
	v := in.scope.get(name)
	index, err := strconv.Atoi(key)
	if v.keys != nil {
		if index, err = slices.Index(v.keys, key), nil; index < 0 {
			index, v.keys = len(v.keys), append(slices.Clip(v.keys), key)
		}
	}
	v.value = in.storable(in.each(v.asList(), func(list value) value {
		items := valuesOf(list, itemsOf(list.text))
		switch {
		case err == nil && index >= 0 && index < len(items):
			items[index] = item
		case err == nil && index == len(items):
			items = append(items, item)
		default:
			// The place is unknown or past a gap, so that no index can be trusted to miss it.
			items = append(items, item, in.blur(item))
		}
		return listOf(items)
	}))
	v.presence, v.list = assigned, true
	in.scope.set(name, v)
}

// declaration is export, local, declare or one of their kin, with the flags seen so far.
type declaration struct {
	variant string
	flags   string
	named   bool
}

func (d *declaration) has(flags string) bool { return strings.ContainsAny(d.flags, flags) }

func (d *declaration) exports() bool { return d.variant == "export" && !d.has("n") || d.has("x") }

func (d *declaration) isLocal() bool {
	return d.variant != "export" && d.variant != "readonly" && !d.has("g")
}

func (in *interp) declareClause(c *syntax.DeclClause) status {
	d := declaration{variant: c.Variant.Value}
	hidden := in.prefix(c.Assigns, true)
	for _, a := range c.Args {
		switch {
		case a.Name == nil:
			in.withFields(in.expand([]*syntax.Word{a.Value}), func(args []value) status {
				in.declareWords(&d, args)
				return either
			})
		case a.Naked:
			in.declare(&d, a.Name.Value, nil)
		case a.Array == nil && a.Index == nil && !a.Append:
			v := in.word(a.Value)
			in.declare(&d, a.Name.Value, func() { in.assign(a.Name.Value, v) })
		default:
			in.declare(&d, a.Name.Value, func() { in.assignment(a) })
		}
	}
	in.restore(hidden)
	in.finishDeclaration(d)
	in.forks = nil
	return either
}

// declareWords handles arguments that only expansion shows to be flags, names or assignments.
func (in *interp) declareWords(d *declaration, args []value) {
	for _, arg := range args {
		name, text, assigns := strings.Cut(arg.text, "=")
		switch {
		case strings.HasPrefix(name, "-"):
			d.flags += name
		case !syntax.ValidName(name):
			d.named = true
		case assigns:
			in.declare(d, name, func() { in.assign(name, arg.with(text)) })
		default:
			in.declare(d, name, nil)
		}
	}
}

// finishDeclaration prints all variables where none was named.
func (in *interp) finishDeclaration(d declaration) {
	if !d.named && d.variant != "local" && !d.has("fF") {
		in.print(in.environment())
	}
}

// declare gives one variable its attributes, and its value if assign is not nil.
func (in *interp) declare(d *declaration, name string, assign func()) {
	d.named = true
	if d.has("fF") {
		f := in.scope.get(functionSpace + name)
		f.exported = f.exported || d.exports()
		in.scope.set(functionSpace+name, f)
		return
	}
	if d.has("p") && assign == nil {
		in.print(concat(value{text: name + "="}, in.use(name, in.lookup(name)), value{text: "\n"}))
		return
	}
	if in.locals != nil && d.isLocal() {
		*in.locals = append(*in.locals, change{name: name, old: in.scope.get(name)})
		in.scope.set(name, variable{presence: removed})
	}
	if d.has("A") && in.scope.get(name).keys == nil {
		in.scope.set(name, variable{presence: assigned, list: true, keys: []string{}})
	}
	wasExported := in.scope.get(name).exported
	if assign != nil {
		assign()
	}
	switch v := in.scope.get(name); {
	case d.has("n") && d.variant != "export" || d.variant == "nameref":
		v.reference = true
		in.scope.set(name, v)
	case d.has("i") && assign != nil && !isNumber(v.text):
		in.assign(name, in.number(&syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: v.text}}}, "$"+name))
	case d.exports() && v.presence == assigned && !v.list && !wasExported && !v.exported:
		in.export(name, v.value, scopeExport)
	case d.exports() && !v.exported:
		v.exported = true
		in.scope.set(name, v)
	}
}
