// Package sql splits SQL text into statements and says what each one does.
//
// It reads no more grammar than that takes, so it accepts the dialects of PostgreSQL,
// MySQL, SQLite and SQL Server alike. Statements that another one executes are listed too:
// those in a WITH clause, a DO block, EXECUTE and EXPLAIN ANALYZE. ALTER TABLE ... DROP COLUMN
// is listed as a "drop" of a "column".
package sql

import (
	"strings"

	"guard/ingest"
	"guard/ingest/text"
)

const (
	maxTextBytes = 400
	maxDepth     = 8
)

// Parse returns a query for each statement in source, with Verb, Object, Name, Where and
// Text set. Where dialects disagree on what is a string or a comment, it adds the statements
// of the other readings that destroy data.
func Parse(source string) []*ingest.Query {
	first := read(source, dialect{postgres: true}, 0)
	if !strings.ContainsAny(source, "\\#$`") && !strings.Contains(source, "/*") && !strings.Contains(source, "--") {
		return first.queries
	}
	others := []*reading{read(source, dialect{mysql: true}, 0), read(source, dialect{}, 0)}
	if (first.broken || strings.Contains(source, "`")) && !others[0].broken && !first.routines {
		first, others[0] = others[0], first
	}
	type identity struct{ verb, text string }
	seen := map[identity]bool{}
	for _, query := range first.queries {
		seen[identity{query.Verb, query.Text}] = destroys(query)
	}
	for _, other := range others {
		// Only PostgreSQL has code in dollar quotes, so the text is in its dialect.
		if first.routines || other.broken && !first.broken && !other.ranBeforeBreak {
			continue
		}
		for _, query := range other.queries {
			if id := (identity{query.Verb, query.Text}); destroys(query) && !seen[id] {
				seen[id] = true
				first.queries = append(first.queries, query)
			}
		}
	}
	return first.queries
}

func destroys(query *ingest.Query) bool {
	return query.Verb == "drop" || query.Verb == "truncate" || (query.Verb == "delete" || query.Verb == "update") && !query.Where
}

// reading is the statements of some text in one dialect.
type reading struct {
	scanner
	depth   int
	queries []*ingest.Query
	// routines says that the text defines a function or a procedure in a string.
	routines bool
	// ranBeforeBreak says that a destructive statement was complete before the text broke.
	ranBeforeBreak bool
}

func read(source string, d dialect, depth int) *reading {
	r := &reading{scanner: scanner{dialect: d, text: source}, depth: depth}
	var tokens []token
	blocks := 0
	for {
		t, more := r.next()
		if more && (!r.endsStatement(t) || blocks > 0) {
			tokens = append(tokens, t)
			blocks += blockChange(tokens)
			continue
		}
		before := len(r.queries)
		r.statement(tokens, 0)
		if !more {
			return r
		}
		for _, query := range r.queries[before:] {
			r.ranBeforeBreak = r.ranBeforeBreak || destroys(query)
		}
		tokens = tokens[:0]
	}
}

// endsStatement recognises a semicolon, and SQL Server's GO on a line of its own.
func (r *reading) endsStatement(t token) bool {
	return t.is(";") || t.is("go") && t.start > 0 && r.text[t.start-1] == '\n' && lengthBefore(r.text[t.end:], "\r\n") == 0
}

// blockChange says whether the last token opens or closes a block in the body of a
// routine or a trigger, whose statements do not run when it is defined.
func blockChange(tokens []token) int {
	last := len(tokens) - 1
	if !tokens[last].is("begin", "case", "end", "if", "loop", "while", "repeat") || !definesRoutine(tokens) {
		return 0
	}
	switch afterEnd := tokens[last-1].is("end"); {
	case tokens[last].is("end"):
		return -1
	case tokens[last].is("begin", "case"), afterEnd:
		// END IF closes what was never counted, and END CASE has already been.
		if afterEnd && tokens[last].is("case") {
			return 0
		}
		return 1
	}
	return 0
}

func definesRoutine(tokens []token) bool {
	return tokens[0].is("create") && find(tokens[:min(len(tokens), 10)], "trigger", "procedure", "function", "event") >= 0
}

func (r *reading) add(tokens []token, query ingest.Query) {
	query.Text = text.Clip(r.text[tokens[0].start:tokens[len(tokens)-1].end], maxTextBytes)
	r.queries = append(r.queries, &query)
}
