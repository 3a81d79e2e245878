package inline

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// invocation is a call of a function that the table has.
type invocation struct {
	*entry
	arguments
	name string
	span token
}

func (in invocation) call(kind Kind, args ...Text) Call {
	return Call{Kind: kind, Name: in.name, Start: in.span.start, End: in.span.end, Args: args}
}

type action func(*machine, invocation) value

// actions returns what the table's "does" can name.
func actions(does string) action {
	for _, group := range [...]func(string) action{fileAction, processAction, networkAction, textAction, dataAction} {
		if act := group(does); act != nil {
			return act
		}
	}
	return nil
}

// apply does what the entry says. Without an entry, the arguments' data flows into an unknown result.
func (m *machine) apply(e *entry, name string, args arguments, span token) value {
	if e == nil {
		return value{from: args.from}
	}
	args.items = args.items[min(e.Skip, len(args.items)):]
	result := actions(e.Does)(m, invocation{e, args, name, span})
	if e.Yields != "" {
		result.ref = e.Yields
	}
	return result
}

// dataAction covers the calls that bring data in, change its form or show it.
func dataAction(does string) action {
	switch does {
	case "hides", "append":
		return func(*machine, invocation) value { return value{} }
	case "environment":
		return func(_ *machine, in invocation) value { return value{ref: in.name} }
	case "getenv":
		return getenv
	case "setenv":
		return setenv
	case "arguments":
		return (*machine).programArguments
	case "import":
		return load
	case "items":
		return func(m *machine, in invocation) value {
			if m.table.does(in.at(0).ref) == "environment" {
				return value{} // Only the names.
			}
			return in.at(0)
		}
	case "member":
		return func(m *machine, in invocation) value { return m.member(in.at(0), in.at(1).text().Value, in.span) }
	case "stdin":
		return func(m *machine, in invocation) value { return value{from: m.emit(in.call(Stdin))} }
	case "print":
		return (*machine).print
	case "decode":
		return decode
	case "sql", "database":
		return query
	}
	return nil
}

// load imports a module. To import JSON is to read it.
func load(m *machine, in invocation) value {
	if strings.HasSuffix(in.at(0).text().Value, ".json") && strings.ContainsAny(in.at(0).text().Value[:1], "./$") {
		return m.onPath(in, Read, in.at(0))
	}
	return value{ref: m.table.canonical(moduleName(in.at(0)))}
}

func getenv(m *machine, in invocation) value {
	if len(in.items) == 0 {
		return m.variable(value{}, in.span)
	}
	v := m.variable(in.at(0), in.span)
	if len(in.items) > 1 && !v.known && in.at(1).text().Value != "" {
		return either(v, in.at(1))
	}
	return v
}

func setenv(m *machine, in invocation) value {
	name, content := in.at(0).text(), in.at(1).text()
	if before, after, ok := strings.Cut(name.Value, "="); ok {
		name, content = Text{before, true}, Text{after, name.Known}
	}
	call := in.call(Setenv, name, content)
	call.From = in.from
	m.emit(call)
	return value{}
}

// programArguments is the list of the program's arguments, after as many other items as the entry's value says.
func (m *machine) programArguments(in invocation) value {
	before, _ := strconv.Atoi(in.Value) // None if it is not given.
	list := value{items: make([]value, before)}
	for _, arg := range m.opts.Args {
		list.items = append(list.items, value{texts: []string{arg.Value}, known: arg.Known})
	}
	return list
}

func (m *machine) print(in invocation) value {
	if file, ok := in.field("file"); ok && file.handle != nil {
		return put(m, invocation{in.entry, positional(file, concat(in.items...)), in.name, in.span})
	}
	m.markPrinted(in.from)
	return value{}
}

// decode lists a Decode. Where the entry has a value, an argument after the first must name such an encoding.
func decode(m *machine, in invocation) value {
	if in.Value != "" && !strings.Contains(" "+in.Value+" ", " "+strings.ToLower(in.at(1).text().Value)+" ") {
		return in.at(0)
	}
	call := in.call(Decode)
	call.From = in.from
	return value{from: union(in.from, m.emit(call))}
}

// looksLikeSQL keeps a method as common as run or query from turning any text into SQL.
var looksLikeSQL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)(?:^|[;\n]|\*/)\s*(?:select\s.*\bfrom\b|insert\s+(?:or\s+\w+\s+)?into\b|delete\s+from\b|update\s+\S+\s+set\b|truncate\s|with\s.*\bas\s*\(|` +
		`(?:drop|create|alter)\s+(?:table|database|schema|index|view|materialized|user|role|type|function|trigger|sequence|extension)\b)`)
})

func query(m *machine, in invocation) value {
	if in.Does == "database" {
		m.inMemory = in.at(0).text().Value == ":memory:"
		return value{}
	}
	for _, text := range in.get(0, "sql", "query").texts {
		if !m.inMemory && looksLikeSQL().MatchString(text) {
			call := in.call(SQL, Text{text, in.at(0).known})
			call.From = in.from
			m.emit(call)
		}
	}
	return value{from: in.from}
}
