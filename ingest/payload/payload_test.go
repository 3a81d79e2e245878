package payload_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
)

func TestParseNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ raw, want string }{
		{"", "empty"},
		{"\uFEFF \r\n", "empty"},
		{`{"a":"b`, "cut off"},
		{`{"a":1} {"a":2}`, "after top-level value"},
		{"hello", "not JSON"},
		{`[{"a":1}]`, "not a JSON object"},
		{"null", "not a JSON object"},
		{`{"a":` + strings.Repeat("[", 20<<20), "max depth"},
		{strings.Repeat(" ", ingest.MaxEventBytes+1), "64 MiB"},
	} {
		if _, err := payload.Parse([]byte(c.raw)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Parse(%.20q) = %v, want %q", c.raw, err, c.want)
		}
	}
}

func TestCallRefusesDeepNesting(t *testing.T) {
	for depth, refused := range map[int]bool{ingest.MaxNesting: false, ingest.MaxNesting + 1: true} {
		object := payload.Peek([]byte(`{"tool":"x","input":` + strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat("}", depth+1)))
		if _, err := object.Call("id", "tool", "input"); (err != nil) != refused {
			t.Errorf("depth %d: %v", depth, err)
		}
	}
}

func TestText(t *testing.T) {
	for output, want := range map[string]string{
		`"a\nb"`: "a\nb",
		`null`:   "",
		`[{"type":"text","text":"a"},{"type":"image","source":{"data":"QUJD"}},{"type":"text","text":"b"}]`: "a\nb",
		`{"type":"image","caption":"words"}`:    "words",
		`{"results":[{"title":"a"},"b"],"n":2}`: "a\nb",
	} {
		if got := payload.Text(gjson.Parse(output)); got != want {
			t.Errorf("Text(%s) = %q, want %q", output, got, want)
		}
	}
}

// The input that Guard judges has to be the input that the agent means.
func FuzzCallAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{`{}`, `{"command":"a\u0000\n\"\ud83d\ude00"}`, `{"a":[1,true,null,{"b":[]}],"a":"last"}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var want map[string]any
		if json.Unmarshal([]byte(input), &want) != nil || want == nil {
			t.Skip()
		}
		// Agents write no half of a surrogate pair before another escape, on which parsers differ.
		if canonical, _ := json.Marshal(want); strings.ContainsRune(string(canonical), utf8.RuneError) {
			t.Skip()
		}
		object, err := payload.Parse([]byte(`{"tool":"x","input":` + input + "}"))
		if err != nil {
			t.Fatal(err)
		}
		if call, err := object.Call("id", "tool", "input"); err == nil && !cmp.Equal(want, call.Input) {
			t.Error(cmp.Diff(want, call.Input))
		}
	})
}
