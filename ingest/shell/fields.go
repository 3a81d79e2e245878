package shell

import "strings"

const defaultSeparators = " \t\n"

// separators returns IFS.
func (in *interp) separators() string {
	if ifs := in.scope.get("IFS"); ifs.presence == assigned && !hasHoles(ifs.text) {
		return ifs.text
	}
	return defaultSeparators
}

// splitter turns segments into fields.
type splitter struct {
	in     *interp
	fields []value
	// open holds the segments of the field that has begun.
	open []segment
	// afterBlank says that a blank ended the last field, so that a separator right after it ends no other.
	afterBlank bool
}

// fields splits expanded words and matches them against files, with their choices settled by p.
func (in *interp) fields(segments []segment, p pick) []value {
	s := splitter{in: in, fields: make([]value, 0, len(segments))}
	for _, seg := range segments {
		seg.text = in.settle(seg.text, p)
		if !in.spend(len(seg.text)) {
			return nil
		}
		switch seg.kind {
		case wholeWord:
			s.fields = append(s.fields, seg.value)
		case wordEnd:
			s.end()
		case quotedList:
			for i, item := range itemsOf(seg.text) {
				if i > 0 {
					s.end()
				}
				s.add(segment{seg.with(item), quoted})
			}
		case unquoted:
			// The items of a list are joined by the first separator, and then split like any text.
			separators := in.separators() + itemEnd
			s.split(in.joinItems(seg.value, separators[:1]), separators)
		default:
			s.add(seg)
		}
	}
	return s.fields
}

func (s *splitter) add(seg segment) { s.open, s.afterBlank = append(s.open, seg), false }

func (s *splitter) split(v value, separators string) {
	for text := v.text; text != "" && !s.in.stopped; {
		at := strings.IndexAny(text, separators)
		if at < 0 {
			s.add(segment{v.with(text), bare})
			return
		}
		if at > 0 {
			s.add(segment{v.with(text[:at]), bare})
		}
		blank := strings.IndexByte(defaultSeparators+itemEnd, text[at]) >= 0
		if !blank && len(s.open) == 0 && !s.afterBlank {
			s.add(segment{kind: quoted})
		}
		afterBlank := blank && (len(s.open) > 0 || s.afterBlank)
		s.end()
		s.afterBlank, text = afterBlank, text[at+1:]
	}
}

// end finishes the open field, if there is one.
func (s *splitter) end() {
	s.afterBlank = false
	if len(s.open) == 0 || !s.in.spend(entryBytes) {
		return
	}
	field, wild := s.open[0].value, false
	for _, seg := range s.open {
		wild = wild || seg.kind == bare && strings.ContainsAny(seg.text, "*?[(")
	}
	if len(s.open) > 1 {
		field = s.in.flatten(s.open)
	}
	if wild && !s.in.option("noglob") {
		s.fields = s.in.glob(s.fields, field, patternOf(s.open))
	} else {
		s.fields = append(s.fields, field)
	}
	s.open = s.open[:0]
}
