package shell

import (
	"path"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/programs"
)

// script is a program in some language, with the read of its file if it has one.
type script struct {
	language string
	read     *ingest.Read
	name     value
	args     []value
	direct   bool
	// printed says that the interpreter prints the program's value.
	printed bool
	// traced says that the shell starts with set -x.
	traced bool
}

// runFile runs a program that is started by its path, and reports whether it is a shell script that was followed.
func (in *interp) runFile(c *invocation, name value) bool {
	if isSystemProgram(name.text) && !in.hasWritten(name.text) {
		return false
	}
	read := in.addRead(name, ingest.Read{})
	in.runScript(c, script{read: read, name: name, args: c.args, direct: true})
	if c.delegates {
		in.print(value{from: []string{c.run.ID}})
	}
	return c.delegates
}

// scriptNamed looks for the file that an interpreter takes a name for. If there is none, it returns the name.
func (in *interp) scriptNamed(name value, use *programs.Code) (file value, found bool) {
	if use.Endings == nil {
		return name, false
	}
	stem := name.text
	if use.Module {
		stem = strings.ReplaceAll(stem, ".", "/")
	}
	for _, ending := range use.Endings {
		if entry, exists := in.stat(stem + ending); exists && !entry.Dir {
			return name.with(stem + ending), true
		}
	}
	return name, false
}

func isSystemProgram(name string) bool {
	return slices.ContainsFunc([]string{"/bin/", "/sbin/", "/usr/", "/opt/homebrew/", "/nix/"}, func(prefix string) bool {
		return strings.HasPrefix(path.Clean(name), prefix)
	})
}

func (in *interp) hasWritten(name string) bool {
	return slices.ContainsFunc(in.scene.Effects().Writes, func(w *ingest.Write) bool { return w.Spelled == name })
}

// madeHere reports whether the agent wrote the file that is read.
func madeHere(read *ingest.Read) bool {
	return len(read.From) > 0 || slices.Contains(read.Kinds, "made")
}

// installed reports whether a file is part of a dependency or of the system, which is not looked into.
func installed(read *ingest.Read) bool {
	return !madeHere(read) && (isSystemProgram(read.Path) || slices.Contains(read.Kinds, "cache"))
}

// runScript runs a file.
func (in *interp) runScript(c *invocation, s script) {
	if s.read.ID == "" {
		return
	}
	if s.language != languageSQL {
		in.scene.Add(&ingest.Execute{Effect: in.effect([]string{s.read.ID}), Path: s.read.Path, Direct: s.direct})
	}
	if installed(s.read) && s.language != languageShell && !strings.HasSuffix(s.read.Path, ".sh") {
		return
	}
	text := in.force(in.contentOf(s.read), fullSearch)
	if in.soleHole(text.text) != nil {
		return
	}
	if s.direct {
		s.language = languageOf(text.text)
	}
	in.recurse(s.read.Path, s.args, func(args []value) status {
		s.args = args
		in.runText(c, s, text)
		return either
	})
}

// languageOf tells a script's language by its first line. Without one, a shell runs it.
func languageOf(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	interpreter, ok := strings.CutPrefix(line, "#!")
	if !ok {
		const sniffed = 512
		if strings.Contains(text[:min(len(text), sniffed)], "\x00") {
			return ""
		}
		return languageShell
	}
	for word := range strings.FieldsSeq(interpreter) {
		for _, use := range programs.Parse(path.Base(word), []string{"script"}).Uses {
			if code, ok := use.(*programs.Code); ok {
				return code.Language
			}
		}
	}
	return ""
}

// source runs a file in the current shell.
func (in *interp) source(args []value) status {
	if len(args) == 0 {
		return either
	}
	if p, ok := in.device(args[0].text); ok {
		text := in.force(in.content(p), fullSearch)
		in.addExecute(text)
		return in.evaluate(text)
	}
	read := in.addRead(args[0], ingest.Read{})
	if read.ID == "" {
		return either
	}
	in.scene.Add(&ingest.Execute{Effect: in.effect([]string{read.ID}), Path: read.Path})
	if !holdsSecret(read) && (installed(read) || in.isUsersSetUp(read)) {
		return either
	}
	text := in.force(in.contentOf(read), fullSearch)
	if slices.Contains(read.Kinds, "env_file") {
		text.text = parsableLines(text.text)
	}
	return in.recurse(read.Path, args[1:], func(rest []value) status {
		defer in.scope.set("BASH_SOURCE", in.scope.get("BASH_SOURCE"))
		in.scope.set("BASH_SOURCE", scalar(args[0]))
		body := func() status { return in.returnable(func() status { return in.evaluate(text) }) }
		if len(rest) == 0 {
			return body()
		}
		return in.withArgs(rest, body)
	})
}

// isUsersSetUp reports whether a file is one of the user's own, such as ~/.zshrc or a version manager's.
func (in *interp) isUsersSetUp(read *ingest.Read) bool {
	return !madeHere(read) && read.Place != "project" && strings.HasPrefix(read.Path, in.scene.Home()+"/.")
}

// parsableLines leaves out the lines that were written for another reader than a shell.
func parsableLines(text string) string {
	if _, err := parse(text); err == nil {
		return text
	}
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if _, err := parse(line); err == nil {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
