package inline

import (
	"slices"
	"strconv"
)

// expression reads a conditional expression. The condition's data does not flow into the result.
func (m *machine) expression() value {
	if m.depth >= maxNesting {
		m.next()
		return value{}
	}
	m.depth++
	defer func() { m.depth-- }()
	v := m.operation()
	switch {
	case m.accept("?"):
		chosen := m.expression()
		m.accept(":")
		return either(chosen, m.expression())
	case m.language == Python && m.peek(0).is("if") && !m.peek(0).startsLine():
		m.at++
		m.operation()
		if m.accept("else") {
			return either(v, m.expression())
		}
	}
	return v
}

// operation reads operands and the operators between them, from left to right.
func (m *machine) operation() value {
	left, compared := m.operand(), false
	for {
		operator := m.peek(0)
		switch {
		case operator.startsLine() && m.language != Node:
		case m.accept("==", "===", "!=", "!==", "<", ">", "<=", ">=", "in", "is", "not", "eq", "ne", "instanceof"):
			m.accept("in", "not")
			m.operand()
			compared = true
			continue
		case m.accept("as"):
			if m.language == PHP {
				left = left.element()
			}
			if m.language != Node {
				m.variables[m.next().text] = left
			}
			continue
		case m.accept("||", "or", "??", "&&", "and"):
			if compared || operator.is("&&", "and") {
				return m.expression()
			}
			return fallback(left, m.expression())
		case m.accept("+", "/", "%", "|", "-", "*", "<<"):
			left = m.afford(m.binary(operator, left, m.operand()))
			continue
		}
		if compared {
			return value{}
		}
		return left
	}
}

// fallback is the value of "first or second".
func fallback(first, second value) value {
	if first.known && first.text().Value != "" || first.handle != nil {
		return first
	}
	return either(first, second)
}

func (m *machine) binary(operator *token, left, right value) value {
	left.from, right.from = m.data(left), m.data(right)
	a, _ := left.integer()
	b, _ := right.integer()
	switch {
	case operator.is("|") && (left.numeric || right.numeric):
		return numeral(a | b)
	case operator.is("+") && left.isList() && len(left.items) < maxItems:
		return value{items: flattened([]value{left, right}), from: sources(left, right)}
	case operator.is("+") && (!left.numeric || !right.numeric):
		return concat(left, right)
	case operator.is("/") && !right.numeric && (left.ref == pathType || len(right.texts) > 0):
		return joinPath([]value{left, right}, true)
	case operator.is("%") && len(left.texts) > 0 && !left.numeric:
		return formatted(left, arguments{value{items: flattened([]value{right}), from: right.from}}, false)
	case operator.is("<<") && left.handle != nil:
		m.apply(&entry{Does: "put"}, "<<", positional(left, right), *operator)
		return left
	}
	return value{from: sources(left, right)}
}

// operand reads a value with all that is called on it, and an assignment to it.
func (m *machine) operand() value {
	hidden := false
	for m.peek(0).is("!", "not", "typeof", "defined", "exists", "keys", "-", "\\", "&", "await", "async", "new", "const", "let", "var", "my", "our", "local",
		"if", "elif", "elsif", "else", "unless", "while", "until", "with", "do", "then", "export", "assert", "yield") {
		hidden = m.next().is("!", "not", "typeof", "defined", "exists", "keys") || hidden
	}
	first := m.at
	v := m.afford(m.postfix(m.primary(), first))
	if m.peek(0).is("=", "+=") && m.at > first {
		v = m.assign(first, v)
	}
	if hidden {
		return value{}
	}
	return v
}

// assign reads the right side of an assignment whose target starts at first.
func (m *machine) assign(first int, old value) value {
	target, operator := m.tokens[first:m.at], m.next()
	v := m.expression()
	if operator.is("+=") {
		v = m.binary(&token{kind: symbol, text: "+"}, old, v)
	}
	switch name := target[0].text; {
	case old.ref == variableType:
		m.emit(Call{Kind: Setenv, Name: name, Start: target[0].start, End: m.peek(-1).end, Args: []Text{old.items[0].text(), v.text()}, From: v.from})
	case len(target) == 1:
		m.variables[name] = v
	default:
		m.store(name, field{target[len(target)-1].text, v}, len(target) == 3)
	}
	return v
}

// store notes that data was put into the container in a variable.
func (m *machine) store(name string, member field, named bool) {
	container := m.variables[name]
	container.from = union(container.from, m.data(member.value))
	if named && len(container.fields) < maxItems {
		container.fields = append(slices.Clip(container.fields), member)
	}
	if _, defined := m.variables[name]; defined || name == "self" || name == "this" {
		m.variables[name] = container
	}
}

func (m *machine) primary() value {
	if v, ok := m.functionLiteral(); ok {
		return v
	}
	switch t := m.peek(0); {
	case t.opens():
		v := m.group(false)
		if t.is("(") && len(v.items) == 1 && !m.peek(-2).is(",") {
			return v.items[0]
		}
		if t.is("[") && m.peek(-2) == t {
			v.ref = emptyType
		}
		return v
	case t.kind == identifier:
		m.at++
		v := m.lookup(t.text)
		if m.language == Perl && t.text[0] == '@' && v.ref == t.text {
			v = m.lookup("$" + t.text[1:])
		}
		return m.resolved(v, *t)
	case t.kind == number:
		m.at++
		n, _ := strconv.ParseInt(t.text, 0, 64) // Anything else counts as zero, which nothing depends on.
		return numeral(n)
	case t.kind == quoted, t.kind == command, t.kind == wordList:
		return m.quotation()
	case t.kind == opaque:
		m.at++
	case t.is("<") && m.language == Perl:
		return m.readLine()
	}
	return value{}
}

func (m *machine) quotation() value {
	t := m.next()
	var parts []value
	for t := t; ; t = m.next() {
		for _, p := range t.parts {
			v := literal(p.text)
			if p.code {
				v = m.evaluate(p.text, t)
			}
			parts = append(parts, v)
		}
		if m.language != Python || m.peek(0).kind != quoted || m.peek(0).startsLine() {
			break
		}
	}
	v := parts[0]
	if len(parts) > 1 {
		v = concat(parts...)
	}
	switch t.kind {
	case command:
		return m.apply(&entry{Does: "shell"}, "`", positional(v), *t)
	case wordList:
		return split(v, "")
	default:
		return v
	}
}

// readLine reads Perl's <HANDLE>.
func (m *machine) readLine() value {
	open, name := m.next(), "STDIN"
	if m.peek(0).kind == identifier {
		name = m.next().text
	}
	m.accept(">")
	return value{from: m.resolved(m.lookup(name), *open).from}
}

// postfix reads the members, calls and subscripts that follow a value which starts at first.
func (m *machine) postfix(v value, first int) value {
	for m.at > first {
		t, span := m.peek(0), token{start: m.tokens[first].start, end: m.peek(0).end}
		touches := t.start == m.peek(-1).end
		switch {
		case t.is(".") && m.peek(1).kind == identifier:
			m.at += 2
			v = m.afford(m.method(v, first))
		case t.is(".") && m.peek(1).opens():
			m.at++
		case t.is("[") && (touches || m.language == Python && !t.startsLine()), t.is("{") && touches && m.language == Perl && !m.peek(-1).is(")"):
			bare := m.peek(1)
			key := arguments{m.group(false)}.at(0)
			if t.is("{") && bare.kind == identifier && isLetter(bare.text[0]) && key.ref == bare.text {
				key = literal(bare.text)
			}
			v = m.subscript(v, key, span)
		case m.startsArguments(m.table[v.ref] != nil && m.peek(-1).kind == identifier && m.peek(-1).text[0] != '$'):
			v = m.call(v, m.arguments(), first)
		case t.kind == quoted && touches && m.table[v.ref] != nil:
			v = m.call(v, positional(m.quotation()), first) // A tagged template.
		default:
			return v
		}
	}
	return v
}

// startsArguments reports whether a call's arguments follow. Some languages need no parentheses after a known function.
func (m *machine) startsArguments(known bool) bool {
	t := m.peek(0)
	if t.startsLine() || t.is("(") {
		return !t.startsLine()
	}
	if !known || m.language == Python || m.language == Node {
		return false
	}
	return t.kind != symbol && t.kind != endOfText && !t.is("if", "unless", "or", "and", "do", "end", "for", "foreach", "while", "then") ||
		t.is("[", "<", "\\") && t.start > m.peek(-1).end
}

func (m *machine) arguments() arguments {
	if m.peek(0).is("(") {
		return arguments{m.group(true)}
	}
	var list value
	m.depth++
	for more := m.depth < maxNesting; more; {
		handle := m.language == Perl && len(list.items) == 0 && m.peek(0).kind == identifier && m.lookup(m.peek(0).text).handle != nil
		if handle && !m.peek(1).is(",") {
			list.fields = append(list.fields, field{"file", m.lookup(m.next().text)})
		}
		m.element(&list, true)
		more = m.accept(",")
	}
	m.depth--
	return arguments{list}
}

func (m *machine) subscript(v, key value, span token) value {
	if m.table.does(v.ref) == "environment" {
		return m.variable(key, span)
	}
	if n, ok := key.integer(); ok && n < int64(len(v.items)) {
		return v.items[n]
	}
	if member, ok := v.field(key.text().Value); ok {
		return member
	}
	if key.known && !key.numeric && v.ref != "" && v.handle == nil && len(v.from) == 0 {
		return m.member(v, key.text().Value, span)
	}
	return value{from: v.from}
}
