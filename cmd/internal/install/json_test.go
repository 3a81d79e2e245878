package install

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func hooksInText(t *testing.T, content []byte) []gjson.Result {
	t.Helper()
	doc, err := parseDocument(content)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return hooksIn(&doc.root)
}

func TestCommentsStayInPlace(t *testing.T) {
	edit := sharedJSON("", commentedJSON, entry{at: []string{"hooks"}, value: map[string]string{"command": "guard-hook --host x"}})
	for _, content := range []string{
		"{\n  \"a\": 1 // about a\n}\n",
		"// top\n{\n  \"hooks\": [\n    1, // one\n  ], /* end */\n}",
		"{\n  // nothing yet\n}\n",
		"{\"a\": 1 // about a\n}",
	} {
		added, err := edit.add([]byte(content))
		if err != nil || len(hooksInText(t, added)) != 1 {
			t.Fatalf("%q: got %s, %v", content, added, err)
		}
		removed, err := edit.remove(added)
		if squeeze := strings.NewReplacer(",", "", "\n", "").Replace; err != nil || len(hooksInText(t, removed)) != 0 || squeeze(string(removed)) != squeeze(content) {
			t.Errorf("%q: got %q from %q, %v", content, removed, added, err)
		}
	}
}

// Whatever the file, adding keeps all of its bytes and can be repeated, and removing leaves a valid file without Guard.
func FuzzEditingJSON(f *testing.F) {
	for _, seed := range []string{
		"{\n  \"a\": 1 // about a\n}\n",
		"// top\n{\r\n\t\"hooks\": {\"Pre\": [\n    1, // one\n  ]}, /* end */\n}",
		"{\n  // nothing yet\n}\n",
		"{\"a\": 1 // about a\n}",
		`{"hooks":{"Pre":[/* none */],"Post":[{"hooks":[]}]}}`,
	} {
		f.Add([]byte(seed))
	}
	edit := sharedJSON("", commentedJSON, entry{at: []string{"hooks", "Pre"}, value: map[string]string{"command": "guard-hook --host x"}})
	f.Fuzz(func(t *testing.T, content []byte) {
		added, err := edit.add(content)
		if err != nil || bytes.Contains(content, []byte("guard")) {
			t.Skip()
		}
		again, _ := edit.add(added)
		if len(hooksInText(t, added)) != 1 || !bytes.Equal(added, again) || !isSubsequence(string(bytes.TrimSpace(content)), string(added)) {
			t.Fatalf("added %q, then %q", added, again)
		}
		removed, err := edit.remove(added)
		if err != nil || len(hooksInText(t, removed)) != 0 {
			t.Fatalf("removed %q from %q: %v", removed, added, err)
		}
	})
}
