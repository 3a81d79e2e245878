package inline

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	endOfText tokenKind = iota
	identifier
	number
	symbol
	// A string, a command in backticks, and a list of words such as qw(a b). They have parts.
	quoted
	command
	wordList
	// A regular expression, or anything else whose content does not matter.
	opaque
)

type token struct {
	kind       tokenKind
	text       string
	parts      []part
	start, end int
	// indent is the column of a token that starts a line, and -1 for any other.
	indent int
	// closer is the index of the token that closes an opening bracket.
	closer int
}

func (t *token) is(texts ...string) bool {
	return (t.kind == symbol || t.kind == identifier) && slices.Contains(texts, t.text)
}

func (t *token) opens() bool      { return t.kind == symbol && t.closer > 0 }
func (t *token) startsLine() bool { return t.indent >= 0 }

// lexer splits source into tokens. The languages differ in little but their strings and comments.
type lexer struct {
	language Language
	source   string
	at       int
	tokens   []token
	// resume is where the text goes on after the heredocs that the current line has opened.
	resume int
}

// tokenize returns the tokens of source, and an end mark. A bracket that is never closed runs to the end.
func tokenize(language Language, source string) []token {
	l := lexer{language: language, source: source, tokens: make([]token, 0, len(source)/5+2)}
	var open []int
	for indent := l.skipBlank(0); l.at < len(source); indent = l.skipBlank(-1) {
		start := l.at
		t := l.read()
		t.start, t.end, t.indent = start, l.at, indent
		if len(open) > 0 && language == Python {
			t.indent = -1
		}
		if t.is("(", "[", "{") {
			open = append(open, len(l.tokens))
		} else if last := len(open) - 1; last >= 0 && t.is(")", "]", "}") {
			l.tokens[open[last]].closer, open = len(l.tokens), open[:last]
		}
		l.tokens = append(l.tokens, t)
	}
	for _, i := range open {
		l.tokens[i].closer = len(l.tokens)
	}
	return append(l.tokens, token{start: len(source), end: len(source)})
}

// skipBlank skips white space and comments, and returns the next token's indent.
func (l *lexer) skipBlank(indent int) int {
	for l.at < len(l.source) {
		switch rest := l.source[l.at:]; {
		case rest[0] == '\n':
			l.at, indent = max(l.at+1, l.resume), 0
		case rest[0] <= ' ':
			if l.at++; indent >= 0 {
				indent++
			}
		case strings.HasPrefix(rest, "\\\n"):
			l.at += 2
		case strings.HasPrefix(rest, "\ufeff"):
			l.at += len("\ufeff")
		default:
			length := l.commentLength(rest, indent == 0)
			if length == 0 {
				return indent
			}
			l.at += length
		}
	}
	return indent
}

func (l *lexer) commentLength(rest string, startsLine bool) int {
	slashes := l.language == Node || l.language == PHP
	documents := startsLine && (l.language == Ruby || l.language == Perl)
	switch {
	case rest[0] == '#' && (l.language != Node || l.at == 0), slashes && strings.HasPrefix(rest, "//"):
		return lengthBefore(rest, "\n")
	case slashes && strings.HasPrefix(rest, "/*"):
		return min(len(rest), 2+lengthBefore(rest[2:], "*/")+2)
	case documents && strings.HasPrefix(rest, "__END__"):
		return len(rest)
	case documents && len(rest) > 1 && rest[0] == '=' && isLetter(rest[1]):
		closing := "\n=cut"
		if l.language == Ruby {
			closing = "\n=end"
		}
		return min(len(rest), lengthBefore(rest, closing)+len(closing))
	}
	return 0
}

func lengthBefore(text, mark string) int {
	before, _, _ := strings.Cut(text, mark)
	return len(before)
}

func (l *lexer) read() token {
	if t, ok := l.readLiteral(); ok {
		return t
	}
	rest := l.source[l.at:]
	if length := l.nameLength(rest); length > 0 {
		l.at += length
		if isDigit(rest[0]) {
			return token{kind: number, text: rest[:length]}
		}
		return token{kind: identifier, text: rest[:length]}
	}
	text := rest[:1]
	if len(rest) > 1 && strings.IndexByte("=>:.&|?<*", rest[1]) >= 0 {
		for _, long := range [...]string{"===", "!==", "...", "||=", "==", "!=", "<=", ">=", "=>", "->", "::", ":=", "?.", "??", "&&", "||", "+=", ".=", "<<", "**"} {
			if strings.HasPrefix(rest, long) {
				text = long
				break
			}
		}
	}
	l.at += len(text)
	return token{kind: symbol, text: l.commonSpelling(text)}
}

// commonSpelling writes member access as "." and concatenation as "+" in every language.
func (l *lexer) commonSpelling(text string) string {
	switch {
	case text == "::", text == "?.", text == "->" && l.hasSigils():
		return "."
	case (text == "." || text == ".=") && l.hasSigils():
		return "+" + text[1:]
	case text == ":=", text == "||=":
		return "="
	}
	return text
}

func (l *lexer) hasSigils() bool { return l.language == Perl || l.language == PHP }

// nameLength measures the name or number that text starts with, with its sigil.
func (l *lexer) nameLength(text string) int {
	length := 0
	switch {
	case l.language == Perl && len(text) > 1 && text[0] == '$' && strings.IndexByte("#/\\'\"`!@&;,", text[1]) >= 0:
		return 2
	case text[0] == '$', text[0] == '@' && (l.language == Perl || l.language == Ruby):
		length = 1
	case text[0] == '%' && l.language == Perl && len(text) > 1 && isLetter(text[1]):
		length = 1
	}
	length += wordLength(text[length:])
	if l.language == Ruby && length > 0 && length+1 < len(text) && strings.IndexByte("?!", text[length]) >= 0 && text[length+1] != '=' {
		length++
	}
	return length
}

// expectsValue tells the start of a regular expression or a heredoc from an operator.
func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := &l.tokens[len(l.tokens)-1]
	if last.kind == symbol {
		return !last.is(")", "]", "}")
	}
	// A name, a space and no space after the operator is a call without parentheses.
	bare := l.language != Node && last.kind == identifier && isLetter(last.text[0]) &&
		last.end < l.at && l.at+1 < len(l.source) && l.source[l.at+1] != ' '
	return bare || last.is("return", "if", "unless", "and", "or", "not", "when", "while", "split", "grep") ||
		l.language == Ruby && strings.Contains(l.source[last.end:l.at], "\n")
}

func wordLength(text string) int {
	length := 0
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
		length++
	}
	return length
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || c >= 0x80 }
func isDigit(c byte) bool  { return c-'0' < 10 }
