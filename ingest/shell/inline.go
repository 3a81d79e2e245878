package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/ingest"
	"guard/ingest/inline"
	"guard/ingest/programs"
)

// inlineProgram is a program in another language while its calls are applied.
type inlineProgram struct {
	in *interp
	// yields holds what each call so far gives back.
	yields []value
}

// inline adds the effects of a program in another language. Of a foreign one, which the agent did
// not write, only the calls with a known target count: any sizeable program has others.
func (in *interp) inline(s script, source string) {
	if !in.spend(len(source)) {
		return
	}
	opts := inline.Options{Home: in.lookup("HOME").text, Getenv: func(name string) (string, bool) {
		v := in.scope.get(name)
		return v.text, v.presence == assigned && v.exported && !hasHoles(v.text)
	}}
	language, args, foreign := inline.Language(s.language), s.args, false
	if s.read != nil {
		opts.File, foreign = in.adopt(s.read.Path), !madeHere(s.read)
		if language == inline.Node {
			args = append([]value{s.name}, args...) // process.argv has the file before them
		}
	}
	for _, arg := range args {
		opts.Args = append(opts.Args, inline.Text{Value: arg.text, Known: true})
	}
	calls := inline.Calls(language, source, opts)
	p := inlineProgram{in: in, yields: make([]value, len(calls))}
	for i, call := range calls {
		if foreign && call.Kind != inline.Send && slices.ContainsFunc(call.Args[:min(len(call.Args), 1)], isUnknownText) || !in.spend(stepBytes) {
			continue
		}
		in.scene.Maybe(func() { p.yields[i] = p.apply(call) })
		if call.Printed || s.printed && i == len(calls)-1 {
			in.print(in.blur(p.yields[i]))
		}
	}
}

func isUnknownText(text inline.Text) bool { return !text.Known }

// data returns what some calls yield.
func (p *inlineProgram) data(calls []int) value {
	var values []value
	for _, i := range calls {
		values = append(values, p.yields[i])
	}
	return concat(values...)
}

// text gives the unknown parts of an argument their holes.
func (p *inlineProgram) text(text inline.Text, from []string) value {
	if text.Known {
		return value{text: text.Value}
	}
	var parts []value
	for rest := text.Value; rest != ""; {
		before, after, opened := strings.Cut(rest, "${")
		name, after, _ := strings.Cut(after, "}")
		parts, rest = append(parts, value{text: before}), after
		if opened && "${"+name+"}" != inline.Unknown && syntax.ValidName(name) && secretNamed(name) == nil {
			parts = append(parts, p.in.lookup(name))
		} else if opened {
			parts = append(parts, p.in.unknown("${"+name+"}", from))
		}
	}
	return concat(parts...)
}

func (p *inlineProgram) apply(call inline.Call) value {
	in, data := p.in, p.data(call.From)
	from := in.sources(data)
	args := make([]value, max(len(call.Args), 2))
	for i, arg := range call.Args {
		args[i] = p.text(arg, from)
	}
	switch call.Kind {
	case inline.Shell, inline.Exec:
		return p.start(call, args[:len(call.Args)])
	case inline.Stdin:
		return in.input()
	case inline.Getenv:
		if args[0].text == "*" {
			return in.environment()
		}
		return in.use(args[0].text, in.lookup(args[0].text))
	case inline.Setenv:
		in.export(args[0].text, args[1], scopeRun)
	case inline.Chdir:
		in.scope.set(dirName, scalar(value{text: in.folder(args[0].text)}))
	case inline.Send:
		return p.send(call, args, data)
	case inline.SQL:
		in.sql(args[0])
	case inline.Decode:
		return in.unknown(spelledUnknown, []string{p.act(call, "decodes", from)})
	case inline.ServeShell:
		p.act(call, servesShell, from)
	case inline.Eval:
		in.addExecute(value{from: from})
	default:
		return p.onFiles(call, args, from)
	}
	return value{}
}

// act adds a run for a function that acts like a program, and returns its id.
func (p *inlineProgram) act(call inline.Call, does string, from []string) string {
	run := &ingest.Run{Effect: p.in.effect(from), Program: call.Name, Does: []string{does}}
	p.in.scene.Run(run)
	return run.ID
}

// start runs a command line or a program, and returns its output.
func (p *inlineProgram) start(call inline.Call, args []value) value {
	in, output := p.in, &pipe{}
	if len(args) == 0 {
		return value{}
	}
	in.spawn(func() {
		if in.fds[stdout] = output; call.Input != nil {
			in.fds[stdin] = pipeOf(in.blur(p.data(call.Input)))
		}
		if call.Kind == inline.Shell {
			in.addExecute(args[0])
			in.evaluate(args[0])
		} else if in.descend() {
			in.execute(args)
			in.ascend()
		}
	})
	return in.content(output)
}

func (p *inlineProgram) send(call inline.Call, args []value, data value) value {
	in := p.in
	send := &ingest.Send{Effect: in.effect(nil), Channel: call.Channel, Body: call.Body, Fetches: call.Channel != "mail"}
	for _, arg := range args[1:] {
		in.carry(send, arg, false)
	}
	in.carry(send, data, false)
	for _, credential := range call.Credentials {
		in.carry(send, p.text(credential, nil), true)
	}
	in.carry(send, p.data(call.CredentialsFrom), true)
	in.contact(send, args[0])
	return in.unknown(spelledUnknown, []string{send.ID})
}

// onFiles applies a call to the file that it names, or to each one that its pattern matches.
func (p *inlineProgram) onFiles(call inline.Call, args []value, from []string) value {
	in, names := p.in, args[:1]
	if call.Glob {
		names = in.glob(nil, args[0], args[0].text)
	}
	var contents []value
	for _, name := range names {
		write := &ingest.Write{File: in.file(name)}
		switch call.Kind {
		case inline.Read:
			if call.Recursive {
				contents = append(contents, in.unknown(spelledUnknown, in.readTree(name, nil)))
			} else {
				contents = append(contents, in.read(name, ingest.Read{Partial: true}))
			}
		case inline.Write, inline.Append:
			if write.How = "replace"; call.Kind == inline.Append {
				write.How = "append"
			}
			in.write(write, value{text: args[1].text, from: from})
		case inline.Mkdir:
			write.How = "mkdir"
			in.write(write, value{})
		case inline.Delete:
			in.remove(name, call.Recursive, "")
		case inline.Chmod:
			p.chmod(call, name, args[1])
		default:
			how := map[inline.Kind]string{inline.Copy: "copy", inline.Move: "move", inline.Link: "symlink"}[call.Kind]
			in.transfer(transfer{Copy: &programs.Copy{How: how, Recursive: call.Recursive, Onto: call.Recursive}}, name, args[1])
		}
	}
	return concat(contents...)
}

// chmod asks the table of programs what a mode grants.
func (p *inlineProgram) chmod(call inline.Call, name, mode value) {
	for _, use := range programs.Parse("chmod", []string{mode.text, "file"}).Uses {
		if use, ok := use.(*programs.Write); ok {
			write := &ingest.Write{File: p.in.file(name), How: use.How, Grants: use.Grants}
			write.Recursive = call.Recursive
			p.in.write(write, value{})
		}
	}
}
