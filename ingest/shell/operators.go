package shell

import (
	"path"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// edit changes text, or reports that it cannot tell the result.
type edit func(text string) (string, bool)

func certain(change func(string) string) edit {
	return func(text string) (string, bool) { return change(text), true }
}

func unknowable(string) (string, bool) { return "", false }

// operate applies a parameter expansion's operator to a text, or to each item of a list.
func (in *interp) operate(p *syntax.ParamExp, v value, list bool) value {
	if list && p.Slice != nil {
		return in.sliceList(p, v)
	}
	change := in.operator(p)
	if change == nil {
		return v
	}
	result := in.each(v, func(v value) value {
		if !list {
			return in.derive(v, change)
		}
		items := valuesOf(v, itemsOf(v.text))
		for i, item := range items {
			items[i] = in.derive(item, change)
		}
		return listOf(items)
	})
	if h := in.soleHole(result.text); h != nil && h.spelled == spelledUnknown {
		h.spelled = in.spelling(p)
	}
	return result
}

func (in *interp) operator(p *syntax.ParamExp) edit {
	switch {
	case p.Slice != nil:
		offset, length, ok := in.sliceBounds(p.Slice)
		return func(text string) (string, bool) { return string(slice([]rune(text), offset, length)), ok }
	case p.Repl != nil:
		return in.replacement(p.Repl)
	case p.Exp != nil && !isFallback(p.Exp.Op):
		return in.expansion(p.Exp)
	case len(p.Modifiers) == 1 && p.Modifiers[0].Value == "h":
		return certain(dirname)
	case len(p.Modifiers) == 1 && p.Modifiers[0].Value == "t":
		return certain(path.Base)
	case p.Modifiers != nil || p.Flags != nil || p.Subscripts != nil:
		return unknowable
	}
	return nil
}

// sliceBounds returns an offset, and a length that is nil for all the rest.
func (in *interp) sliceBounds(s *syntax.Slice) (offset int, length *int, ok bool) {
	ok = true
	if s.Offset != nil {
		offset, ok = in.arithmetic(s.Offset)
	}
	if s.Length != nil {
		n, known := in.arithmetic(s.Length)
		length, ok = &n, ok && known
	}
	return offset, length, ok
}

func slice[T any](items []T, offset int, length *int) []T {
	if offset < 0 {
		offset += len(items)
	}
	if offset < 0 || offset > len(items) {
		return nil
	}
	items = items[offset:]
	switch {
	case length == nil:
		return items
	case *length < 0:
		return items[:max(len(items)+*length, 0)]
	}
	return items[:min(*length, len(items))]
}

func (in *interp) sliceList(p *syntax.ParamExp, list value) value {
	offset, length, ok := in.sliceBounds(p.Slice)
	if offset > 0 && p.Index == nil {
		offset-- // the positional parameters count from 1
	}
	return in.each(list, func(list value) value {
		items := slice(itemsOf(list.text), offset, length)
		if !ok || len(items) == 0 && !in.shaped(list.text) {
			return in.blur(list)
		}
		return listOf(valuesOf(list, items))
	})
}

func (in *interp) replacement(r *syntax.Replace) edit {
	pat, with := in.pattern(r.Orig), in.word(r.With).text
	before, after := "", ""
	if rest, ok := strings.CutPrefix(pat, "#"); ok && !r.All {
		pat, before = rest, "^"
	} else if rest, ok := strings.CutPrefix(pat, "%"); ok && !r.All {
		pat, after = rest, "$"
	} else if pat == "" {
		return nil
	}
	expr := in.compile(before, pat, after, 0)
	if expr == nil || hasHoles(pat) || hasHoles(with) {
		return unknowable
	}
	expr.Longest()
	return func(text string) (string, bool) {
		if len(text)*len(with) > maxValueBytes {
			return "", false
		}
		if r.All {
			return expr.ReplaceAllLiteralString(text, with), true
		}
		if at := expr.FindStringIndex(text); at != nil {
			return text[:at[0]] + with + text[at[1]:], true
		}
		return text, true
	}
}

func (in *interp) expansion(e *syntax.Expansion) edit {
	pat := in.pattern(e.Word)
	switch op := e.Op; {
	case hasHoles(pat):
		return unknowable
	case op == syntax.RemSmallPrefix:
		return in.removal("^", pat, "", pattern.Shortest)
	case op == syntax.RemLargePrefix:
		return in.removal("^", pat, "", 0)
	case op == syntax.RemSmallSuffix:
		return in.removal("^.*", pat, "$", 0)
	case op == syntax.RemLargeSuffix:
		return in.removal("", pat, "$", 0)
	case op == syntax.UpperAll && pat == "" || op == syntax.OtherParamOps && pat == "U":
		return certain(strings.ToUpper)
	case op == syntax.LowerAll && pat == "" || op == syntax.OtherParamOps && pat == "L":
		return certain(strings.ToLower)
	case op == syntax.UpperFirst && pat == "":
		return firstLetter(strings.ToUpper)
	case op == syntax.LowerFirst && pat == "":
		return firstLetter(strings.ToLower)
	case op == syntax.OtherParamOps && pat == "Q":
		return certain(quote)
	}
	return unknowable
}

// removal drops the part of a text that matches a pattern between two anchors.
func (in *interp) removal(before, pat, after string, mode pattern.Mode) edit {
	expr := in.compile(before, pat, after, mode)
	if expr == nil {
		return unknowable
	}
	return certain(func(text string) string {
		if at := expr.FindStringSubmatchIndex(text); at != nil {
			return text[:at[2]] + text[at[3]:]
		}
		return text
	})
}

func firstLetter(change func(string) string) edit {
	return certain(func(text string) string {
		_, size := utf8.DecodeRuneInString(text)
		return change(text[:size]) + text[size:]
	})
}

// quote returns text as one shell word. Its holes stay as they are.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
