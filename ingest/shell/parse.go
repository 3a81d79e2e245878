package shell

import (
	"errors"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"guard/ingest"
)

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parse reads source as bash, or else as zsh. With an error come the statements before it, which a shell would run.
func parse(source string) ([]*syntax.Stmt, error) {
	stmts, err := parseAs(syntax.LangBash, source)
	if err != nil && !isTooDeep(err) {
		if stmts, err := parseAs(syntax.LangZsh, source); err == nil {
			return stmts, nil
		}
	}
	return stmts, err
}

// complete reads source that ends early as if what is open at its end were closed.
func complete(source string) ([]*syntax.Stmt, bool) {
	stmts, err := parseWith(syntax.NewParser(syntax.RecoverErrors(ingest.MaxNesting)), source)
	return stmts, err == nil
}

func parseAs(language syntax.LangVariant, source string) ([]*syntax.Stmt, error) {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	syntax.Variant(language)(parser)
	return parseWith(parser, source)
}

func parseWith(parser *syntax.Parser, source string) ([]*syntax.Stmt, error) {
	// The parser joins lines at a backslash before CRLF. To a shell it only escapes the CR, and the next line is a command.
	source = strings.ReplaceAll(source, "\\\r\n", "\\ \n")
	file, err := parser.Parse(strings.NewReader(source), "")
	if unclosed, isParseError := errors.AsType[syntax.ParseError](err); isParseError {
		// A shell lets the end of the text close a here-document.
		if quoted, ok := strings.CutPrefix(unclosed.Text, "unclosed here-document "); ok {
			closed := source + "\n" + strings.Trim(quoted, "`'\"") + "\n"
			if file, err := parser.Parse(strings.NewReader(closed), ""); err == nil {
				return file.Stmts, nil
			}
		}
	}
	return file.Stmts, err
}

func isTooDeep(err error) bool { return strings.Contains(err.Error(), "nesting is deeper") }
