package shell

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"guard/ingest"
)

// model runs a program whose output or control flow the interpreter works out itself, and reports whether it is one.
func (in *interp) model(c *invocation) bool {
	switch c.name {
	case "echo":
		in.printArgs(c, in.echo(c.args))
	case "printf":
		in.printf(c)
	case "pwd":
		in.printLines(in.scope.get(dirName).value)
	case "dirname", "basename", "realpath", "readlink":
		in.printPaths(c)
	case "mktemp":
		in.mktemp(c.args)
	case "which":
		_, names := splitFlags(c.args, "")
		in.which(names)
	case "seq":
		in.seq(c.args)
	case "find":
		in.find(c)
	case "fd", "fdfind":
		in.fd(c)
	case "xargs":
		in.xargs(c)
	case "parallel":
		in.parallel(c)
	default:
		return false
	}
	return true
}

// printArgs prints text that is made from a program's arguments.
func (in *interp) printArgs(c *invocation, text value) {
	if c.run.From = in.sources(text); c.run.From != nil {
		text.from = union(text.from, []string{c.run.ID})
	}
	in.print(text)
}

func (in *interp) printLines(lines ...value) {
	for _, line := range lines {
		in.print(line.with(line.text + "\n"))
	}
}

func (in *interp) printPaths(c *invocation) {
	flags, paths := splitFlags(c.args, "")
	change := certain(dirname)
	switch {
	case c.name == "basename":
		suffix := ""
		if len(paths) == 2 && len(flags) == 0 {
			paths, suffix = paths[:1], paths[1].text
		}
		change = func(text string) (string, bool) {
			return cmp.Or(strings.TrimSuffix(path.Base(text), suffix), suffix), !flags.has('s') && !hasHoles(suffix)
		}
	case c.name != "dirname":
		change = func(text string) (string, bool) {
			entry, _ := in.stat(text)
			return in.folder(text), !entry.Link && !flags.has('-') && (c.name == "realpath" || len(flags) > 0)
		}
	}
	for _, p := range paths {
		if folder, name := path.Split(p.text); c.name == "dirname" && in.shaped(name) && name != "" && folder != "" {
			in.printLines(p.with(dirname(p.text)))
		} else {
			in.printLines(in.derive(p, change))
		}
	}
}

func (in *interp) mktemp(args []value) {
	folder, template, suffix, how, inTemp := "", "", "", "replace", false
	for i := 0; i < len(args); i++ {
		name, given, _ := strings.Cut(args[i].text, "=")
		switch short := strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "--"); {
		case name == "--tmpdir":
			folder, inTemp = given, true
		case name == "--suffix":
			suffix = given
		case name == "--directory":
			how = "mkdir"
		case short:
			if strings.Contains(name, "d") {
				how = "mkdir"
			}
			inTemp = inTemp || strings.Contains(name, "t")
			if strings.HasSuffix(name, "p") && i+1 < len(args) {
				i++
				folder = args[i].text
			}
		case !strings.HasPrefix(name, "-"):
			template = args[i].text
		}
	}
	name := value{text: in.temporary(cmp.Or(template, "tmp.XXXXXXXXXX")) + suffix}
	if inTemp || folder != "" || template == "" {
		name.text = strings.TrimSuffix(cmp.Or(folder, tempDir), "/") + "/" + name.text
	}
	in.write(&ingest.Write{File: in.file(name), How: how}, value{})
	in.printLines(name)
}

// which prints paths of which the names are known.
func (in *interp) which(names []value) {
	for _, name := range names {
		in.printLines(concat(in.unknown("$PATH", nil), name.with("/"+name.text)))
	}
}

func (in *interp) seq(args []value) {
	bounds := []int{1, 1, 0}
	known := len(args) > 0 && len(args) <= len(bounds)
	for i, arg := range args[:min(len(args), len(bounds))] {
		if i == len(args)-1 {
			i = len(bounds) - 1
		}
		n, err := strconv.Atoi(arg.text)
		bounds[i], known = n, known && err == nil
	}
	first, step, last := bounds[0], bounds[1], bounds[2]
	count := 0
	for n := first; known && step != 0 && count < maxWords; n, count = n+step, count+1 {
		if step > 0 && n > last || step < 0 && n < last {
			return
		}
		in.printLines(value{text: strconv.Itoa(n)})
	}
	in.printLines(in.newHole(hole{kind: simple, spelled: spelledUnknown}))
}
