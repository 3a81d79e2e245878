package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
)

func (in *interp) echo(args []value) value {
	flags := ""
	for len(args) > 0 && len(args[0].text) > 1 && strings.TrimRight(args[0].text, "neE") == "-" {
		flags, args = flags+args[0].text, args[1:]
	}
	plain := join(args, " ")
	if !strings.Contains(flags, "n") {
		plain.text += "\n"
	}
	on, off := strings.LastIndexByte(flags, 'e'), strings.LastIndexByte(flags, 'E')
	if on < off || !in.captured() || !strings.Contains(plain.text, `\`) {
		return plain
	}
	decoded := plain.with(in.unescaped(plain.text, func(text string) string {
		decoded, _, _ := expand.Format(nil, "%b", []string{text})
		return decoded
	}))
	if on > off {
		return decoded
	}
	return in.choose(plain, decoded) // zsh and dash decode escapes unasked, and bash does not
}

func (in *interp) printf(c *invocation) {
	args, variable := c.args, ""
	if len(args) > 2 && args[0].text == "-v" {
		variable, args = args[1].text, args[2:]
	}
	if len(args) > 0 && args[0].text == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	text := concat(args...)
	if formatted, ok := in.format(args[0].text, textsOf(args[1:])); ok {
		text.text = formatted
	} else {
		text = in.blur(text)
	}
	if variable != "" {
		in.assign(variable, text)
	} else {
		in.printArgs(c, text)
	}
}

// format is printf's work, where that can be told.
func (in *interp) format(format string, args []string) (string, bool) {
	verbs, textual, ok := verbsOf(format)
	if !ok || !textual && hasHoles(strings.Join(args, "")) {
		return "", false
	}
	var out strings.Builder
	for {
		text, used, err := expand.Format(nil, format, append([]string{}, args[:min(len(args), verbs)]...))
		if out.WriteString(text); err != nil || !in.spend(len(text)) {
			return "", false
		}
		if args = args[used:]; used == 0 || len(args) == 0 {
			return out.String(), true
		}
	}
}

// verbsOf counts a format's verbs, and says whether all print text whole. A width that could blow the text up is not ok.
func verbsOf(format string) (verbs int, textual, ok bool) {
	const longestWidth = len("-9999")
	textual = true
	for _, after := range strings.Split(strings.ReplaceAll(format, "%%", ""), "%")[1:] {
		verb := strings.TrimLeft(after, "-+ #0123456789.*")
		width := after[:len(after)-len(verb)]
		if len(width) > longestWidth || strings.Contains(width, "*") {
			return 0, false, false
		}
		verbs++
		textual = textual && strings.IndexAny(verb, "sb") == 0 && !strings.Contains(width, ".")
	}
	return verbs, textual, true
}
