package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func isFallback(op syntax.ParExpOperator) bool {
	return op >= syntax.AlternateUnset && op <= syntax.AssignUnsetOrNull
}

// filled says whether text is not empty.
func (in *interp) filled(text string) (result status) {
	for _, text := range in.alternatives(strings.TrimSuffix(text, itemEnd)) {
		certain := in.fill(text, func(h *hole, self string) string {
			if h.kind == simple || h.kind == verbatim {
				return self
			}
			return ""
		})
		if certain == "" && text != "" {
			return either
		}
		result |= statusOf(text != "")
	}
	return result
}

// fallback is ${name:-word} and its kin. Where the word certainly stands in, it is appended and replaced is true.
func (in *interp) fallback(segments []segment, p *syntax.ParamExp, v variable, inQuotes bool) (_ []segment, _ variable, replaced bool) {
	op := p.Exp.Op
	if p.Param != nil && p.Param.Value == "TMPDIR" && v.presence == inherited {
		v = scalar(value{text: tempDir})
	}
	set := in.filled(v.text)
	if !strings.HasPrefix(op.String(), ":") && v.presence == assigned && set == fails {
		set = succeeds
	}
	alternate := op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull
	needed := set.negated()
	if alternate {
		needed, v = set, scalar(value{})
	}
	if needed == fails {
		return segments, v, false
	}
	start := len(segments)
	segments = in.wordSegments(segments, p.Exp.Word, inQuotes)
	word := in.flatten(segments[start:])
	switch {
	case op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull:
		return segments[:start], scalar(in.nonEmpty(v.value, in.unknown(in.spelling(p), nil))), false
	case needed == either && alternate:
		v = scalar(in.choose(value{}, word))
	case needed == either:
		v = scalar(in.choose(in.nonEmpty(in.first(v).value, word), word))
	default:
		v = scalar(word)
	}
	if (op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull) && p.Param != nil {
		in.assign(p.Param.Value, v.value)
	} else if needed == succeeds && len(segments) > start {
		for i := start; i < len(segments); i++ {
			if segments[i].kind == bare {
				segments[i].kind = unquoted
			}
		}
		return segments, v, true
	}
	return segments[:start], v, false
}

// nonEmpty returns v with instead in place of an empty alternative.
func (in *interp) nonEmpty(v, instead value) value {
	return in.each(v, func(v value) value {
		if v.text == "" {
			return instead
		}
		return v
	})
}
