package inline

import (
	"path"
	"strconv"
	"strings"
)

// textAction covers the calls that only compute a string or a path.
func textAction(does string) action {
	switch does {
	case "":
		return func(_ *machine, in invocation) value { return in.at(0) }
	case "constant":
		return constant
	case "home":
		return func(m *machine, _ invocation) value { return m.home() }
	case "script":
		return func(m *machine, in invocation) value {
			if m.opts.File == "" {
				return value{}
			}
			return literal(path.Join(m.opts.File, in.Value))
		}
	case "expand_home":
		return (*machine).expandHome
	case "expand_variables":
		return (*machine).expandVariables
	case "join_path", "resolve_path":
		return func(_ *machine, in invocation) value { return joinPath(flattened(in.items), does == "resolve_path") }
	case "parent":
		return func(_ *machine, in invocation) value { return parent(in.at(0)) }
	case "glob", "glob_below":
		return glob
	case "join":
		return join
	case "split":
		return func(_ *machine, in invocation) value { return split(in.at(0), strings.Join(in.at(1).texts, "")) }
	case "format", "format_braces":
		return func(_ *machine, in invocation) value {
			template := in.at(0)
			in.items = in.items[min(1, len(in.items)):]
			return formatted(template, in.arguments, does == "format_braces")
		}
	}
	return nil
}

func constant(_ *machine, in invocation) value {
	if n, err := strconv.ParseInt(in.Value, 0, 64); err == nil {
		return numeral(n)
	}
	return value{texts: []string{in.Value}, known: !strings.Contains(in.Value, Unknown)}
}

func (m *machine) home() value {
	if m.opts.Home == "" {
		return value{texts: []string{"${HOME}"}}
	}
	return literal(m.opts.Home)
}

func (m *machine) expandHome(in invocation) value {
	home := m.home()
	result := in.at(0).mapped(func(text string) string {
		if text == "~" || strings.HasPrefix(text, "~/") {
			return home.texts[0] + text[1:]
		}
		return text
	})
	result.known = result.known && (home.known || !strings.HasPrefix(result.text().Value, home.texts[0]))
	return result
}

func (m *machine) expandVariables(in invocation) value {
	var parts []value
	for i, piece := range strings.SplitN(in.at(0).text().Value, "$", maxAlternatives) {
		if name := strings.TrimPrefix(piece, "{"); i > 0 {
			length := wordLength(name)
			parts, piece = append(parts, m.variable(literal(name[:length]), in.span)), strings.TrimPrefix(name[length:], "}")
		}
		parts = append(parts, literal(piece))
	}
	result := concat(parts...)
	result.from = union(result.from, in.from)
	return result
}

// joinPath joins parts with slashes. With restart, an absolute part discards those before it.
func joinPath(parts []value, restart bool) value {
	if len(parts) == 0 {
		parts = []value{literal(".")}
	}
	first := 0
	for i, part := range parts {
		if restart && strings.HasPrefix(part.text().Value, "/") {
			first = i
		}
	}
	result := joined(literal("/"), parts[first:])
	result.ref = pathType
	return result
}

func parent(v value) value {
	if !v.known {
		return value{from: v.from}
	}
	return v.mapped(func(text string) string { return path.Join(text, "..") })
}

// glob stands for the matches of a pattern. A method's receiver is the folder to search.
func glob(m *machine, in invocation) value {
	result := in.at(0)
	if in.Does == "glob_below" {
		result = joinPath([]value{in.at(0), literal(in.Value), in.at(1)}, false).mapped(path.Clean)
	} else if m.language == Perl {
		result = m.expandHome(in)
	}
	result.glob = true
	return result
}

// join takes the list and the separator in either order.
func join(_ *machine, in invocation) value {
	list, separator := in.at(0), in.at(1)
	if len(list.items) == 0 {
		list, separator = value{items: flattened(in.items[min(1, len(in.items)):])}, list
	} else if len(in.items) == 1 {
		separator = literal(in.Value)
	}
	if len(list.items) == 0 || !separator.known || len(list.items) == 1 && !list.items[0].known {
		return value{from: in.from}
	}
	return joined(separator, list.items)
}

// split cuts known text at a separator, or at white space.
func split(v value, separator string) value {
	list := value{from: v.from}
	if !v.known {
		return list
	}
	words := strings.Fields(v.text().Value)
	if separator != "" {
		words = strings.Split(v.text().Value, separator)
	}
	for _, word := range words[:min(len(words), maxItems)] {
		item := literal(word)
		item.from = v.from
		list.items = append(list.items, item)
	}
	return list
}

// formatted fills the holes of a template in order: %s and its like, or {} with or without a name.
func formatted(template value, args arguments, braces bool) value {
	rest, next := template.text().Value, 0
	parts := []value{{texts: []string{""}, known: template.known, from: union(template.from, args.from)}}
	for len(parts) < maxItems {
		start, end := nextHole(rest, braces)
		if start < 0 {
			break
		}
		hole := rest[start:end]
		filling, named := args.field(strings.Trim(hole, "{}"))
		if n, err := strconv.Atoi(strings.Trim(hole, "{}")); err == nil {
			filling = args.at(n)
		} else if hole == "%%" {
			filling = literal("%")
		} else if !named {
			filling, next = args.at(next), next+1
		}
		parts, rest = append(parts, literal(rest[:start]), filling), rest[end:]
	}
	return concat(append(parts, literal(rest))...)
}

func nextHole(text string, braces bool) (start, end int) {
	opener, closers := "%", "sdrif%"
	if braces {
		opener, closers = "{", "}"
	}
	start = strings.Index(text, opener)
	length := strings.IndexAny(text[start+1:], closers)
	if start < 0 || length < 0 {
		return -1, -1
	}
	return start, start + length + 2
}
