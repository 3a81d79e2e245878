package filter

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// sedCommand is s, d or p, with an address that is a pattern or a range of lines.
type sedCommand struct {
	pattern     *regexp.Regexp
	first, last int
	negated     bool

	name        byte
	find        *regexp.Regexp
	replacement string
	flags       string
}

func sed(o options) Filter {
	var scripts []string
	for _, pattern := range o.Patterns {
		scripts = append(scripts, pattern.Text)
	}
	parser := sedParser{rest: strings.Join(scripts, "\n"), extended: o.has("regexp-extended")}
	commands, ok := parser.commands()
	if !ok || !o.only("expression quiet regexp-extended unbuffered") {
		return nil
	}
	return func(input string) (string, bool) {
		whole := true
		output, ok := byLine(func(line string, number int) (out []string) {
			for _, c := range commands {
				if !c.applies(line, number) {
					continue
				}
				if whole = whole && len(line)*len(c.replacement) < maxOutputBytes; c.name == 'd' || !whole {
					return out
				}
				prints := c.name == 'p'
				if c.name == 's' && c.find.MatchString(line) {
					line, prints = c.substitute(line), strings.Contains(c.flags, "p")
				}
				if prints {
					out = append(out, line)
				}
			}
			if o.has("quiet") {
				return out
			}
			return append(out, line)
		})(input)
		return output, ok && whole
	}
}

func (c sedCommand) applies(line string, number int) bool {
	if c.pattern != nil {
		return c.pattern.MatchString(line) != c.negated
	}
	return (c.first <= number && number <= c.last) != c.negated
}

func (c sedCommand) substitute(line string) string {
	if strings.Contains(c.flags, "g") {
		return c.find.ReplaceAllString(line, c.replacement)
	}
	at := c.find.FindStringSubmatchIndex(line)
	return line[:at[0]] + string(c.find.ExpandString(nil, c.replacement, line, at)) + line[at[1]:]
}

type sedParser struct {
	rest     string
	extended bool
}

func (p *sedParser) commands() (commands []sedCommand, ok bool) {
	for len(commands) < maxSteps {
		if p.rest = strings.TrimLeft(p.rest, "; \n"); p.rest == "" {
			return commands, true
		}
		c, ok := p.command()
		if !ok {
			break
		}
		commands = append(commands, c)
	}
	return nil, false
}

func (p *sedParser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *sedParser) span(chars string) string {
	text := p.rest
	p.rest = strings.TrimLeft(text, chars)
	return text[:len(text)-len(p.rest)]
}

func (p *sedParser) command() (c sedCommand, ok bool) {
	const digits = "0123456789"
	c.last = math.MaxInt
	if p.skip("/") {
		pattern, closed := p.until('/')
		if c.pattern = compile(pattern, p.extended, p.skip("I")); !closed || c.pattern == nil {
			return c, false
		}
	} else if first := p.span(digits); first != "" {
		c.first, _ = strconv.Atoi(first)
		if !p.skip(",") {
			c.last = c.first
		} else if last, err := strconv.Atoi(p.span(digits)); err == nil {
			c.last = max(last, c.first)
		} else if !p.skip("$") {
			return c, false
		}
	}
	c.negated = strings.Contains(p.span("! "), "!")
	if p.rest == "" {
		return c, false
	}
	c.name, p.rest = p.rest[0], p.rest[1:]
	ok = c.name == 'd' || c.name == 'p' || c.name == 's' && p.substitution(&c)
	return c, ok && (p.rest == "" || strings.ContainsAny(p.rest[:1], "; \n"))
}

func (p *sedParser) substitution(c *sedCommand) bool {
	if p.rest == "" {
		return false
	}
	delimiter := p.rest[0]
	p.rest = p.rest[1:]
	pattern, _ := p.until(delimiter)
	replacement, closed := p.until(delimiter)
	c.flags, c.replacement = p.span("gpiI"), template(replacement)
	c.find = compile(pattern, p.extended, strings.ContainsAny(c.flags, "iI"))
	return closed && pattern != "" && c.find != nil
}

// until reads up to a delimiter that no backslash escapes.
func (p *sedParser) until(delimiter byte) (text string, closed bool) {
	var out []byte
	for i := 0; i < len(p.rest); i++ {
		c := p.rest[i]
		if c == delimiter {
			p.rest = p.rest[i+1:]
			return string(out), true
		}
		if c == '\\' && i+1 < len(p.rest) {
			if i++; p.rest[i] != delimiter {
				out = append(out, c)
			}
		}
		out = append(out, p.rest[i])
	}
	p.rest = ""
	return "", false
}

// template spells a replacement as package regexp does.
func template(replacement string) string {
	pairs := []string{"$", "$$", `\&`, "&", "&", "${0}", `\n`, "\n", `\t`, "\t", `\\`, `\`}
	for _, digit := range "123456789" {
		pairs = append(pairs, `\`+string(digit), "${"+string(digit)+"}")
	}
	return strings.NewReplacer(append(pairs, `\`, "")...).Replace(replacement)
}
