package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
	"guard/ingest/programs"
)

func (in *interp) xargs(c *invocation) {
	flags, command := splitFlags(longFlags(c.args, map[string]string{
		"--null": "-0", "--max-args": "-n", "--max-procs": "-P", "--delimiter": "-d", "--arg-file": "-a", "--replace": "-I{}", "-i": "-I{}",
	}), "adEIiJLnPRSs")
	if len(command) == 0 {
		command = []value{{text: "echo"}}
	}
	input := in.input()
	if flags.has('a') {
		input = in.read(flags['a'], ingest.Read{})
	}
	placeholder := cmp.Or(flags['I'].text, flags['i'].text, flags['J'].text)
	split := splitWords
	switch {
	case flags.has('0'):
		split = itemsOf
	case flags.has('d') && flags['d'].text != `\n`:
		split = func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), flags['d'].text) }
	case flags.has('d') || placeholder != "":
		split = splitLines
	}
	batch, _ := strconv.Atoi(flags['n'].text)
	in.feed(input, command, split, func(items []value) {
		switch {
		case placeholder != "":
			in.forItems(items, func(item value) { in.wrapped(substituted(command, item, placeholder, item.text)) })
		case batch == 1:
			in.forItems(items, func(item value) { in.wrapped(append(slices.Clip(command), item)) })
		default:
			in.wrapped(slices.Concat(command, items))
		}
	})
}

// feed hands run the items in input, for a command that does not get that input itself.
func (in *interp) feed(input value, command []value, split func(string) []string, run func(items []value)) {
	outer := in.fds[stdin]
	in.fds[stdin] = nil
	input = in.force(input, searchFor(command))
	alternatives := in.alternatives(input.text)
	in.branches(len(alternatives), func(i int) status {
		items := valuesOf(in.storable(input), split(alternatives[i]))
		if len(items) > maxWords {
			items = append(items[:maxWords], in.anyOf(items[maxWords:], spelledUnknown, false))
		}
		run(items)
		return either
	})
	in.fds[stdin] = outer
}

// searchFor returns how many directory entries are worth looking at to find a command's files.
func searchFor(command []value) int {
	parsed := programs.Parse(path.Base(command[0].text), append(textsOf(command[1:]), "file"))
	for _, use := range parsed.Uses {
		if _, reads := use.(*programs.Read); !reads {
			return fullSearch
		}
	}
	return quickSearch
}

// forItems runs body for each item, or once for all that the bound on loops leaves no room for.
func (in *interp) forItems(items []value, body func(value)) {
	counting := in.areNumbers(items)
	if len(items) == 0 {
		items = []value{{}} // what the command does whatever its item is still counts
	}
	for i, item := range items {
		if in.iterations++; i < len(items)-1 && in.outOfRounds(i, counting) {
			body(in.anyOf(items[i:], spelledUnknown, counting))
			return
		}
		body(item)
	}
}

// wrapped runs a program on behalf of another.
func (in *interp) wrapped(argv []value) {
	if in.spend(stepBytes) && in.descend() {
		in.execute(argv)
		in.ascend()
	}
}

// substituted returns a command in which texts made from an item replace placeholders, given in pairs.
func substituted(command []value, item value, pairs ...string) []value {
	replacer := strings.NewReplacer(pairs...)
	argv := slices.Clone(command)
	for i, arg := range argv {
		if text := replacer.Replace(arg.text); text != arg.text {
			if argv[i] = concat(arg, item).with(text); item.text == "" {
				argv[i] = value{} // there is no item, so {}/name is no path
			}
		}
	}
	return argv
}

func splitLines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// splitWords splits at blanks, as xargs does, outside quotes and backslashes.
func splitWords(text string) (words []string) {
	var word []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case c == '"' || c == '\'':
			quote = c
		case c == '\\' && i+1 < len(text):
			i++
			word = append(word, text[i])
		case strings.IndexByte(defaultSeparators, c) < 0:
			word = append(word, c)
		case len(word) > 0:
			words, word = append(words, string(word)), word[:0]
		}
	}
	if len(word) > 0 {
		words = append(words, string(word))
	}
	return words
}

// parallel is GNU parallel, which hands its command line to a shell. Without one, each item is a command line.
func (in *interp) parallel(c *invocation) {
	flags, words := splitFlags(longFlags(c.args, map[string]string{
		"--null": "-0", "--jobs": "-j", "--max-args": "-n", "--arg-file": "-a", "--halt": "-j", "--timeout": "-j", "--colsep": "-C", "--joblog": "-j",
	}), "aCdIjLnNPS")
	input := in.input()
	if flags.has('a') {
		input = in.read(flags['a'], ingest.Read{})
	}
	isSeparator := func(v value) bool { return strings.HasPrefix(v.text, ":::") }
	if at := slices.IndexFunc(words, isSeparator); at >= 0 && words[at].text == "::::" && at+1 < len(words) {
		words, input = words[:at], in.read(words[at+1], ingest.Read{})
	} else if at >= 0 {
		words, input = words[:at], join(slices.DeleteFunc(words[at:], isSeparator), "\n")
	}
	line, placeholder := join(words, " "), cmp.Or(flags['I'].text, "{}")
	if len(words) > 0 && !strings.Contains(line.text, placeholder) && !strings.Contains(line.text, "{") {
		line.text += " " + placeholder
	}
	split := func(text string) []string { return splitLines(strings.ReplaceAll(text, itemEnd, "\n")) }
	in.feed(input, []value{{text: "sh"}}, split, func(items []value) {
		in.forItems(items, func(item value) {
			command := item
			if name := item.text; len(words) > 0 {
				command.from, command.text = line.from, substituted([]value{line}, item, placeholder, quote(name), "{1}", quote(name),
					"{.}", quote(strings.TrimSuffix(name, path.Ext(name))), "{/}", quote(path.Base(name)), "{//}", quote(dirname(name)))[0].text
			}
			in.addExecute(command)
			in.spawn(func() { in.evaluate(command) })
		})
	})
}
