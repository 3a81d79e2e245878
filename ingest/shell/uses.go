package shell

import (
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/programs"
)

// take applies a use that sets the invocation up or brings data in.
func (in *interp) take(c *invocation, use programs.Use) {
	switch u := use.(type) {
	case *programs.Chdir:
		in.scope.set(dirName, scalar(value{text: in.folder(in.argument(c, u.Path).text)}))
	case *programs.SetEnv:
		in.setEnv(c, u)
	case *programs.PrintEnv:
		for _, name := range u.Names {
			c.inputs = append(c.inputs, in.use(name.Text, in.lookup(name.Text)), value{text: "\n"})
		}
		if len(u.Names) == 0 {
			c.inputs = append(c.inputs, in.environment())
		}
	case *programs.Read:
		if !u.Unpiped || in.fds[stdin] == nil {
			in.takeFile(c, u)
		}
	case *programs.Send:
		in.send(c, u)
	case *programs.Install:
		in.install(u)
	}
}

func (in *interp) setEnv(c *invocation, use *programs.SetEnv) {
	name, v, reach := use.Name.Text, in.argument(c, use.Value), scopeRun
	if !use.Value.Given() {
		v = in.lookup(name)
	}
	if use.Lasting {
		reach = scopeFile
	}
	in.export(name, v, reach)
	if c.env == nil {
		c.env = map[string]value{}
	}
	c.env[name] = in.storable(v)
}

func (in *interp) takeFile(c *invocation, use *programs.Read) {
	name := in.argument(c, use.Path)
	_, piped := in.device(name.text)
	switch {
	case name.text == "":
	case piped:
		in.receive(c, in.read(name, ingest.Read{}), use.Flow)
	case use.Flow == programs.Summary || use.Flow == programs.Nowhere:
		intent := ingest.Read{Withheld: use.Flow == programs.Summary, Partial: true}
		intent.Recursive = use.Recursive
		in.addRead(name, intent).Shown = intent.Withheld && c.run.Shown
	case use.Recursive && c.Filter != "":
		in.search(c, use, name)
	case use.Recursive:
		in.receive(c, in.unknown(spelledUnknown, in.readTree(name, c.Excludes)), use.Flow)
	default:
		in.receive(c, in.read(name, ingest.Read{}), use.Flow)
	}
}

// search reads a folder for a recursive search, in which only the secret files are looked at.
func (in *interp) search(c *invocation, use *programs.Read, name value) {
	intent := ingest.Read{Partial: true}
	intent.Recursive = true
	read := in.addRead(name, intent)
	in.receive(c, in.contentOf(read), use.Flow)
	if !read.Dir || use.Visible && !slices.Contains(read.Kinds, "credential_store") {
		return
	}
	for _, file := range in.scene.SecretFiles(read.Path) {
		if in.includes(c, path.Base(file)) && !in.excluded(strings.TrimPrefix(file, read.Path), c.Excludes) {
			in.receive(c, in.read(value{text: in.adopt(file)}, ingest.Read{Partial: true}), use.Flow)
		}
	}
}

// includes reports whether a search's patterns of names, if it has any, let it into a file.
func (in *interp) includes(c *invocation, name string) bool {
	limited := false
	for _, option := range c.Options {
		if (option.Name == "include" || option.Name == "glob") && !strings.HasPrefix(option.Value.Text, "!") {
			if limited = true; in.matches(name, option.Value.Text) != fails {
				return true
			}
		}
	}
	return !limited
}

// act applies a use that changes or runs something.
func (in *interp) act(c *invocation, use programs.Use) {
	switch u := use.(type) {
	case *programs.Write:
		in.writeFile(c, u)
	case *programs.Delete:
		how := ""
		if u.Mirror {
			how = "mirror"
		}
		in.remotely(in.machineOf(u.Machine), nil, func() { in.remove(in.argument(c, u.Path), u.Recursive, how) })
	case *programs.Copy:
		in.copyAll(c, u)
	case *programs.Extract:
		in.extract(c, u)
	case *programs.Wrap:
		c.delegates = true
		if in.descend() {
			in.remotely(in.machineOf(u.Machine), c.env, func() { in.execute(in.arguments(c, u.Argv)) })
			in.ascend()
		}
	case *programs.Code:
		in.remotely(in.machineOf(u.Machine), c.env, func() { in.runCode(c, u) })
	case *programs.Task:
		in.task(c, u)
	case *programs.Push:
		in.scene.Add(&ingest.Push{Effect: in.effect(nil), Branch: in.knownText(u.Branch.Text), Force: !u.Delete, Delete: u.Delete})
	}
}

// knownText returns text that has no unknown part, or else "".
func (in *interp) knownText(text string) string {
	if hasHoles(text) {
		return ""
	}
	return in.spell(text)
}

func (in *interp) machineOf(v programs.Value) string { return in.spell(v.Text) }

func (in *interp) writeFile(c *invocation, use *programs.Write) {
	name := in.argument(c, use.Path)
	if use.Name.Given() && (strings.HasSuffix(name.text, "/") || in.isDir(name.text)) {
		name.text = strings.TrimSuffix(name.text, "/") + "/" + use.Name.Text
	}
	if use.IfAbsent && in.exists(name.text) {
		return
	}
	var content value
	if use.How == "replace" || use.How == "append" || use.How == "edit" {
		input := concat(slices.Concat(c.inputs, c.stored)...)
		content = in.product(c, input, union(in.sources(input), []string{c.run.ID}), use.How != "edit")
	}
	if p, ok := in.device(name.text); ok {
		in.writeTo(p, content)
		return
	}
	write := &ingest.Write{File: in.file(name), How: use.How, Grants: use.Grants}
	write.Recursive = use.Recursive
	in.write(write, content)
}

func (in *interp) install(use *programs.Install) {
	name := in.spell(use.Name.Text)
	if use.IfMissing && use.Version == "" && (in.findUp("node_modules/.bin/"+name) != "" || in.findUp("node_modules/"+name) != "") {
		return
	}
	if in.known(use.Name.Text) {
		in.scene.Add(&ingest.Install{
			Effect: in.effect(nil), Ecosystem: use.Ecosystem, Name: name, Version: in.spell(use.Version), Registry: in.spell(use.Registry),
		})
	}
}

// findUp returns the nearest folder that holds a file, from the working directory up, or "".
func (in *interp) findUp(name string) string {
	for dir := in.dir(); path.IsAbs(dir); dir = path.Dir(dir) {
		if in.exists(path.Join(dir, name)) {
			return dir
		} else if dir == "/" {
			break
		}
	}
	return ""
}
