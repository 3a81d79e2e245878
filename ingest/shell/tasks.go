package shell

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest/programs"
	"guard/ingest/shell/makefile"
)

// task runs scripts that a project's file defines.
func (in *interp) task(c *invocation, use *programs.Task) {
	if use.Runner == "make" {
		in.make(c, use)
	} else {
		in.packageScripts(c, use)
	}
	if !c.delegates && in.fds[stdin] != nil {
		c.inputs = append(c.inputs, in.input())
	}
}

func (in *interp) packageScripts(c *invocation, use *programs.Task) {
	const manifest = "package.json"
	file, args := path.Join(in.findUp(manifest), manifest), in.arguments(c, use.Args)
	if use.File.Given() {
		file = in.absolute(use.File.Text)
	}
	content, _ := in.readFile(file)
	scripts := gjson.Get(content, "scripts")
	for _, name := range use.Names {
		if !scripts.Get(gjson.Escape(name.Text)).Exists() {
			if use.OrProgram {
				c.delegates = true
				in.wrapped(append([]value{in.argument(c, name)}, args...))
			}
			continue
		}
		for _, stage := range [...]string{"pre", "", "post"} {
			line := scripts.Get(gjson.Escape(stage + name.Text)).String()
			if stage == "" && len(args) > 0 {
				line += ` "$@"`
			}
			in.runLines(c, file+" "+stage+name.Text, path.Dir(file), args, line)
		}
	}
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
		content, ok := in.readFile(name)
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
