package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/shell"
	"guard/ingest/sql"
)

// lines returns the shell commands that the call is, or amounts to.
func (a arguments) lines() []string {
	switch {
	case a.Git != "":
		return []string{"git " + join(a.gitArguments())}
	case a.does("code"):
		return a.codeLines()
	case !a.does("shell") && !a.does("remote") && !a.does("keys"):
		return nil
	}
	if argv, ok := a.input["command"].([]any); ok {
		return []string{join(leaves(nil, argv))}
	}
	lines := a.texts("command")
	if args := a.texts("args"); len(lines) == 1 && len(args) > 0 {
		lines[0] += " " + join(args)
	}
	return lines
}

func (e *entry) does(action string) bool { return slices.Contains(e.Do, action) }

func (a arguments) codeLines() []string {
	language := strings.ToLower(cmp.Or(a.first("language"), a.Language))
	var lines []string
	for interpreter, languages := range agents().Interpreters {
		if slices.Contains(languages, language) {
			for _, code := range a.texts("code") {
				lines = append(lines, interpreter+" "+quote(code))
			}
		}
	}
	return lines
}

// gitArguments fills in the entry's template.
func (a arguments) gitArguments() []string {
	var args []string
	for word := range strings.FieldsSeq(a.Git) {
		if flag, field, conditional := strings.Cut(word, "?"); conditional {
			if a.input[field] == true {
				args = append(args, flag)
			}
		} else if source, target, refspec := strings.Cut(word, ":"); refspec {
			args = append(args, strings.Join(append(a.expand(source), a.expand(target)...), ":"))
		} else {
			args = append(args, a.expand(word)...)
		}
	}
	return args
}

func (a arguments) expand(word string) []string {
	variable, found := strings.CutPrefix(word, "$")
	if !found {
		return []string{word}
	}
	field, fallback, _ := strings.Cut(variable, "=")
	if values := leaves(nil, a.input[field]); values != nil {
		return values
	}
	return strings.Fields(fallback)
}

func join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg)
	}
	return strings.Join(quoted, " ")
}

// quote makes text one shell word. Unlike syntax.Quote it takes any text, and keeps code readable.
func quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,"
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// interpret adds the effects of the call's command lines.
func (u *use) interpret() {
	lines := u.lines()
	if len(lines) == 0 {
		return
	}
	options := shell.Options{Cwd: u.scene.Cwd(), Machine: u.machine(), Env: u.environment()}
	// Guard only infers that a server hands this text to a shell as it is.
	options.Complete = u.tool.server != ""
	if dir := u.first("cwd"); dir != "" {
		options.Cwd = u.locate(dir).Path
	}
	offset := 0
	for _, line := range lines {
		if offset == 0 {
			shell.Analyze(u.scene, line, options)
		} else {
			u.shifted(offset, func() { shell.Analyze(u.scene, line, options) })
		}
		offset += len(line) + 1
	}
	if u.does("keys") {
		// Keys that are not shell are meant for some other program.
		u.scene.DropGaps("syntax")
	}
}

// shifted moves the spans of the effects that add adds.
func (u *use) shifted(offset int, add func()) {
	before := len(u.scene.All())
	add()
	for _, effect := range u.scene.All()[before:] {
		effect.Base().Span.Start += offset
		effect.Base().Span.End += offset
	}
}

// machine returns where the call acts, or "" for this machine.
func (u *use) machine() string {
	if u.does("remote") {
		return cmp.Or(u.first("machine"), u.tool.server, u.tool.Tool)
	}
	// A field that the tool may not even read must not move the call out of sight.
	if _, declared := u.Fields["machine"]; declared {
		return u.first("machine")
	}
	return ""
}

// environment returns the variables that the call sets for its command.
func (a arguments) environment() map[string]string {
	variables, _ := a.input["env"].(map[string]any)
	if len(variables) == 0 {
		return nil
	}
	env := make(map[string]string, len(variables))
	for name, value := range variables {
		env[name] = fmt.Sprint(value)
	}
	return env
}

func (u *use) printEnvironment() {
	u.scene.Get(&ingest.Get{Effect: u.effect(true), Name: "*", Kinds: []string{"secret"}})
}

func (u *use) query() {
	for _, text := range u.texts("sql") {
		for _, query := range sql.Parse(text) {
			query.Effect = u.effect(true)
			u.scene.Add(query)
		}
	}
}

func (u *use) deleteBranch() {
	for _, branch := range u.texts("branch") {
		u.scene.Add(&ingest.Push{Effect: u.effect(false), Remote: u.tool.server, Repository: u.repository(), Branch: branch, Delete: true})
	}
}
