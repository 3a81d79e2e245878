package inline

// functionLiteral reads a Python or JavaScript function, if one starts at the position.
// Its body is left for when it is called.
func (m *machine) functionLiteral() (value, bool) {
	t, f := m.peek(0), function{}
	switch {
	case m.language == Python && t.is("def") && m.peek(2).is("("), m.language == Node && t.is("function"):
		decorated := m.language == Python && m.isDecorated()
		m.at++
		m.accept("*")
		if m.peek(0).kind == identifier {
			f.name = m.next().text
		}
		f.parameters = m.parameters(m.peek(0).closer)
		m.body(&f, t)
		v := m.define(f)
		m.variables[f.name] = v
		if decorated {
			v.function.name = "" // Whatever decorates it may call it.
		}
		return v, true
	case m.language == Python && t.is("lambda"):
		f.parameters = m.parameters(m.find(m.at+maxAlternatives, ":"))
	case m.language == Node && t.kind == identifier && m.peek(1).is("=>"):
		f.parameters = []string{t.text}
		m.at += 2
	case m.language == Node && t.is("(") && m.peek(t.closer-m.at+1).is("=>"):
		f.parameters = m.parameters(t.closer)
		m.next()
	default:
		return value{}, false
	}
	m.body(&f, t)
	return m.define(f), true
}

func (m *machine) isDecorated() bool {
	for i := m.at - 1; i >= max(0, m.at-maxItems); i-- {
		if m.tokens[i].startsLine() && !m.tokens[i].is("async") {
			return m.tokens[i].is("@")
		}
	}
	return false
}

func (m *machine) define(f function) value {
	f.tokens, f.site = m.tokens, m.site
	m.functions = append(m.functions, &f)
	return value{function: &f}
}

// parameters reads the names between the position and the token at end, and goes past that.
func (m *machine) parameters(end int) (names []string) {
	for i := m.at + 1; i < end; i++ {
		t := &m.tokens[i]
		if t.kind == identifier && (i == m.at+1 || m.tokens[i-1].is(",", "*", "**", "...")) && !t.is("self", "cls") {
			names = append(names, t.text)
		}
		i = max(i, t.closer)
	}
	m.at = max(m.at, end)
	m.next()
	return names
}

// body finds the bounds of a function's body, and goes past it.
func (m *machine) body(f *function, keyword *token) {
	last := len(m.tokens) - 1
	// A result's type may come first.
	if keyword.is("def") {
		m.at = max(m.at, m.find(m.at+maxAlternatives, ":"))
	} else if keyword.is("function") {
		m.at = max(m.at, m.find(m.at+maxAlternatives, "{"))
	}
	f.start, f.end = m.at, m.at
	switch {
	case keyword.is("def"):
		indent := m.lineIndent()
		for f.end < last && (!m.tokens[f.end].startsLine() || m.tokens[f.end].indent > indent) {
			f.end++
		}
	case m.language == Node && m.peek(0).is("{"):
		f.end = min(last, m.peek(0).closer+1)
	case m.steps > 0: // Otherwise the body is read where it stands.
		f.expression = true
		for t := m.peek(0); f.end < last && !t.is(",", ";", ")", "]", "}") && (f.end == f.start || !t.startsLine() || t.is(".")); t = &m.tokens[f.end] {
			f.end = min(last, max(f.end, t.closer)+1)
			m.steps--
		}
	}
	m.at = f.end
}

func (m *machine) lineIndent() int {
	for i := m.at; i >= max(0, m.at-maxItems); i-- {
		if m.tokens[i].startsLine() {
			return m.tokens[i].indent
		}
	}
	return 0
}

// blockParameter binds the first parameter of a Ruby block, whose body is then read where it stands.
func (m *machine) blockParameter(given value) {
	if m.language != Ruby || !m.peek(0).is("{", "do") || !m.peek(1).is("|") {
		return
	}
	for i := 2; m.peek(i).kind == identifier; i += 2 {
		m.variables[m.peek(i).text] = given
		if !m.peek(i + 1).is(",") {
			// The bars would read as operators.
			m.peek(1).text, m.peek(i+1).text = ";", ";"
			return
		}
	}
}
