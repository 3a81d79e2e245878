package sql

import (
	"slices"
	"strings"
)

// dialect is one way to tell code from strings and comments.
type dialect struct {
	// MySQL: backslashes escape, # starts a comment, -- needs a space, and /*! ... */ is executed.
	mysql bool
	// PostgreSQL: dollar quotes, E'...' strings, and comments that nest.
	postgres bool
}

type tokenKind uint8

const (
	// A keyword, a bare name or a number, in lower case.
	word tokenKind = iota
	// A quoted name, without its quotes.
	quoted
	// A string, without its quotes.
	literal
	symbol
)

type token struct {
	kind       tokenKind
	text       string
	start, end int
}

// is reports whether the token is one of the keywords or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == word || t.kind == symbol) && slices.Contains(texts, t.text)
}

// scanner splits text into tokens.
type scanner struct {
	dialect
	text string
	at   int
	// broken says that a string or a comment was never closed, so that a server of this dialect would refuse it.
	broken bool
}

func (s *scanner) next() (token, bool) {
	for s.skipBlank() {
	}
	if s.at >= len(s.text) {
		return token{}, false
	}
	start := s.at
	kind, text := s.read()
	return token{kind, text, start, s.at}, true
}

// skipBlank skips white space or one comment, and reports whether there was any.
func (s *scanner) skipBlank() bool {
	rest := s.text[s.at:]
	switch {
	case rest == "":
		return false
	case rest[0] <= ' ':
		s.at++
	case strings.HasPrefix(rest, "\ufeff"):
		s.at += len("\ufeff")
	case strings.HasPrefix(rest, "--") && (!s.mysql || len(rest) == 2 || rest[2] <= ' '), s.mysql && rest[0] == '#':
		s.at += lengthBefore(rest, "\r\n")
	case s.mysql && strings.HasPrefix(rest, "/*!"):
		s.at += len(rest) - len(strings.TrimLeft(rest[len("/*!"):], "0123456789"))
	case s.mysql && strings.HasPrefix(rest, "*/"):
		s.at += len("*/")
	case strings.HasPrefix(rest, "/*"):
		s.skipComment()
	default:
		return false
	}
	return true
}

func lengthBefore(text, stops string) int {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return end
	}
	return len(text)
}

func (s *scanner) skipComment() {
	for depth := 0; s.at < len(s.text); {
		switch rest := s.text[s.at:]; {
		case strings.HasPrefix(rest, "/*") && (depth == 0 || s.postgres):
			depth++
			s.at += 2
		case strings.HasPrefix(rest, "*/"):
			s.at += 2
			if depth--; depth == 0 {
				return
			}
		default:
			s.at++
		}
	}
	s.broken = true
}

func (s *scanner) read() (tokenKind, string) {
	rest := s.text[s.at:]
	switch c := rest[0]; {
	case c == '\'':
		return literal, s.readQuoted(s.mysql)
	case c == '"', c == '`' && !s.postgres:
		return quoted, s.readQuoted(s.mysql && c == '"')
	case s.postgres && c|0x20 == 'e' && strings.HasPrefix(rest[1:], "'"):
		s.at++
		return literal, s.readQuoted(true)
	case s.postgres && dollarTag(rest) != "":
		tag := dollarTag(rest)
		body, _, closed := strings.Cut(rest[len(tag):], tag)
		s.at = min(len(s.text), s.at+len(body)+2*len(tag))
		s.broken = s.broken || !closed
		return literal, body
	case c == '\\', c == '.' && (s.at == 0 || s.text[s.at-1] == '\n'):
		// A client's own command, such as \c or .mode, ends a statement as a semicolon does.
		s.at += lengthBefore(rest, ";\r\n")
		return symbol, ";"
	case isWordByte(c):
		length := 1
		for length < len(rest) && (isWordByte(rest[length]) || rest[length] == '$') {
			length++
		}
		s.at += length
		return word, strings.ToLower(rest[:length])
	}
	s.at++
	return symbol, rest[:1]
}

func (s *scanner) readQuoted(backslashes bool) string {
	quote, start := s.text[s.at], s.at+1
	for s.at = start; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == '\\' && backslashes, c == quote && s.at+1 < len(s.text) && s.text[s.at+1] == quote:
			s.at++
		case c == quote:
			s.at++
			return s.text[start : s.at-1]
		}
	}
	s.at, s.broken = len(s.text), true
	return s.text[start:]
}

// dollarTag returns the $tag$ that text starts with, or "".
func dollarTag(text string) string {
	if text[0] != '$' {
		return ""
	}
	end := 1
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	if end == len(text) || text[end] != '$' {
		return ""
	}
	return text[:end+1]
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80
}
