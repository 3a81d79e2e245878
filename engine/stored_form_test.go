package engine

import (
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// With nothing to mask or clip, a record reads back as it does from the library's own encoding.
func TestTheStoredFormKeepsEveryField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		run := rapid.Make[ingest.Effect]().Draw(t, "effect")
		written := &record{
			Outcome: Asked, Command: text,
			Decision: rapid.Make[rego.Decision]().Draw(t, "decision"),
			Carried:  map[string]labels{"e1": {text: {Target: text, Path: rapid.Make[[]graph.ID]().Draw(t, "path")}}},
			Changes:  rapid.Make[changes]().Draw(t, "changes"),
			Input: &Input{
				Call: CallInput{Input: map[string]any{text: []any{nil, true, rapid.Float64Range(-1e30, 1e30).Draw(t, "number"), map[string]any{}, text}}},
				Effects: ingest.Effects{
					Runs:    map[string][]*ingest.Run{text: {{Effect: run, Flags: map[string]any{"f": true, "o": text}}}},
					Deletes: []*ingest.Delete{new(rapid.Make[ingest.Delete]().Draw(t, "delete"))},
					Pushes:  []*ingest.Push{new(rapid.Make[ingest.Push]().Draw(t, "push"))},
				},
				Ancestry: rapid.Make[map[string]Lineage]().Draw(t, "ancestry"),
				Facts:    rapid.Make[Facts]().Draw(t, "facts"),
			},
		}
		form := storedForm{mask: &mask{}}
		form.value(reflect.ValueOf(written), sealedWords)
		read, err := recordOf(&graph.Node{Data: form.out})
		if err != nil || form.err != nil {
			t.Fatal(err, form.err, string(form.out))
		}
		got, _ := json.Marshal(read, json.Deterministic(true))
		if want, err := json.Marshal(written, json.Deterministic(true)); err != nil || string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s\n%v", got, want, err)
		}
	})
}
