package programs

import "strings"

// parse sorts the arguments into subcommand, flags and operands.
func (c *call) parse() {
	if len(c.args) > 0 && c.has(bundled) && !strings.HasPrefix(c.args[0], "-") {
		c.bundle(c.take())
	}
	for c.next < len(c.args) {
		arg := c.take()
		switch text := arg.Text; {
		case c.stopped:
			c.operand(arg)
		case text == "--":
			c.stopped, c.Dashes = true, len(c.Operands)
		case strings.HasPrefix(text, "--") && text[2] != '=':
			c.long(arg.from(2))
		case len(text) > 1 && text[0] == '-':
			c.short(arg)
		case len(text) > 1 && text[0] == '+' && c.has(plus):
			c.named(text)
		default:
			c.word(arg)
		}
	}
}

func (c *call) take() Value {
	c.next++
	return c.arg(c.next - 1)
}

func (c *call) arg(i int) Value { return Value{Text: c.args[i], Arg: i, End: len(c.args[i])} }

// plainAt reports whether there is an argument at i that does not look like a flag.
func (c *call) plainAt(i int) bool {
	return i < len(c.args) && (c.args[i] == "-" || !strings.HasPrefix(c.args[i], "-"))
}

// long reads "name" or "name=value".
func (c *call) long(arg Value) {
	name, _, attached := strings.Cut(arg.Text, "=")
	f := c.longFlag(name)
	switch {
	case attached && f == nil:
		c.attach(&flag{name: name, optional: true}, arg.from(len(name)+1))
	case attached:
		c.attach(f, arg.from(len(name)+1))
	case f != nil:
		c.detached(f)
	case strings.HasPrefix(name, "no-"):
		if negated := c.flagNamed(name[len("no-"):]); negated != nil {
			delete(c.Flags, negated.name)
		}
		c.set(name, Value{}, true)
	case name != "help" && c.plainAt(c.next) && (c.has(valued) || c.hidesSubcommand()):
		c.detached(&flag{name: name, values: 1})
	default:
		c.set(name, Value{}, true)
	}
}

// hidesSubcommand reports whether the next word stands between an unlisted flag and
// a subcommand, which makes it that flag's value.
func (c *call) hidesSubcommand() bool {
	if c.settled || c.taken > 0 || c.next+1 >= len(c.args) {
		return false
	}
	commands := c.leaf().Commands
	return commands[c.args[c.next]].entry == nil && commands[c.args[c.next+1]].entry != nil
}

// short reads an argument with one dash.
func (c *call) short(arg Value) {
	letters := arg.from(1)
	if f := c.flagNamed(arg.Text); f != nil {
		c.detached(f)
		return
	}
	if f := c.flagNamed(number); f != nil && strings.Trim(letters.Text, "0123456789") == "" {
		c.attach(f, letters)
		return
	}
	switch {
	case c.has(singleDash):
		c.long(letters)
	case c.has(dashedOperands) && c.flagNamed(letters.Text[:1]) == nil:
		c.word(arg)
	default:
		c.cluster(letters)
	}
}

// cluster reads letters up to the first that takes a value, which is then the rest.
func (c *call) cluster(letters Value) {
	for i := range len(letters.Text) {
		name, rest := letters.Text[i:i+1], letters.from(i+1)
		switch f := c.flagNamed(name); {
		case f == nil:
			c.set(name, Value{}, true)
		case strings.HasPrefix(rest.Text, "=") && (f.values == 0 || len(rest.Text) > 1 && c.path[0].Commands != nil):
			// Programs with subcommands take -n=x for -n x, but to cut, -d= is a delimiter.
			c.attach(f, rest.from(1))
			return
		case rest.Given() && (f.values > 0 || f.optional):
			c.attach(f, rest)
			return
		default:
			c.detached(f)
		}
	}
}

// bundle reads the first argument of "tar czf out src", whose letters take their values in turn.
func (c *call) bundle(letters Value) {
	for i := range len(letters.Text) {
		c.named(letters.Text[i : i+1])
	}
}

// named records a flag that has nothing attached, whether or not the table lists it.
func (c *call) named(name string) {
	if f := c.flagNamed(name); f != nil {
		c.detached(f)
	} else {
		c.set(name, Value{}, true)
	}
}

// attach records a flag whose value is in the same argument.
func (c *call) attach(f *flag, value Value) {
	c.stopAfter(f)
	switch {
	case f.values == 0 && switchesOff(value.Text):
		delete(c.Flags, f.name)
	case f.values == 0 && !f.optional:
		c.set(f.name, Value{}, true)
	default:
		c.set(f.name, value, value.Text)
	}
}

func switchesOff(value string) bool {
	return value == "0" || value == "none" || strings.EqualFold(value, "false")
}

// detached records a flag whose values, if it needs any, are the next arguments.
func (c *call) detached(f *flag) {
	c.stopAfter(f)
	count := min(f.values, len(c.args)-c.next)
	if count == 0 {
		c.set(f.name, Value{}, true)
	}
	for range count {
		value := c.take()
		c.set(f.name, value, value.Text)
	}
	for f.many && c.plainAt(c.next) {
		value := c.take()
		c.set(f.name, value, value.Text)
	}
	if f.optional && c.next < len(c.args) && c.args[c.next] == "" {
		c.next++ // BSD's sed -i ''
	}
}

func (c *call) stopAfter(f *flag) {
	if f.last {
		c.stopped, c.Dashes = true, len(c.Operands)
	}
}

func (c *call) set(name string, value Value, shown any) {
	if c.Flags == nil {
		c.Flags, c.Options = map[string]any{}, make([]Option, 0, 2)
	}
	c.Flags[name] = shown
	c.Options = append(c.Options, Option{Name: name, Value: value})
}

// word reads an argument that is no flag.
func (c *call) word(arg Value) {
	name, value, assigns := strings.Cut(arg.Text, "=")
	switch {
	case assigns && c.has(pairs):
		c.set(name, arg.from(len(name)+1), value)
	case assigns && len(c.Operands) == 0 && c.has(assignments):
		c.set("env", arg, arg.Text)
	case c.settled || !c.descend(arg.Text):
		c.operand(arg)
		if len(c.Operands) == c.leaf().Stop {
			c.stopped = true
			c.skipDashes()
		}
	}
}

// skipDashes drops the "--" of "ssh host -- command".
func (c *call) skipDashes() {
	if c.next < len(c.args) && c.args[c.next] == "--" {
		c.next++
		c.Dashes = len(c.Operands)
	}
}

func (c *call) operand(arg Value) {
	if c.Operands == nil {
		c.Operands = make([]Value, 0, len(c.args)-arg.Arg)
	}
	c.Operands, c.settled = append(c.Operands, arg), true
}

// descend takes a word as part of the subcommand, if it can be one.
func (c *call) descend(word string) bool {
	leaf := c.leaf()
	switch sub := leaf.Commands[word]; {
	case sub.entry != nil && c.taken == 0:
		c.path, word = append(c.path, sub.entry), sub.name
	case c.taken < leaf.Words:
		c.taken++
		c.settled = leaf.Until.Regexp != nil && leaf.Until.MatchString(word)
	default:
		return false
	}
	if c.Command != "" {
		word = c.Command + " " + word
	}
	c.Command = word
	return true
}
