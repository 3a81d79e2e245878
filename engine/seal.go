package engine

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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

// withoutSecrets encodes the record of a call that has nothing to mask, as most have.
var withoutSecrets = sync.OnceValue(func() json.Options { return storedForm(&mask{}) })

// seal masks and clips the record, and makes it the node's data. Afterwards its
// command, its findings and its call are fit to show. Its effects are so only in the data.
func (s *step) seal(r *record) (err error) {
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
	form := withoutSecrets()
	if !s.mask.empty() {
		form = storedForm(&s.mask)
	}
	s.node.Data, err = json.Marshal(r, form)
	return err
}

// storedForm leaves out what is empty, and masks and clips in the same pass.
func storedForm(m *mask) json.Options {
	each := json.MarshalToFunc(func(out *jsontext.Encoder, value string) error {
		stored := text.Clip(m.apply(value), maxStoredString)
		if stored != value {
			stored = m.storedAt(out, value, stored)
		}
		return out.WriteToken(jsontext.String(stored))
	})
	lists := json.MarshalToFunc(func(out *jsontext.Encoder, list []any) error {
		if len(list) <= maxStoredList {
			return errors.ErrUnsupported // The encoder then does it.
		}
		return json.MarshalEncode(out, list[:maxStoredList])
	})
	return json.JoinOptions(json.WithMarshalers(json.JoinMarshalers(each, lists)),
		json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// storedAt returns how a string is stored at the encoder's place, given what masking and clipping would make of it.
func (m *mask) storedAt(out *jsontext.Encoder, value, masked string) string {
	place := slices.Collect(out.StackPointer().Tokens())
	if len(place) == 0 || place[0] != "input" && place[0] != "changes" {
		return value // The rest of the record is sealed already.
	}
	if kind, written := out.StackIndex(out.StackDepth()); kind == '{' && written%2 == 0 || isVocabulary(place) {
		return text.Clip(m.strong.apply(value), maxStoredString)
	}
	return masked
}

// isVocabulary reports whether a place holds words that labels must still recognise, although a weak password may be one of them.
func isVocabulary(place []string) bool {
	if slices.Contains(place[1:], "input") || slices.Contains(place, "flags") {
		return false // The agent names these fields.
	}
	field := place[len(place)-1]
	if strings.Trim(field, "0123456789") == "" {
		field = place[len(place)-2]
	}
	return slices.Contains([]string{"node", "kind", "kinds", "labels", "does", "how", "place", "channel", "agent", "now", "tool", "program", "command", "host"}, field)
}
