package sql

import (
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
)

// statement lists what one statement does.
func (r *reading) statement(tokens []token, depth int) {
	for len(tokens) > 0 && tokens[0].is("(") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 || tokens[0].kind != word {
		return
	}
	verb, rest := tokens[0].text, tokens[1:]
	query := ingest.Query{Verb: verb}
	switch verb {
	case "with", "explain", "begin", "if", "else", "elsif", "for", "foreach", "while", "loop", "declare", "prepare":
		if depth < maxDepth && r.wrapped(tokens, depth) {
			return
		}
	case "do", "execute", "exec":
		r.executed(rest)
	case "drop", "create", "alter":
		query.Object, rest = object(rest)
		query.Name = r.name(skip(rest, "if", "not", "exists", "concurrently", "only"))
		r.routines = r.routines || definesRoutine(tokens) && slices.ContainsFunc(tokens, func(t token) bool { return r.text[t.start] == '$' && t.kind == literal })
	case "truncate", "insert", "replace", "merge":
		query.Object, query.Name = "table", r.name(skip(rest, "table", "only", "into", "or", "replace", "ignore"))
	case "delete", "update", "select":
		if from := find(rest, "from"); verb != "update" && (from >= 0 || verb == "select") {
			rest = rest[from+1:]
			if from < 0 {
				break
			}
		}
		query.Object, query.Name = "table", r.name(skip(rest, "only", "low_priority", "ignore", "or", "replace"))
		query.Where = limitsRows(rest)
	}
	r.add(tokens, query)
	if verb == "alter" && query.Object == "table" {
		r.alterations(tokens, query.Name)
	}
}

// wrapped lists the statements that another one runs, and reports whether they stand for it.
func (r *reading) wrapped(tokens []token, depth int) bool {
	inner := find(tokens, "select", "insert", "update", "delete", "merge", "drop", "truncate", "alter", "create", "execute", "exec", "with")
	switch {
	case tokens[0].is("with"):
		inner = find(tokens, "select", "insert", "update", "delete", "merge")
		for i := 1; i+1 < len(tokens) && (inner < 0 || i < inner); i++ {
			if tokens[i].is("(") {
				end := i + groupLength(tokens[i:])
				if tokens[i+1].is("insert", "update", "delete", "with") {
					r.statement(tokens[i+1:end], depth+1)
				}
				i = end
			}
		}
	case tokens[0].is("explain"):
		if !slices.ContainsFunc(tokens[:max(0, inner)], func(t token) bool { return t.is("analyze", "analyse") }) {
			return false
		}
	case tokens[0].is("if", "elsif", "for", "foreach", "while"):
		if body := find(tokens, "then", "loop"); body >= 0 {
			inner = body + 1
		}
	}
	if inner <= 0 {
		return false
	}
	r.statement(tokens[inner:], depth+1)
	return true
}

// executed lists the statements in the first string of DO or EXECUTE.
func (r *reading) executed(tokens []token) {
	i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == literal })
	if i < 0 || r.depth >= maxDepth {
		return
	}
	inner := read(tokens[i].text, r.dialect, r.depth+1)
	r.routines = r.routines || r.text[tokens[i].start] == '$'
	r.queries = append(r.queries, slices.DeleteFunc(inner.queries, func(q *ingest.Query) bool { return q.Object == "" })...)
}

// alterations lists the clauses of ALTER TABLE that destroy data.
func (r *reading) alterations(tokens []token, table string) {
	for rest := tokens; ; {
		at := find(rest, "drop", "truncate", "delete")
		if at < 0 || at+1 == len(rest) {
			return
		}
		verb, afterOn := rest[at].text, at > 0 && rest[at-1].is("on")
		rest = rest[at+1:]
		switch {
		case afterOn, rest[0].is("constraint", "default", "not", "index", "key", "primary", "foreign", "check", "identity", "expression", "trigger"):
		case verb == "delete":
			r.add(tokens, ingest.Query{Verb: verb, Object: "table", Name: table, Where: limitsRows(rest)})
			return
		case rest[0].is("partition"):
			r.add(tokens, ingest.Query{Verb: verb, Object: "partition", Name: table + "." + r.name(rest[1:])})
		case verb == "drop":
			r.add(tokens, ingest.Query{Verb: verb, Object: "column", Name: table + "." + r.name(skip(rest, "column", "if", "exists"))})
		}
	}
}

// object returns the kind of thing that DROP, CREATE or ALTER acts on, and the tokens after it.
func object(tokens []token) (string, []token) {
	tokens = skip(tokens, "or", "replace", "unique", "temp", "temporary", "global", "unlogged", "virtual", "materialized", "foreign", "external")
	if len(tokens) == 0 || tokens[0].kind != word {
		return "", nil
	}
	return tokens[0].text, tokens[1:]
}

// name returns the dotted name that tokens start with, as it is spelled but without quotes.
func (r *reading) name(tokens []token) string {
	var parts []string
	for {
		tokens = skip(tokens, "[")
		if len(tokens) == 0 || tokens[0].kind == symbol {
			break
		}
		part := tokens[0].text
		if tokens[0].kind == word {
			part = r.text[tokens[0].start:tokens[0].end]
		}
		parts, tokens = append(parts, part), skip(tokens[1:], "]")
		if len(tokens) == 0 || !tokens[0].is(".") {
			break
		}
		tokens = tokens[1:]
	}
	return strings.Join(parts, ".")
}

// limitsRows reports whether the statement has a WHERE clause of its own that is not always true.
func limitsRows(tokens []token) bool {
	at := find(tokens, "where")
	if at < 0 {
		return false
	}
	condition := tokens[at+1:]
	if end := find(condition, "returning", "order", "limit", "group"); end >= 0 {
		condition = condition[:end]
	}
	return !alwaysTrue(condition, 0)
}

func alwaysTrue(condition []token, depth int) bool {
	if depth > maxDepth || len(condition) == 0 {
		return false
	}
	holds := func(part []token) bool { return alwaysTrue(part, depth+1) }
	if parts := split(condition, "or"); len(parts) > 1 {
		return slices.ContainsFunc(parts, holds)
	}
	if parts := split(condition, "and"); len(parts) > 1 {
		return !slices.ContainsFunc(parts, func(part []token) bool { return !holds(part) })
	}
	if condition[0].is("(") && groupLength(condition) == len(condition)-1 {
		return holds(condition[1 : len(condition)-1])
	}
	return isTautology(condition)
}

// isTautology reports whether a single test holds for every row.
func isTautology(condition []token) bool {
	first, last := condition[0], condition[len(condition)-1]
	left, leftErr := strconv.Atoi(first.text)
	right, rightErr := strconv.Atoi(last.text)
	numbers := leftErr == nil && rightErr == nil
	switch len(condition) {
	case 1:
		return first.is("true") || numbers && left != 0
	case 2:
		return first.is("not") && last.is("false", "0")
	case 3:
		operator := condition[1]
		return operator.is("=") && first.kind == last.kind && first.kind != symbol && first.text == last.text ||
			numbers && (operator.is("<") && left < right || operator.is(">") && left > right) ||
			operator.is("like") && last.kind == literal && last.text == "%"
	case 4:
		return numbers && left != right && (condition[1].is("!") || condition[1].is("<") && condition[2].is(">"))
	}
	return false
}

// find returns the position of the first of the keywords outside parentheses, or -1.
func find(tokens []token, keywords ...string) int {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].is("(") {
			i += groupLength(tokens[i:])
		} else if tokens[i].is(keywords...) {
			return i
		}
	}
	return -1
}

func split(tokens []token, keyword string) (parts [][]token) {
	for at := find(tokens, keyword); at >= 0; at = find(tokens, keyword) {
		parts, tokens = append(parts, tokens[:at]), tokens[at+1:]
	}
	return append(parts, tokens)
}

// groupLength returns the position of the parenthesis that closes the first token, or else the end.
func groupLength(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		if t.is("(") {
			depth++
		} else if t.is(")") {
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(tokens)
}

func skip(tokens []token, keywords ...string) []token {
	for len(tokens) > 0 && tokens[0].is(keywords...) {
		tokens = tokens[1:]
	}
	return tokens
}
