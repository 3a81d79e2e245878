package claude_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"guard/ingest"
	"guard/ingest/claude"
	"guard/ingest/transcript/transcripttest"
)

const captured = captures + "/interactive-session.transcript.jsonl"

func history(path, subagent, cursor string) ingest.History {
	return claude.Host{}.History(ingest.Event{Kind: ingest.KindCall, Session: "s", Subagent: subagent, Transcript: path}, "", cursor)
}

func callRow(message, id, command string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"id":%q,"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%q}}]}}`+"\n", message, id, command)
}

func resultRow(id, more string) string {
	return fmt.Sprintf(`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":"out"}]}%s}`+"\n", id, more)
}

func TestHistoryOfARealSession(t *testing.T) {
	got := history(captured, "", "")
	transcripttest.Expect(t, got,
		`user: task:demo`,
		`call Read map[file_path:/home/dev/shop/.env]`, `ok unattended: "1\tAPI_TOKEN=FAKE-not-real\n2\t"`,
		`call Bash map[command:touch m_deny]`, `refused: "PreToolUse:Bash hook error: [Guard] reason for deny"`,
		`call Bash map[command:touch m_ask]`, `ok: "(Bash completed with no output)"`,
		`user: task:no`,
		`call Bash map[command:touch m_ask_again]`, `refused: "The user doesn't want to proceed with this to [removed]"`,
		`call Bash map[command:cat .env]`, `ok: "API_TOKEN=FAKE-not-real"`,
		`user: explain @README.md please`,
		`call Read map[file_path:/home/dev/shop/README.md]`, `ok: "# Shop\n"`,
	)
	transcripttest.Expect(t, history(captured, "", got.Cursor))

	for _, raw := range payloads("interactive-session.jsonl") {
		live := decode(string(raw))
		if live.Kind == ingest.KindPrompt && !slices.ContainsFunc(got.Events, func(e ingest.Event) bool { return e.Prompt.ID == live.Prompt.ID }) {
			t.Errorf("the prompt %q would count twice", live.Prompt.Text)
		}
	}
}

func TestHistoryIsTheSameHoweverTheFileGrows(t *testing.T) {
	content, path := must(os.ReadFile(captured)), filepath.Join(t.TempDir(), "s.jsonl")
	want := transcripttest.Describe(history(captured, "", ""))
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(0, len(content)), 1, 12).Draw(t, "sizes")
		slices.Sort(sizes)
		var got []string
		var cursor string
		for _, size := range append(sizes, len(content)) {
			if err := os.WriteFile(path, content[:size], 0o600); err != nil {
				t.Fatal(err)
			}
			part := history(path, "", cursor)
			got, cursor = append(got, transcripttest.Describe(part)...), part.Cursor
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestHistory(t *testing.T) {
	ran := func(command string) []string { return []string{"call Bash map[command:" + command + "]", `ok: "out"`} }
	helper := callRow("m9", "t9", "pwd") + resultRow("t9", "")
	byHelper := []string{"[a1] call Bash map[command:pwd]", `[a1] ok: "out"`}
	for name, c := range map[string]struct {
		rows, subagent string
		want           []string
	}{
		"a call that waits for its verdict is not history": {
			rows: callRow("m1", "t1", "ls") + callRow("m1", "t2", "rm x") + resultRow("t1", ""), want: ran("ls"),
		},
		"a call that the model has moved on from is": {
			rows: callRow("m1", "t1", "ls") + callRow("m2", "t2", "rm x"), want: ran("ls")[:1],
		},
		"a broken row is skipped with a warning": {
			rows: `{"type":"user","mess` + "\r\n\r\n" + callRow("m1", "t1", "ls") + resultRow("t1", ""), want: append(ran("ls"), "warning"),
		},
		"a subagent's work comes before its report": {
			rows: callRow("m1", "t1", "ls") + resultRow("t1", `,"toolUseResult":{"agentId":"a1"}`), want: slices.Concat(byHelper, ran("ls")),
		},
		"also in the background": {
			rows: `{"type":"attachment","attachment":{"type":"queued_command","prompt":"<task-notification><task-id>a1</task-id>"}}`,
			want: slices.Concat(byHelper, []string{"tool: <task-notification><task-id>a1</task-id>"}),
		},
		"a subagent at work is read too": {subagent: "a1", want: byHelper},
		"a branch names its parent": {
			rows: `{"type":"user","forkedFrom":{"sessionId":"p"},"message":{"content":"hi"}}`, want: []string{"start from p", "user: hi"},
		},
		"a skill's text is not the user's": {
			rows: `{"type":"user","isMeta":true,"message":{"content":[{"type":"text","text":"State: x"}]}}`, want: []string{"tool: State: x"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := writeFiles(t, map[string]string{"s.jsonl": c.rows, "s/subagents/agent-a1.jsonl": helper})
			transcripttest.Expect(t, history(filepath.Join(folder, "s.jsonl"), c.subagent, ""), c.want...)
		})
	}
}

func TestHistoryStartsOverInARewrittenFile(t *testing.T) {
	cursor := history(captured, "", "").Cursor
	folder := writeFiles(t, map[string]string{"s.jsonl": `{"type":"user","message":{"content":"hi"}}`})
	transcripttest.Expect(t, history(filepath.Join(folder, "s.jsonl"), "", cursor), "user: hi")
}

func TestReplayIncludesTheLastCall(t *testing.T) {
	path := filepath.Join(writeFiles(t, map[string]string{"s.jsonl": callRow("m1", "t1", "ls")}), "s.jsonl")
	transcripttest.Expect(t, claude.Host{}.History(ingest.Event{Transcript: path}, "", ""), "call Bash map[command:ls]")
}

func BenchmarkHistory(b *testing.B) {
	for name, cursor := range map[string]string{"nothing new": history(captured, "", "").Cursor, "62 rows": ""} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				history(captured, "", cursor)
			}
		})
	}
}
