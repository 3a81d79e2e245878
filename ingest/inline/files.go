package inline

import (
	"cmp"
	"strconv"
	"strings"
)

func fileAction(does string) action {
	switch kind := Kind(does); kind {
	case Read, Delete, Mkdir, Chdir:
		return func(m *machine, in invocation) value { return m.onPaths(in, kind) }
	case Copy, Move, Link:
		return func(m *machine, in invocation) value {
			return m.onPath(in, kind, in.get(0, "src"), in.get(1, "dst", "target"))
		}
	case Write:
		return func(m *machine, in invocation) value { return m.onPath(in, kind, in.at(0), in.at(1)) }
	case Chmod:
		return chmod
	case "append_file":
		return func(m *machine, in invocation) value { return m.onPath(in, Append, in.at(0), in.at(1)) }
	case "open":
		return open
	case "open_perl":
		return openPerl
	case "put":
		return put
	case "dump":
		return func(m *machine, in invocation) value {
			in.arguments = positional(in.get(1, "fp", "stream"), value{from: in.at(0).from})
			return put(m, in)
		}
	case "archive":
		return func(m *machine, in invocation) value {
			in.arguments = positional(in.at(0), m.onPath(in, Read, in.at(1)))
			return put(m, in)
		}
	case "pack":
		return func(m *machine, in invocation) value {
			content := m.onPath(in, Read, in.get(2, "root_dir"))
			in.entry = &entry{}
			return m.onPath(in, Write, concat(in.at(0), literal("."), in.at(1)).mapped(archiveName), content)
		}
	case "pipe":
		return pipe
	default:
		return nil
	}
}

// archiveName turns the names of Python's archive formats into their extensions.
func archiveName(name string) string {
	return strings.NewReplacer(".gztar", ".tar.gz", ".bztar", ".tar.bz2", ".xztar", ".tar.xz").Replace(name)
}

func (m *machine) onPaths(in invocation, kind Kind) value {
	if len(in.items)+len(in.fields) == 0 && in.Value != "" {
		return m.onPath(in, kind, literal(in.Value))
	}
	if !in.Each {
		return m.onPath(in, kind, in.get(0, "path", "name", "file"))
	}
	for _, target := range flattened(in.items) {
		if len(target.fields) == 0 && !target.numeric {
			m.onPath(in, kind, target)
		}
	}
	return value{}
}

// onPath lists a call for each path that the target can be.
func (m *machine) onPath(in invocation, kind Kind, target value, rest ...value) (result value) {
	if kind == Read && (target.text().Value == "/dev/stdin" || target.numeric || m.table.does(target.ref) == "stdin") {
		return value{from: m.emit(in.call(Stdin))}
	}
	recursive, _ := in.option("recursive")
	for _, name := range target.alternatives() {
		call := in.call(kind, Text{name, target.known})
		call.Glob, call.Recursive = target.glob, in.Recursive || recursive.isTrue() && kind != Mkdir
		for _, arg := range rest {
			call.Args = append(call.Args, arg.text())
		}
		if kind == Write || kind == Append {
			call.From = sources(rest...)
		}
		if from := m.emit(call); kind == Read {
			result.from = union(result.from, from)
		}
	}
	return result
}

// chmod takes the path first, or the mode first where every other argument is a path.
func chmod(m *machine, in invocation) value {
	mode, targets := in.get(1, "mode"), []value{in.get(0, "path")}
	if in.Each && len(in.items) > 0 {
		mode, targets = in.at(0), flattened(in.items[1:])
	}
	if n, ok := mode.integer(); ok {
		mode = literal(strconv.FormatInt(n, 8))
	}
	for _, target := range targets {
		m.onPath(in, Chmod, target, mode)
	}
	return value{}
}

func open(m *machine, in invocation) value {
	target, mode := in.get(0, "file"), in.get(1, "mode")
	if strings.Contains(target.text().Value, "://") {
		return send(m, in)
	}
	flags, _ := in.option("flags")
	return m.openFile(in, target, cmp.Or(strings.Join(flags.texts, ""), in.Value, strings.Join(mode.texts, "")))
}

// openFile opens a file in a mode as C spells it.
func (m *machine) openFile(in invocation, target value, mode string) value {
	kind := Read
	mode, _, _ = strings.Cut(mode, ":")
	switch {
	case strings.Trim(mode, "rwaxcbt+") != "":
	case strings.ContainsAny(mode, "wx"):
		kind = Write
	case strings.ContainsAny(mode, "a+"):
		kind = Append
	}
	file := value{ref: fileType}
	if kind == Read || strings.HasPrefix(mode, "r") {
		file.from = m.onPath(in, Read, target).from
	}
	if kind != Read {
		m.onPath(in, kind, target, literal(""))
		file.handle = &handle{call: len(m.calls) - 1, target: target}
	}
	return file
}

// openPerl reads open(HANDLE, MODE, PATH), and the form with the mode and the path in one string.
func openPerl(m *machine, in invocation) value {
	mode, target := strings.TrimSpace(in.at(1).text().Value), in.at(2)
	if len(in.items) < 3 {
		target = in.at(1).mapped(func(text string) string { return strings.Trim(text, "<>+| ") })
	}
	var file value
	switch {
	case strings.Contains(mode, "&"):
		return value{} // A second name for an open handle.
	case strings.HasPrefix(mode, "|"), strings.HasSuffix(mode, "|"):
		run := in
		run.arguments = positional(append([]value{target}, in.items[min(3, len(in.items)):]...)...)
		file = spawn(m, run)
	case strings.HasPrefix(mode, ">>"), strings.HasPrefix(mode, "+<"):
		file = m.openFile(in, target, "a")
	case strings.HasPrefix(mode, ">"):
		file = m.openFile(in, target, "w")
	default:
		file = m.openFile(in, target, "r")
	}
	m.variables[m.firstName(in.span)] = file
	return file
}

// firstName returns the name that is the first argument of the call that has just been read.
func (m *machine) firstName(span token) string {
	name := ""
	for i := m.at - 1; i >= 0 && m.tokens[i].start > span.start; i-- {
		if t := &m.tokens[i]; t.kind == identifier && !t.is("my") {
			name = t.text
		}
	}
	return name
}

// put writes the second argument to the file or connection that is the first.
func put(m *machine, in invocation) value {
	h, content := in.at(0).handle, in.at(1)
	switch {
	case h == nil:
		if m.table.does(in.at(0).ref+".write") == "print" {
			m.markPrinted(content.from)
		}
		return value{from: in.from}
	case h.channel != "":
		return m.post(in, h)
	}
	if len(h.target.texts) > 1 {
		return m.onPath(in, Append, h.target, content)
	}
	// The write moves to the end of the list, after the calls that its data comes from.
	call := m.calls[h.call]
	m.calls[h.call].Kind = ""
	written := m.afford(concat(value{texts: []string{call.Args[1].Value}, known: call.Args[1].Known, from: call.From}, content))
	call.Args, call.From = []Text{call.Args[0], written.text()}, written.from
	h.call = m.emit(call)[0]
	return value{}
}

// pipe sends the first argument's data to the second.
func pipe(m *machine, in invocation) value {
	target := in.at(1)
	in.arguments = positional(target, value{from: in.at(0).from})
	target.from = union(target.from, put(m, in).from)
	return target
}
