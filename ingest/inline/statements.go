package inline

import "strings"

func (m *machine) peek(ahead int) *token { return &m.tokens[max(0, min(m.at+ahead, len(m.tokens)-1))] }

func (m *machine) next() *token {
	t := m.peek(0)
	m.at = min(m.at+1, len(m.tokens)-1)
	return t
}

func (m *machine) accept(texts ...string) bool {
	found := m.peek(0).is(texts...)
	if found {
		m.at++
	}
	return found
}

// sequence reads statements, list items, arguments or fields up to the token at end. It is the
// one reader for all that brackets can hold, so it needs no grammar of blocks.
func (m *machine) sequence(end int, inCall bool) (result value) {
	if m.tokens[end].is("}") {
		result.ref = objectType
	}
	for m.at < end {
		start := m.at
		if !m.accept(",", ";", ":") {
			m.element(&result, inCall)
		}
		m.at = max(m.at, start+1)
	}
	return result
}

// element adds one item or field to a list.
func (m *machine) element(list *value, inCall bool) {
	name, isField := m.fieldName(inCall)
	spread := m.accept("*", "...", "**")
	shorthand := m.peek(0)
	v := m.statement(inCall)
	if m.depth > 0 {
		v.from = m.data(v)
		list.from = union(list.from, v.from)
	}
	switch {
	case len(list.items)+len(list.fields) > maxItems:
	case isField:
		list.fields = append(list.fields, field{name, v})
	case spread && len(v.items)+len(v.fields) > 0:
		list.items, list.fields = append(list.items, v.items...), append(list.fields, v.fields...)
	case m.language == Node && shorthand.kind == identifier && m.peek(-1) == shorthand && list.ref == objectType:
		list.fields = append(list.fields, field{shorthand.text, v})
	default:
		list.items = append(list.items, v)
	}
}

// fieldName reads the name before a field's or a keyword argument's value.
func (m *machine) fieldName(inCall bool) (string, bool) {
	t, after := m.peek(0), m.peek(1)
	named := after.is(":") && !m.peek(3).is("=") || after.is("=>") && m.language != Node || after.is("=") && inCall && m.language == Python
	if !named || t.kind != identifier && (t.kind != quoted || len(t.parts) != 1) {
		return "", false
	}
	m.at += 2
	if t.kind == quoted {
		return t.parts[0].text, true
	}
	return t.text, true
}

// group reads what the bracket at the position holds.
func (m *machine) group(inCall bool) value {
	open := m.next()
	if m.depth >= maxNesting {
		return value{} // The content is read as if it stood outside.
	}
	m.depth++
	defer func() { m.depth-- }()
	if loop := m.find(open.closer, "for"); m.language == Python && loop > m.at {
		// A comprehension names its variable after using it.
		m.within(m.tokens, loop, open.closer, m.site)
		result := m.sequence(loop, false)
		m.at = min(open.closer+1, len(m.tokens)-1)
		if inCall {
			return value{items: []value{{from: result.from}}, from: result.from}
		}
		return value{from: result.from}
	}
	result := m.sequence(open.closer, inCall)
	m.at = min(max(m.at, open.closer+1), len(m.tokens)-1)
	return result
}

// find returns the index of the first such token before end and outside brackets, or -1.
func (m *machine) find(end int, texts ...string) int {
	for i := m.at; i < min(end, len(m.tokens)); i++ {
		if m.tokens[i].is(texts...) {
			return i
		}
		i = max(i, m.tokens[i].closer)
	}
	return -1
}

func (m *machine) statement(inCall bool) value {
	t := m.peek(0)
	if t.kind == identifier && !inCall {
		switch t.text {
		case "import", "from":
			if m.language == Python || m.language == Node && t.text == "import" && !m.peek(1).is("(", ".") {
				m.imports()
				return value{}
			}
		case "include":
			m.opened = append(m.opened[:min(len(m.opened), maxAlternatives)], m.peek(1).text)
		case "for", "foreach":
			m.loop()
			return value{}
		case "return":
			m.at++
			if !m.peek(0).startsLine() {
				m.returned = m.expression()
			}
			return value{}
		case "def", "sub":
			if m.language != Python {
				m.next()
				m.next() // The body is read where it stands.
				return value{}
			}
		}
	}
	if names, equals := m.targets(); equals > 0 && !inCall {
		m.at = equals + 1
		m.unpack(names, m.expressions())
		return value{}
	}
	return m.expression()
}

// targets reads ahead over several names that are assigned at once, or one with a type, and finds their equals sign.
func (m *machine) targets() (names []field, equals int) {
	i := 0
	if m.peek(0).is("const", "let", "var", "my") {
		i++
	}
	if m.peek(i).kind == identifier && m.peek(i+1).is(":") && m.peek(i+3).is("=") && !m.peek(i).is("else", "try", "finally") {
		return []field{{name: m.peek(i).text}}, m.at + i + 3
	}
	bracketed, byName := m.peek(i).opens(), m.peek(i).is("{")
	if !bracketed && (m.language == Node || !m.peek(i+1).is(",")) {
		return nil, 0
	}
	if bracketed {
		i++
	}
	for ; m.peek(i).kind == identifier && len(names) < maxAlternatives; i++ {
		key := m.peek(i).text
		if byName && m.peek(i+1).is(":") {
			i += 2
		}
		names = append(names, field{name: m.peek(i).text})
		if byName {
			names[len(names)-1].value = literal(key)
		}
		if i++; !m.peek(i).is(",") {
			break
		}
	}
	if bracketed {
		i++
	}
	if len(names) == 0 || !m.peek(i).is("=") {
		return nil, 0
	}
	return names, m.at + i
}

// expressions reads the right side of an assignment to several names.
func (m *machine) expressions() value {
	first := m.expression()
	if m.language == Node || !m.peek(0).is(",") {
		return first
	}
	items := []value{first}
	for m.accept(",") {
		items = append(items, m.expression())
	}
	return value{items: items, from: sources(items...)}
}

// unpack binds each name to the member that its value names, or else to the item in its place.
func (m *machine) unpack(names []field, v value) {
	for i, target := range names {
		switch {
		case target.value.known:
			m.variables[target.name] = m.member(v, target.value.text().Value, *m.peek(-1))
		case i < len(v.items):
			m.variables[target.name] = v.items[i]
		case len(names) == 1:
			m.variables[target.name] = v
		default:
			m.variables[target.name] = value{from: v.from}
		}
	}
}

// loop binds a loop's variables. Its body is read once, where it stands.
func (m *machine) loop() {
	m.at++
	header := m.at
	m.accept("(")
	m.accept("const", "let", "var", "my")
	var names []field
	for t := m.peek(0); len(names) < maxAlternatives && (t.kind == identifier || t.is(",", "[", "]", ")")) && !t.is("in", "of", "as"); t = m.peek(0) {
		if m.at++; t.kind == identifier {
			names = append(names, field{name: t.text})
		}
	}
	perl := m.language == Perl && !m.tokens[header].opens() && m.peek(0).is("(")
	if !perl && !m.accept("in", "of") {
		m.at = header
		return
	}
	subject := m.operand()
	if m.table.does(subject.ref) == "environment" {
		subject = value{} // Only the names.
	}
	for _, target := range names {
		m.variables[target.name] = value{from: subject.from}
	}
	if len(names) == 1 {
		m.variables[names[0].name] = subject.element()
	}
}

// imports reads Python's and JavaScript's import statements.
func (m *machine) imports() {
	module := ""
	if m.next().is("from") {
		module = m.dottedName() + "."
		m.accept("import")
	}
	var bound []field
	braced := false
	for t := m.peek(0); t.kind == identifier && !t.is("from") || t.is(",", "*", "(", ")", "{", "}"); t = m.peek(0) {
		if t.startsLine() && !braced {
			break
		}
		if t.kind == symbol && !t.is("*") {
			braced = t.is("{") || braced && !t.is("}")
			m.at++
			continue
		}
		name := m.dottedName()
		alias := name
		if m.accept("as") {
			alias = m.next().text
		}
		if m.language == Node && !braced {
			name = ""
		}
		bound = append(bound, field{alias, value{ref: name}})
	}
	if m.language == Node && m.accept("from") {
		module = m.table.canonical(moduleName(m.primary())) + "."
	}
	for _, b := range bound {
		if b.name == "*" && len(m.opened) < maxAlternatives {
			m.opened = append(m.opened, strings.TrimSuffix(module, "."))
		}
		m.variables[b.name] = m.resolve(m.table.canonical(strings.TrimSuffix(module+b.value.ref, ".")), *m.peek(-1))
	}
}

func (m *machine) dottedName() string {
	name := m.next().text
	for len(name) < maxItems && m.peek(0).is(".") && m.peek(1).kind == identifier {
		m.at++
		name += "." + m.next().text
	}
	return name
}

func moduleName(v value) string {
	return strings.ReplaceAll(strings.TrimPrefix(v.text().Value, "node:"), "/", ".")
}
