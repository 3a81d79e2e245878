package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// segment is a piece of an expanded word, before it is split into fields.
type segment struct {
	value
	kind segmentKind
}

type segmentKind uint8

const (
	quoted     segmentKind = iota
	bare                   // unquoted text, whose wildcards count
	unquoted               // an unquoted expansion, which is also split
	quotedList             // "$@": a field for each item
	wordEnd
	wholeWord // a field that needs no more work
)

// expand does all that comes before splitting. Any command substitution in the words has then run.
func (in *interp) expand(words []*syntax.Word) []segment { return in.appendExpanded(nil, words) }

func (in *interp) appendExpanded(segments []segment, words []*syntax.Word) []segment {
	segments = slices.Grow(segments, len(words)+2)
	for _, word := range words {
		if lit, ok := word.Parts[0].(*syntax.Lit); ok && len(word.Parts) == 1 && !strings.ContainsAny(lit.Value, `\~*?[{(`) {
			segments = append(segments, segment{value{text: lit.Value}, wholeWord})
			continue
		}
		braced := *word
		if syntax.SplitBraces(&braced) {
			segments = in.braces(segments, &braced)
		} else {
			segments = append(in.wordSegments(segments, word, false), segment{kind: wordEnd})
		}
	}
	return segments
}

// braces expands a word's braces. The words past the bound are one unknown word.
func (in *interp) braces(segments []segment, word *syntax.Word) []segment {
	if braceCount(word) > maxBraceWords {
		in.exceed("braces expand to more words than the limit of 10,000,000")
		return segments
	}
	count := 0
	for w, err := range expand.BracesSeq(nil, word) {
		if count++; err != nil || count > maxWords || !in.spend(stepBytes) {
			rest := hole{spelled: spelledUnknown}
			if brace, ok := word.Parts[0].(*syntax.BraceExp); ok && brace.Sequence && len(word.Parts) == 1 {
				rest.kind = simple
			}
			return append(segments, segment{in.newHole(rest), wholeWord})
		}
		segments = append(in.wordSegments(segments, w, false), segment{kind: wordEnd})
	}
	return segments
}

func braceCount(word *syntax.Word) float64 {
	product := 1.0
	for _, part := range word.Parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		sum := 0.0
		if brace.Sequence {
			first, _ := strconv.ParseFloat(brace.Elems[0].Lit(), 64)
			last, _ := strconv.ParseFloat(brace.Elems[1].Lit(), 64)
			sum = max(first-last, last-first) + 1
		} else {
			for _, elem := range brace.Elems {
				sum += braceCount(elem)
			}
		}
		product *= sum
	}
	return product
}

// wordSegments appends the segments of a word, which may stand within double quotes.
func (in *interp) wordSegments(segments []segment, word *syntax.Word, inQuotes bool) []segment {
	if word == nil {
		return segments
	}
	for i, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok && i == 0 && !inQuotes {
			segments = in.tilde(segments, lit.Value, len(word.Parts) == 1)
		} else {
			segments = in.partSegments(segments, part, inQuotes)
		}
	}
	return segments
}

// tilde appends a word's first literal, which may start with a home folder, also after NAME=.
func (in *interp) tilde(segments []segment, text string, alone bool) []segment {
	if name, rest, ok := strings.Cut(text, "=~"); ok && syntax.ValidName(name) {
		segments, text = append(segments, segment{value{text: name + "="}, quoted}), "~"+rest
	}
	prefix, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(text, "~") || !slash && !alone || strings.Contains(prefix, `\`) {
		return bareSegments(segments, text)
	}
	var home value
	switch user := prefix[1:]; {
	case user == "" || in.machine == "" && strings.HasSuffix(in.scene.Home(), "/"+user):
		home = in.lookup("HOME")
	case user == "+":
		home = in.lookup("PWD")
	case user == "-":
		home = in.lookup("OLDPWD")
	case user == "root":
		home.text = "/root"
	default:
		home = in.unknown(in.spell(prefix), nil)
	}
	return bareSegments(append(segments, segment{home, quoted}), text[len(prefix):])
}

// bareSegments appends unquoted text, in which a backslash quotes the next character.
func bareSegments(segments []segment, text string) []segment {
	for text != "" {
		plain, rest, escaped := strings.Cut(text, `\`)
		if escaped && rest == "" {
			plain = text
		}
		if plain != "" {
			segments = append(segments, segment{value{text: plain}, bare})
		}
		if rest == "" {
			break
		}
		segments, text = append(segments, segment{value{text: rest[:1]}, quoted}), rest[1:]
	}
	return segments
}

// unescape drops the backslash before each of the special characters.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}

func expansionKind(inQuotes bool) segmentKind {
	if inQuotes {
		return quoted
	}
	return unquoted
}

func (in *interp) partSegments(segments []segment, part syntax.WordPart, inQuotes bool) []segment {
	switch p := part.(type) {
	case *syntax.Lit:
		if inQuotes {
			return append(segments, segment{value{text: unescape(p.Value, "$`\"\\")}, quoted})
		}
		return bareSegments(segments, p.Value)
	case *syntax.SglQuoted:
		return append(segments, segment{value{text: in.singleQuoted(p, inQuotes)}, quoted})
	case *syntax.DblQuoted:
		if len(p.Parts) == 0 {
			return append(segments, segment{kind: quoted})
		}
		for _, inner := range p.Parts {
			segments = in.partSegments(segments, inner, true)
		}
		return segments
	case *syntax.ParamExp:
		return in.parameter(segments, p, inQuotes)
	case *syntax.CmdSubst:
		return append(segments, segment{in.substitute(p), expansionKind(inQuotes)})
	case *syntax.ArithmExp:
		return append(segments, segment{in.number(p.X, in.spelling(p)), expansionKind(inQuotes)})
	case *syntax.ProcSubst:
		return append(segments, segment{in.processSubstitution(p), quoted})
	case *syntax.ExtGlob:
		return append(segments, segment{value{text: p.Op.String() + p.Pattern.Value + ")"}, bare})
	}
	return append(segments, segment{in.unknown(spelledUnknown, nil), quoted})
}

func (in *interp) singleQuoted(p *syntax.SglQuoted, inQuotes bool) string {
	switch {
	case p.Dollar:
		return in.unescaped(p.Value, func(text string) string {
			decoded, _ := expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Dollar: true, Value: text}}})
			return decoded
		})
	case inQuotes:
		return "'" + p.Value + "'"
	}
	return p.Value
}

// unescaped applies a decoder of backslash escapes around the holes in text, so that it cannot forge one.
func (in *interp) unescaped(text string, decode func(string) string) string {
	var out strings.Builder
	done := 0
	for at := range in.holesIn(text) {
		out.WriteString(in.adopt(decode(text[done:at])) + text[at:at+holeBytes])
		done = at + holeBytes
	}
	return out.String() + in.adopt(decode(text[done:]))
}

// substitute returns the output of a command substitution.
func (in *interp) substitute(c *syntax.CmdSubst) value {
	return in.each(in.force(in.capture(c.Stmts), fullSearch), func(v value) value {
		v.text = strings.TrimRight(strings.ReplaceAll(v.text, itemEnd, ""), "\n")
		if h := in.soleHole(v.text); h != nil && h.spelled == spelledUnknown {
			h.spelled = in.spelling(c)
		}
		return v
	})
}

// word expands a word that is neither split nor matched against files.
func (in *interp) word(word *syntax.Word) value { return in.flatten(in.wordSegments(nil, word, false)) }

func (in *interp) flatten(segments []segment) value {
	values := make([]value, len(segments))
	for i, s := range segments {
		values[i] = s.value
		if s.kind == quotedList || s.kind == unquoted {
			values[i] = in.joinItems(s.value, " ")
		}
	}
	return concat(values...)
}

// joinItems turns a list into one text.
func (in *interp) joinItems(list value, separator string) value {
	return in.each(list, func(v value) value {
		return v.with(strings.ReplaceAll(strings.TrimSuffix(v.text, itemEnd), itemEnd, separator))
	})
}

// pattern expands a word to a shell pattern.
func (in *interp) pattern(word *syntax.Word) string {
	return patternOf(in.wordSegments(nil, word, false))
}

func patternOf(segments []segment) string {
	var out strings.Builder
	for _, s := range segments {
		if s.kind == bare || s.kind == unquoted {
			out.WriteString(s.text)
		} else {
			out.WriteString(quotePattern(s.text))
		}
	}
	return out.String()
}
