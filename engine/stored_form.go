package engine

import (
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"guard/ingest/text"
	"guard/rego/layout"
)

// wording says whose words the strings at a place in a record are, and so how they are masked.
type wording uint8

const (
	// sealedWords have been masked already.
	sealedWords wording = iota
	// freeWords come from the call.
	freeWords
	// ownWords are those that labels must still recognise, although a weak password may be one of them.
	ownWords
	// agentWords stand under names that the agent chooses, which therefore say nothing about them.
	agentWords
)

// under returns the wording of a struct's field.
func (w wording) under(field string) wording {
	if w == sealedWords {
		if field == "input" || field == "changes" {
			return freeWords
		}
		return sealedWords
	}
	switch field {
	case "input", "flags":
		return agentWords
	case "node", "kind", "kinds", "labels", "kept", "does", "how", "place", "channel", "agent", "now", "tool", "program", "command", "host":
		return ownWords
	}
	return freeWords
}

// storedForm writes a record as JSON. In the same pass it leaves out what is empty, and masks and clips.
// A general encoder takes several times as long, since it has to be called back for each string.
type storedForm struct {
	mask *mask
	out  []byte
	err  error
}

func (f *storedForm) value(value reflect.Value, words wording) {
	switch value = layout.Indirect(value); value.Kind() {
	case reflect.String:
		f.text(value.String(), words)
	case reflect.Bool:
		f.out = strconv.AppendBool(f.out, value.Bool())
	case reflect.Int:
		f.out = strconv.AppendInt(f.out, value.Int(), 10)
	case reflect.Slice:
		f.list(value, words)
	case reflect.Map:
		f.entries(value, words)
	case reflect.Struct:
		f.fields(value, words)
	case reflect.Invalid:
		f.out = append(f.out, "null"...)
	default:
		f.other(value)
	}
}

func (f *storedForm) fields(value reflect.Value, words wording) {
	f.out = append(f.out, '{')
	for _, field := range layout.Of(value.Type()) {
		if member, _ := field.In(value); !member.IsZero() {
			f.out = append(append(append(f.out, '"'), field.Name...), '"', ':')
			f.value(member, words.under(field.Name))
			f.out = append(f.out, ',')
		}
	}
	f.close('}')
}

func (f *storedForm) entries(value reflect.Value, words wording) {
	keys := ownWords
	if words == sealedWords {
		keys = sealedWords
	}
	f.out = append(f.out, '{')
	for entries := value.MapRange(); entries.Next(); {
		f.text(entries.Key().String(), keys)
		f.out = append(f.out, ':')
		f.value(entries.Value(), words)
		f.out = append(f.out, ',')
	}
	f.close('}')
}

func (f *storedForm) list(value reflect.Value, words wording) {
	length := value.Len()
	if words == agentWords {
		length = min(length, maxStoredList)
	}
	f.out = append(f.out, '[')
	for i := range length {
		f.value(value.Index(i), words)
		f.out = append(f.out, ',')
	}
	f.close(']')
}

// close takes the place of the last member's comma.
func (f *storedForm) close(bracket byte) {
	if last := len(f.out) - 1; f.out[last] == ',' {
		f.out = f.out[:last]
	}
	f.out = append(f.out, bracket)
}

func (f *storedForm) text(plain string, words wording) {
	switch words {
	case freeWords, agentWords:
		plain = text.Clip(f.mask.apply(plain), maxStoredString)
	case ownWords:
		plain = text.Clip(f.mask.strong.apply(plain), maxStoredString)
	case sealedWords:
	}
	f.out, _ = jsontext.AppendQuote(f.out, plain) // It only reports the bytes that it has replaced for not being UTF-8.
}

// other leaves numbers and ids to the library.
func (f *storedForm) other(value reflect.Value) {
	encoded, err := json.Marshal(value.Interface())
	if f.out = append(f.out, encoded...); err != nil {
		f.err = err
	}
}
