package inline

import (
	"strconv"
	"strings"
)

// part is a piece of a string: plain text, or code whose value is put in its place.
type part struct {
	text string
	code bool
}

// quoting says how to read the inside of a string.
type quoting struct {
	// escapes says that \n and its like are decoded, and raw that a backslash always stays.
	escapes, raw bool
	interpolates bool
}

// readLiteral reads the string, command, word list or regular expression at the position, if there is one.
func (l *lexer) readLiteral() (token, bool) {
	rest := l.source[l.at:]
	switch c := rest[0]; {
	case l.language == Python:
		return l.readPythonString(rest)
	case c == '\'' || c == '"' || c == '`':
		kind, plain := quoted, c == '\'' && l.language != Node
		if c == '`' && l.language != Node {
			kind = command
		}
		l.at++
		return l.readUntil(kind, "", rest[:1], quoting{escapes: !plain, interpolates: c == '`' || c == '"' && l.language != Node}), true
	case c == '/' && l.language != PHP && l.expectsValue():
		return l.readPattern(rest)
	case strings.HasPrefix(rest, "<<") && l.language != Node:
		return l.readHeredoc(rest)
	case l.language == Ruby:
		return l.readRubyLiteral(rest)
	case l.language == Perl:
		return l.readPerlLiteral(rest)
	}
	return token{}, false
}

func (l *lexer) readPythonString(rest string) (token, bool) {
	head := rest[:min(len(rest), 2)]
	length := len(head) - len(strings.TrimLeft(head, "rRbBfFuU"))
	if length == len(rest) || rest[length] != '\'' && rest[length] != '"' {
		return token{}, false
	}
	prefix, quote := strings.ToLower(rest[:length]), rest[length:length+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(rest[length:], triple) {
		quote = triple
	}
	l.at += length + len(quote)
	raw := strings.Contains(prefix, "r")
	return l.readUntil(quoted, "", quote, quoting{escapes: !raw, raw: raw, interpolates: strings.Contains(prefix, "f")}), true
}

// readPattern reads a regular expression between slashes on one line.
func (l *lexer) readPattern(rest string) (token, bool) {
	const maxPatternBytes = 1024
	inClass := false
	for i := 1; i < min(len(rest), maxPatternBytes) && rest[i] != '\n'; i++ {
		switch rest[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = rest[i] == '['
		case '/':
			if !inClass {
				l.at += i + 1 + wordLength(rest[i+1:])
				return token{kind: opaque}, true
			}
		}
	}
	return token{}, false
}

func (l *lexer) readHeredoc(rest string) (token, bool) {
	marker := strings.TrimLeft(rest[2:min(len(rest), 80)], "<~-")
	name := strings.TrimLeft(marker, `'"`)
	quotes := len(marker) - len(name)
	name = name[:wordLength(name)]
	if name == "" || quotes > 1 || quotes == 0 && name[0]-'A' >= 26 {
		return token{}, false
	}
	l.at = min(len(l.source), l.at+strings.Index(rest, marker)+len(name)+2*quotes)
	start := l.resume
	if start <= l.at {
		start = min(len(l.source), l.at+lengthBefore(l.source[l.at:], "\n")+1)
	}
	end := start
	l.resume = len(l.source)
	for line := range strings.Lines(l.source[start:]) {
		if strings.Trim(line, " \t\r\n;") == name {
			l.resume = end + len(line)
			break
		}
		end += len(line)
	}
	body, plain := lexer{language: l.language, source: l.source[start:end]}, marker[0] == '\''
	return body.readUntil(quoted, "", "\x00", quoting{escapes: !plain, raw: plain, interpolates: !plain}), true
}

// readRubyLiteral reads a symbol, or a literal such as %w[a b].
func (l *lexer) readRubyLiteral(rest string) (token, bool) {
	if len(rest) > 1 && rest[0] == ':' && isLetter(rest[1]) && (l.at == 0 || wordLength(l.source[l.at-1:l.at]) == 0) {
		name := rest[1 : 1+wordLength(rest[1:])]
		l.at += 1 + len(name)
		return token{kind: quoted, parts: []part{{text: name}}}, true
	}
	if len(rest) < 3 || rest[0] != '%' || !l.expectsValue() {
		return token{}, false
	}
	form := rest[1 : 1+wordLength(rest[1:2])]
	if strings.Trim(form, "qQwWixr") != "" || strings.IndexByte("([{<|!/", rest[1+len(form)]) < 0 {
		return token{}, false
	}
	l.at += 1 + len(form)
	return l.readDelimited(form), true
}

// readPerlLiteral reads a quote-like operator such as qq{...} or s/a/b/.
func (l *lexer) readPerlLiteral(rest string) (token, bool) {
	name := rest[:wordLength(rest)]
	if name == "" || len(name) > 2 {
		return token{}, false
	}
	form, ok := map[string]string{"q": "q", "qq": "Q", "qw": "w", "qx": "x", "qr": "r", "m": "r", "s": "s", "y": "s", "tr": "s"}[name]
	after := strings.TrimPrefix(rest[len(name):], " ")
	if !ok || after == "" || strings.IndexByte("([{<|!/#'\"~@%:^", after[0]) < 0 || len(l.tokens) > 0 && l.tokens[len(l.tokens)-1].is(".", "-") {
		return token{}, false
	}
	l.at += len(rest) - len(after)
	t := l.readDelimited(form)
	if form == "s" && l.at < len(l.source) {
		if strings.IndexByte("([{<", after[0]) < 0 {
			l.at-- // The pattern's closing delimiter opens the replacement.
		}
		l.readDelimited(form)
	}
	return t, true
}

// readDelimited reads from a delimiter to its partner. The form is the letter that Ruby puts after a percent sign.
func (l *lexer) readDelimited(form string) token {
	opener, closer := "", l.source[l.at:l.at+1]
	if i := strings.Index("([{<", closer); i >= 0 {
		opener, closer = closer, ")]}>"[i:i+1]
	}
	l.at++
	kind, expands := quoted, form == "" || form == "Q" || form == "x"
	switch form {
	case "x":
		kind = command
	case "w", "W", "i":
		kind = wordList
	case "r", "s":
		kind = opaque
	}
	return l.readUntil(kind, opener, closer, quoting{escapes: expands, interpolates: expands})
}

// readUntil reads the inside of a string and its closer. Openers nest.
func (l *lexer) readUntil(kind tokenKind, opener, closer string, q quoting) token {
	t := token{kind: kind}
	var text strings.Builder
	oneLine := len(closer) == 1 && closer != "`" && (l.language == Python || l.language == Node)
	for depth := 0; l.at < len(l.source); {
		rest := l.source[l.at:]
		if strings.HasPrefix(rest, closer) {
			depth--
		} else if opener != "" && rest[0] == opener[0] {
			depth++
		}
		if depth < 0 {
			l.at += len(closer)
			break
		}
		if oneLine && rest[0] == '\n' {
			break
		}
		piece, length := l.readPiece(rest, closer, q)
		if piece.code {
			t.parts = append(t.parts, part{text: text.String()}, piece)
			text.Reset()
		} else {
			text.WriteString(piece.text)
		}
		l.at += length
	}
	t.parts = append(t.parts, part{text: text.String()})
	return t
}

// readPiece reads one character, escape or interpolation, and returns its length in the source.
func (l *lexer) readPiece(rest, closer string, q quoting) (part, int) {
	switch c := rest[0]; {
	case len(rest) == 1:
	case c == '\\':
		return readEscape(rest, closer, q)
	case q.interpolates:
		return l.readInterpolated(rest)
	}
	return part{text: rest[:1]}, 1
}

// readInterpolated reads an interpolation, or one character that begins none. It needs two bytes.
func (l *lexer) readInterpolated(rest string) (part, int) {
	switch c := rest[0]; {
	case l.language == Python && (c == '{' || c == '}') && rest[1] == c:
		return part{text: rest[:1]}, 2
	case l.language == Python && c == '{', l.language == PHP && c == '{' && rest[1] == '$':
		return readBraced(rest, 0, "")
	case l.language == Node && c == '$' && rest[1] == '{', l.language == Ruby && c == '#' && rest[1] == '{':
		return readBraced(rest, 1, "")
	case l.hasSigils() && c == '$' && rest[1] == '{':
		return readBraced(rest, 1, "$")
	case l.hasSigils() && c == '$' && isLetter(rest[1]):
		length := 1 + wordLength(rest[1:])
		if length < len(rest) && (rest[length] == '{' || rest[length] == '[') {
			length = min(len(rest), length+wordLength(rest[length+1:])+2)
		}
		return part{rest[:length], true}, length
	}
	return part{text: rest[:1]}, 1
}

func readBraced(rest string, brace int, sigil string) (part, int) {
	depth := 0
	for i := brace; i < len(rest); i++ {
		switch rest[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return part{sigil + rest[brace+1:i], true}, i + 1
			}
		}
	}
	return part{rest[brace+1:], true}, len(rest)
}

func readEscape(rest, closer string, q quoting) (part, int) {
	switch next := rest[1]; {
	case q.raw:
	case next == '\\', next == closer[0], q.escapes && strings.IndexByte("'\"`$@#", next) >= 0:
		return part{text: rest[1:2]}, 2
	case !q.escapes:
	case next == '\n':
		return part{}, 2
	default:
		if r, _, tail, err := strconv.UnquoteChar(rest, 0); err == nil {
			return part{text: string(r)}, len(rest) - len(tail)
		}
	}
	return part{text: rest[:2]}, 2
}
