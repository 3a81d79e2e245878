package fleet

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial follows docs/tutorial.md. A block after a line that ends in `PATH`: is that file,
// an sh block is run, and each line of a text block must be in what the last one printed, with … for any text.
func TestTutorial(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	registry, _ := startRegistry(t, "")
	h := newHome(t, "")
	h.write(".claude/projects/shop/past.jsonl", `{"type":"assistant","cwd":"/","message":{"content":[`+
		`{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"kubectl --context prod-eu scale deploy/web --replicas 0"}}]}}`+"\n")
	blocks := regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```").
		FindAllStringSubmatch(strings.ReplaceAll(string(page), "registry.example.com", registry), -1)
	var printed string
	var failed error
	for i, block := range blocks {
		switch path, language, body := block[1], block[2], block[3]; language {
		case "sh":
			// A command may fail where the page goes on to show that.
			if printed, failed = h.try(body); failed != nil && (i+1 == len(blocks) || !strings.Contains(blocks[i+1][3], "guard: ")) {
				t.Fatalf("%s: %v\n%s", body, failed, printed)
			}
		case "text":
			for line := range strings.Lines(body) {
				if !regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "…", ".*")).MatchString(printed) {
					t.Errorf("%q is not in\n%s", line, printed)
				}
			}
		default:
			h.write(strings.TrimPrefix(path, "~/"), body)
		}
	}
	if !strings.Contains(printed, "production_cluster") {
		t.Error("the tutorial does not end with its rule in force")
	}
}
