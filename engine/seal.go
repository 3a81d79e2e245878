package engine

import (
	"reflect"

	"guard/ingest/text"
	"guard/rego"
)

// How much a record keeps.
const (
	maxStoredCommand = 16 << 10
	maxStoredString  = 2 << 10
	maxStoredLine    = 160
	// maxStoredList bounds the lists in a tool's own input.
	maxStoredList = 1000
)

// seal masks and clips the record, and makes it the node's data. Afterwards its
// command, its findings and its call are fit to show. Its effects are so only in the data.
func (s *step) seal(r *record) error {
	input := *s.input
	input.Call.Cwd = s.mask.apply(input.Call.Cwd)
	r.Input, r.Policy = &input, s.active.Revision
	r.Command = text.Clip(s.mask.apply(s.command), maxStoredCommand)
	s.node.Text = text.Line(r.Command, maxStoredLine)
	for _, findings := range [][]rego.Finding{r.Decision.Findings, r.Decision.Lifted} {
		for i := range findings {
			for _, field := range []*string{&findings[i].Reason, &findings[i].Fix, &findings[i].Host, &findings[i].Remember} {
				*field = s.mask.apply(*field)
			}
		}
	}
	const usualSize, effectSize = 1 << 10, 240
	form := storedForm{mask: &s.mask, out: make([]byte, 0, usualSize+2*len(r.Command)+effectSize*len(s.effects))}
	form.value(reflect.ValueOf(r), sealedWords)
	s.node.Data = form.out
	return form.err
}
