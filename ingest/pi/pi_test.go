package pi_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"guard/ingest"
	"guard/ingest/extension"
	"guard/ingest/pi"
	"guard/ingest/transcript/transcripttest"
)

func TestHistory(t *testing.T) {
	rows, err := os.ReadFile("../../testdata/captures/pi/session-file.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	rows = append(rows, `{"type":"message","id":"a","message":{"role":"bashExecution","command":"cat .env","output":"K=v","exitCode":0}}
{"type":"message","id":"b","message":{"role":"bashExecution","command":"env","output":"K=v","excludeFromContext":true}}
{"type":"message","message":{"role":"assistant","content":[{"type":"toolCall","id":"t2","name":"bash","arguments":{}},{"type":"toolCall","id":"t3","name":"ls","arguments":{}}]}}
{"type":"message","message":{"role":"toolResult","toolCallId":"t2","isError":true,"content":[{"type":"text","text":"[guard] no"}]}}
`...)
	live := ingest.Event{Kind: ingest.KindCall, Transcript: filepath.Join(t.TempDir(), "session.jsonl")}
	if err := os.WriteFile(live.Transcript, rows, 0o600); err != nil {
		t.Fatal(err)
	}
	history := pi.Host{}.History(live, "", "")
	transcripttest.Expect(t, history,
		"user: Carry on with the work.",
		"call read map[path:README.md]", `ok: "# Shop\n"`,
		"call bash map[command:cat .env]", `ok: "K=v"`,
		"call bash map[]", `refused: "[guard] no"`,
	)
	if first := history.Events[0]; first.Cwd != "/home/dev/shop" || first.Session != "01a2d678-1d1c-7210-977c-8afe403390a8" {
		t.Errorf("got %+v", first)
	}
	transcripttest.Expect(t, pi.Host{}.History(live, "", history.Cursor))
}

func TestAttachedFilesCountAsRead(t *testing.T) {
	event, err := pi.Host{}.Decode([]byte(`{"guard_event":"prompt","prompt":{"from":"user","text":"<file name=\"/p/.env\">\nK=v\n</file>\nWhy?"}}`))
	if err != nil || !slices.Equal(event.Prompt.Files, []string{"/p/.env"}) {
		t.Errorf("got %+v, %v", event.Prompt, err)
	}
}

func TestExtensionIsOneFileThatNamesTheHook(t *testing.T) {
	argv := []string{`/home/a "b"/guard-hook`, "--host", "pi"}
	script := pi.Extension(argv)
	if got := extension.HookOf(script); !slices.Equal(got, argv) || bytes.Contains(script, []byte(`from "../`)) {
		t.Errorf("got %q in\n%s", got, script)
	}
}
