package inline

import (
	"slices"
	"strings"
)

func processAction(does string) action {
	switch does {
	case "shell", "spawn":
		return spawn
	case "eval":
		return eval
	}
	return nil
}

// spawn starts a process. One string is a command line unless the entry's value is "argv",
// and lists or several strings are a program and its arguments.
func spawn(m *machine, in invocation) value {
	given := in.items
	if command, ok := in.field("args"); ok {
		given = []value{command}
	}
	if in.Does == "shell" {
		given = given[:min(1, len(given))]
	}
	words := flattened(slices.DeleteFunc(slices.Clone(given), func(v value) bool { return len(v.fields) > 0 || v.function != nil }))
	if len(words) == 0 {
		return value{}
	}
	shell, _ := in.option("shell")
	viaShell := shell.isTrue() || shell.known && !shell.numeric
	call := in.call(Exec)
	call.From = sources(words...)
	if input, ok := in.option("input", "stdin", "stdin_data"); ok {
		call.Input = input.from
	}
	call.Printed = in.shows()
	if viaShell || len(words) == 1 && len(given[0].items) == 0 && in.Value != "argv" {
		call.Kind, words = Shell, []value{joined(literal(" "), words)}
	}
	output := m.emitEach(call, words)
	if folder, ok := in.option("cwd", "chdir"); ok {
		for _, i := range output.from {
			m.calls[i].moveTo(folder.text())
		}
	}
	return output
}

// shows reports whether a process writes to the program's own output.
func (in invocation) shows() bool {
	if stdio, ok := in.option("stdio"); ok {
		return stdio.text().Value == "inherit"
	}
	captured, _ := in.option("capture_output")
	_, redirected := in.option("stdout")
	return in.Prints && !captured.isTrue() && !redirected
}

// emitEach lists the call once for each thing that its one varying word can be.
func (m *machine) emitEach(call Call, words []value) (output value) {
	varying := max(0, slices.IndexFunc(words, func(word value) bool { return len(word.texts) > 1 }))
	for _, choice := range words[varying].alternatives() {
		call.Args = nil
		for _, word := range words {
			call.Args = append(call.Args, word.text())
		}
		call.Args[varying] = Text{choice, words[varying].known}
		output.from = union(output.from, m.emit(call))
	}
	return output
}

// moveTo makes a process's own working directory a part of its command, which then is a command line.
func (call *Call) moveTo(folder Text) {
	line := Text{"cd " + shellWord(folder) + " &&", folder.Known}
	for _, arg := range call.Args {
		if line.Known = line.Known && arg.Known; call.Kind == Exec {
			arg.Value = shellWord(arg)
		}
		line.Value += " " + arg.Value
	}
	call.Kind, call.Args = Shell, []Text{line}
}

// shellWord quotes text so that only its unknown parts expand.
func shellWord(text Text) string {
	if text.Known {
		return "'" + strings.ReplaceAll(text.Value, "'", `'\''`) + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$(", `\$(`).Replace(text.Value) + `"`
}

// eval reads known text as a part of the program, and lists an Eval for any other.
func eval(m *machine, in invocation) value {
	code := in.at(0)
	if len(in.items) == 0 || code.function != nil {
		return value{}
	}
	if !code.known || len(code.from) > 0 {
		call := in.call(Eval)
		call.From = code.from
		m.emit(call)
	}
	result := value{from: code.from}
	for _, text := range code.texts {
		if m.spend(len(text)) {
			result.from = union(result.from, m.evaluate(text, &in.span).from)
		}
	}
	return result
}
