package inline

import (
	"cmp"
	"slices"
)

// The types of object that the code names. The table of calls names others.
const (
	pathType = "path"
	fileType = "file"
	// objectType is what braces make.
	objectType = "{}"
	// emptyType is a list that is known to have no items.
	emptyType = "[]"
	// variableType is an environment variable that is being assigned. Its one item is its name.
	variableType = "variable"
	maxRefBytes  = 128
)

// arguments is what a call is given: items by position, and fields by name.
type arguments struct{ value }

func positional(items ...value) arguments {
	return arguments{value{items: items, from: sources(items...)}}
}

func (a arguments) at(i int) value {
	if i >= 0 && i < len(a.items) {
		return a.items[i]
	}
	return value{}
}

// option finds a keyword argument, or a field of an object that is given as an argument.
func (a arguments) option(names ...string) (value, bool) {
	for _, name := range names {
		if v, ok := a.field(name); ok {
			return v, true
		}
		for _, item := range a.items {
			if v, ok := item.field(name); ok {
				return v, true
			}
		}
	}
	return value{}, false
}

// get finds the argument with one of the names, or else the one in a position.
func (a arguments) get(position int, names ...string) value {
	for _, name := range names {
		if v, ok := a.field(name); ok {
			return v
		}
	}
	return a.at(position)
}

func (a arguments) withReceiver(receiver value) arguments {
	a.items, a.from = append([]value{receiver}, a.items...), union(a.from, receiver.from)
	return a
}

// data returns the calls that a value's data comes from. Using the environment as data reads all of it.
func (m *machine) data(v value) []int {
	if len(v.from) == 0 && m.table.does(v.ref) == "environment" {
		return m.emit(Call{Kind: Getenv, Name: v.ref, Start: m.peek(-1).start, End: m.peek(-1).end, Args: []Text{{"*", true}}})
	}
	return v.from
}

// resolve gives the value of a dotted name, which is the name itself unless the table has it as a property.
func (m *machine) resolve(ref string, span token) value {
	if e := m.table[ref]; e != nil && e.Property {
		return m.apply(e, ref, arguments{}, span)
	}
	return value{ref: ref}
}

func (m *machine) resolved(v value, span token) value {
	if e := m.table[v.ref]; e != nil && e.Property && v.from == nil {
		return m.resolve(v.ref, span)
	}
	return v
}

func (m *machine) member(v value, name string, span token) value {
	if member, ok := v.field(name); ok {
		return member
	}
	if m.table.does(v.ref) == "environment" && m.language == Node {
		return m.variable(literal(name), span)
	}
	if e, _ := m.table.method(v.ref, name); e != nil && e.Property {
		return m.apply(e, name, positional(v), span)
	}
	if v.ref == "" || len(v.ref) > maxRefBytes {
		return value{from: v.from}
	}
	member := m.resolve(m.table.canonical(v.ref+"."+name), span)
	member.from = union(member.from, v.from)
	return member
}

// method reads the rest of receiver.name, whose name is the token before the position.
func (m *machine) method(receiver value, first int) value {
	name := m.peek(-1).text
	span := token{start: m.tokens[first].start, end: m.peek(-1).end}
	qualified := m.table[m.table.canonical(receiver.ref+"."+name)]
	e, key := m.table.method(receiver.ref, name)
	if _, isField := receiver.field(name); qualified != nil || isField {
		member := m.member(receiver, name, span)
		if m.callsBare() && qualified != nil && !qualified.Property && !m.startsArguments(true) {
			return m.call(member, arguments{}, first)
		}
		return member
	}
	var args arguments
	if m.startsArguments(e != nil) {
		args = m.arguments()
	} else if !m.callsBare() || e == nil && !m.peek(0).is("{", "do") {
		return m.member(receiver, name, span)
	}
	span.end = m.peek(-1).end
	if e != nil && e.Does == "append" {
		m.appendTo(m.tokens[first].text, args)
	}
	if own := m.variables[name].function; e == nil && own != nil {
		return m.invoke(own, args)
	}
	if e == nil || e.Does != "hides" {
		receiver.from = m.data(receiver)
	}
	result := m.apply(e, key, args.withReceiver(receiver), span)
	if e != nil && e.Stores {
		m.store(m.tokens[first].text, field{value: result}, false)
	}
	given := result
	if e == nil {
		given = receiver.element()
		given.ref = cmp.Or(given.ref, receiver.ref) // A promise of a module stands for the module.
		given.from = union(given.from, result.from)
		result.handle, result.ref = receiver.handle, handleType(receiver)
	}
	return m.callBack(args, given, result)
}

// handleType keeps the type of an open file or connection along a chain of calls.
func handleType(v value) string {
	if v.handle == nil {
		return ""
	}
	return v.ref
}

// callsBare reports whether the language calls a method that has neither arguments nor parentheses.
func (m *machine) callsBare() bool { return m.language == Ruby || m.language == Perl }

func (m *machine) call(callee value, args arguments, first int) value {
	if callee.function != nil {
		return m.invoke(callee.function, args)
	}
	span := token{start: m.tokens[first].start, end: m.peek(-1).end}
	result := m.apply(m.table[callee.ref], callee.ref, args, span)
	if m.table[callee.ref] == nil {
		result.from = union(result.from, callee.from)
	}
	return m.callBack(args, result, result)
}

// callBack runs the functions among the arguments, and a block after them, on what the call gives them.
func (m *machine) callBack(args arguments, given, result value) value {
	m.blockParameter(given)
	for _, arg := range args.items {
		if arg.function != nil {
			result.from = union(result.from, m.invoke(arg.function, positional(given, given, given)).from)
		} else if m.table.does(arg.ref) == "print" || m.table.does(arg.ref) == "eval" {
			m.apply(m.table[arg.ref], arg.ref, positional(given), *m.peek(-1))
		}
	}
	return result
}

// appendTo adds items to the list in a variable.
func (m *machine) appendTo(name string, args arguments) {
	list, defined := m.variables[name]
	if !defined {
		return
	}
	list.from = union(list.from, args.from)
	if len(list.items) < maxItems {
		list.items = append(slices.Clip(list.items), flattened(args.items)...)
	}
	m.variables[name] = list
}

// variable reads an environment variable, or names it for the assignment that follows.
func (m *machine) variable(name value, span token) value {
	if m.peek(0).is("=") {
		return value{ref: variableType, items: []value{name}}
	}
	text := name.text()
	if !text.Known {
		text = Text{"*", true}
	}
	v := value{texts: []string{"${" + text.Value + "}"}, from: m.emit(Call{Kind: Getenv, Name: "env", Start: span.start, End: span.end, Args: []Text{text}})}
	if text.Value == "*" {
		v.texts = nil
	} else if text.Value == "HOME" && m.opts.Home != "" {
		v.texts, v.known = []string{m.opts.Home}, true
	}
	if m.opts.Getenv != nil {
		if known, ok := m.opts.Getenv(text.Value); ok {
			v.texts, v.known = []string{known}, true
		}
	}
	return v
}
