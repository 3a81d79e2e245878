package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/shell/find"
)

// finding is one search by find.
type finding struct {
	in   *interp
	expr *find.Expression
	// dir is the working directory, for a search that is made later.
	dir   string
	roots []value
}

func (in *interp) find(c *invocation) {
	expr := find.Parse(textsOf(c.args))
	f := finding{in: in, expr: expr, dir: in.dir(), roots: c.args[expr.FirstRoot:expr.EndOfRoots]}
	if len(f.roots) == 0 {
		f.roots = []value{{text: "."}}
	}
	for _, action := range expr.Actions {
		switch args := c.args[action.Start:action.End]; action.Name {
		case "-delete":
			f.delete(action)
		case "-print", "-print0":
			if in.captured() {
				in.print(f.listing(action))
			}
		case "-fprint", "-fprint0", "-fprintf", "-fls":
			in.write(&ingest.Write{File: in.file(concat(args[:min(len(args), 1)]...)), How: "replace"}, value{from: []string{c.run.ID}})
		case "-printf", "-ls":
			in.print(in.unknown(spelledUnknown, []string{c.run.ID}))
		default:
			f.exec(action, args)
		}
	}
}

// fd is spelled as the find that matches no less: it also skips hidden and ignored files.
func (in *interp) fd(c *invocation) {
	short := map[string]string{"--extension": "-e", "--type": "-t", "--max-depth": "-d", "--exclude": "-E", "--glob": "-g", "--print0": "-0"}
	args, action := c.args, []value{{text: "-print"}}
	if at := slices.IndexFunc(args, func(v value) bool { return slices.Contains([]string{"-x", "-X", "--exec", "--exec-batch"}, v.text) }); at >= 0 {
		args, action = args[:at], append([]value{{text: "-exec"}}, args[at+1:]...)
		if !slices.ContainsFunc(action, func(v value) bool { return strings.Contains(v.text, "{}") }) {
			action = append(slices.DeleteFunc(action, func(v value) bool { return v.text == ";" }), value{text: "{}"})
		}
	}
	all, operands := flags{}, []value(nil)
	for len(args) > 0 {
		some, rest := splitFlags(longFlags(args, short), "etdEjS")
		maps.Copy(all, some)
		operands, args = append(operands, rest[:min(len(rest), 1)]...), rest[min(len(rest), 1):]
	}
	tests := []string{"-mindepth", "1"}
	if all.has('d') {
		tests = append(tests, "-maxdepth", all['d'].text)
	}
	if kind := all['t'].text; strings.IndexAny(kind, "fdl") == 0 {
		tests = append(tests, "-type", kind[:1])
	}
	if all.has('e') {
		tests = append(tests, "-iname", "*."+all['e'].text)
	}
	if len(operands) > 0 && all.has('g') {
		tests = append(tests, "-iname", operands[0].text)
	} else if len(operands) > 0 && !strings.ContainsAny(operands[0].text, `\^$*+?[({|`) {
		tests = append(tests, "-iname", "*"+strings.ReplaceAll(operands[0].text, ".", "?")+"*")
	}
	if all.has('0') && len(action) == 1 {
		action[0].text = "-print0"
	}
	in.find(&invocation{run: c.run, args: slices.Concat(operands[min(len(operands), 1):], valuesOf(value{}, tests), action)})
}

func (f finding) listing(action *find.Action) value {
	end, machine := "\n", f.in.machine
	if action.Name == "-print0" {
		end = itemEnd
	}
	return f.in.later(nil, func(entries int) value {
		outer, outerMachine := f.in.scope, f.in.machine
		f.in.scope, f.in.machine = &scope{dir: f.dir}, machine
		found := f.search(action, entries, true)
		f.in.scope, f.in.machine = outer, outerMachine
		if len(found) == 0 {
			return value{}
		}
		return concat(join(found, end), value{text: end})
	})
}

func (f finding) delete(action *find.Action) {
	if !f.expr.TakesAll(action) {
		// Of a folder, -delete removes only one that is empty.
		for _, name := range f.search(action, fullSearch, false) {
			f.in.remove(name, false, "matched")
		}
		return
	}
	for _, root := range f.roots {
		f.in.remove(root, true, "matched")
	}
}

func (f finding) exec(action *find.Action, command []value) {
	if len(command) == 0 {
		return
	}
	in, found := f.in, f.search(action, searchFor(command), true)
	if at := slices.IndexFunc(command, func(v value) bool { return v.text == "{}" }); action.Batch && at >= 0 {
		in.wrapped(slices.Concat(command[:at], found, command[at+1:]))
		return
	}
	in.forItems(found, func(name value) {
		defer in.scope.undo(len(in.scope.trail))
		if strings.HasSuffix(action.Name, "dir") && name.text != "" {
			in.scope.set(dirName, scalar(value{text: in.folder(dirname(name.text))}))
			name.text = "./" + path.Base(name.text)
		}
		in.wrapped(substituted(command, name, "{}", name.text))
	})
}

// search returns the files that an action may be applied to. For those that cannot
// be seen, or that lie past the bounds, stands a path with an unknown part.
func (f finding) search(action *find.Action, entries int, folders bool) (found []value) {
	for _, root := range f.roots {
		root.matched = true
		complete := false
		if entry, exists := f.in.stat(root.text); exists {
			var names []string
			names, complete = f.walk(action, root.text, entry, &entries, folders)
			found = append(found, valuesOf(root, names)...)
		}
		if complete {
			continue
		}
		below := "*/" + f.expr.Name(action)
		if _, visible := f.in.onDisk(root.text); !visible || f.in.isDir(root.text) {
			below = f.in.unknown(spelledUnknown, nil).text + "/" + f.expr.Name(action)
		}
		found = append(found, root.with(strings.TrimSuffix(root.text, "/")+"/"+strings.TrimSuffix(below, "/")))
	}
	return found
}

// walk goes through a tree level by level, and leaves the bulky folders for last.
func (f finding) walk(action *find.Action, root string, entry facts.Entry, entries *int, folders bool) (found []string, complete bool) {
	match := func(pattern, text string, foldCase bool) (matched, known bool) {
		if match := f.in.matcher(pattern, foldCase); match != nil && !hasHoles(pattern) {
			return match(text), true
		}
		return false, false
	}
	var queue, bulky []find.File
	visit := func(file find.File) {
		applies, prunes := f.expr.Apply(action, file, match)
		if applies && (folders || !file.Dir) {
			found = append(found, file.Path)
		}
		switch name := path.Base(file.Path); {
		case !file.Dir || prunes || file.Depth >= f.expr.MaxDepth:
		case name == ".git" || name == "node_modules":
			bulky = append(bulky, file)
		default:
			queue = append(queue, file)
		}
	}
	visit(find.File{Path: root, Dir: entry.Dir && (!entry.Link || f.expr.Follows || strings.HasSuffix(root, "/"))})
	for len(queue)+len(bulky) > 0 {
		if len(queue) == 0 {
			queue, bulky = bulky, nil
		}
		folder := queue[0]
		queue = queue[1:]
		for _, entry := range f.in.readDir(folder.Path) {
			if *entries--; *entries < 0 || len(found) >= maxWords {
				return found, false
			}
			link := entry.Link && !f.expr.Follows
			visit(find.File{Path: strings.TrimSuffix(folder.Path, "/") + "/" + entry.Name, Depth: folder.Depth + 1, Dir: entry.Dir && !link, Link: link})
		}
	}
	return found, true
}
