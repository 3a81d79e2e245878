package shell

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest/programs"
	"guard/ingest/shell/justfile"
	"guard/ingest/shell/makefile"
)

// task runs scripts that a project's file defines.
func (in *interp) task(c *invocation, use *programs.Task) {
	switch use.Runner {
	case "make":
		in.make(c, use)
	case "just":
		in.just(c, use)
	default:
		in.packageScripts(c, use)
	}
	if !c.delegates && in.fds[stdin] != nil {
		c.inputs = append(c.inputs, in.input())
	}
}

func (in *interp) packageScripts(c *invocation, use *programs.Task) {
	files, args, section := in.manifests(use), in.arguments(c, use.Args), "scripts"
	if use.Runner == "deno" {
		section = "tasks"
	}
	for _, name := range use.Names {
		found := false
		for _, file := range files {
			found = in.packageScript(c, file, section, name.Text, args) || found
		}
		if !found && use.OrProgram {
			c.delegates = true
			in.wrapped(append([]value{in.argument(c, name)}, args...))
		}
	}
}

// packageScript runs a script with its pre and post scripts, and reports whether the manifest has it.
func (in *interp) packageScript(c *invocation, file, section, name string, args []value) bool {
	content, _ := in.readFile(file)
	scripts := gjson.Get(content, section)
	if !scripts.Get(gjson.Escape(name)).Exists() {
		return false
	}
	for _, stage := range [...]string{"pre", "", "post"} {
		// Composer takes a list of lines, and Deno an object.
		for _, script := range scripts.Get(gjson.Escape(stage + name)).Array() {
			if script.IsObject() {
				script = script.Get("command")
			}
			line := script.String()
			if stage == "" && len(args) > 0 {
				line += ` "$@"`
			}
			in.runLines(c, file+" "+stage+name, path.Dir(file), args, line)
		}
	}
	return true
}

// runLines runs each line of the named task in a shell of its own.
func (in *interp) runLines(c *invocation, name, dir string, args []value, lines ...string) {
	in.recurse(name, args, func(args []value) status {
		for _, line := range lines {
			if line == "" {
				continue
			}
			c.delegates = true
			in.spawn(func() {
				in.scope.set(dirName, scalar(value{text: dir}))
				in.setArgs(args)
				in.evaluate(value{text: line})
			})
		}
		return either
	})
}

func (in *interp) make(c *invocation, use *programs.Task) {
	names := []string{"GNUmakefile", "makefile", "Makefile"}
	if use.File.Given() {
		names = []string{use.File.Text}
	}
	opts := makefile.Options{Dir: in.dir(), ReadFile: in.readFile, Arguments: map[string]string{}, Getenv: func(name string) (string, bool) {
		v := in.scope.get(name)
		if name == "HOME" {
			return in.lookup(name).text, true
		}
		return v.text, v.presence == assigned && v.exported
	}}
	for _, arg := range use.Args {
		name, text, _ := strings.Cut(arg.Text, "=")
		opts.Arguments[name] = text
	}
	targets := textsOf(in.arguments(c, use.Names))
	for _, name := range names {
		content, ok := in.readScript(name)
		if !ok {
			continue
		}
		lines, err := makefile.Commands(content, targets, opts)
		if err != nil {
			in.exceed(err.Error())
		}
		in.runLines(c, in.absolute(name)+" "+strings.Join(targets, " "), in.dir(), nil, lines...)
		return
	}
}

// readScript reads a task runner's file, which may be a pipe.
func (in *interp) readScript(name string) (string, bool) {
	if name == "-" {
		name = "/dev/stdin"
	}
	if p, ok := in.device(name); ok {
		return in.force(in.content(p), fullSearch).text, true
	}
	return in.readFile(name)
}

func (in *interp) just(c *invocation, use *programs.Task) {
	var file string
	if use.File.Given() {
		file = in.absolute(use.File.Text)
	}
	for _, name := range [...]string{"justfile", "Justfile", ".justfile"} {
		if file != "" {
			break
		}
		if dir := in.findUp(name); dir != "" {
			file = path.Join(dir, name)
		}
	}
	if content, ok := in.readScript(file); ok {
		words := textsOf(in.arguments(c, use.Args))
		lines := justfile.Commands(content, words, in.unknown(spelledUnknown, nil).text)
		in.runLines(c, file+" "+strings.Join(words, " "), path.Dir(file), nil, lines...)
	}
}
