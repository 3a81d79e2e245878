package goose_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/goose"
	"guard/ingest/transcript/transcripttest"
)

const captures = "../../testdata/captures/goose/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryCapturedEventDecodes(t *testing.T) {
	tools := map[string]string{}
	for _, path := range must(filepath.Glob(captures + "*.jsonl")) {
		for line := range bytes.Lines(must(os.ReadFile(path))) {
			if !gjson.GetBytes(line, "event").Exists() {
				continue
			}
			event, err := goose.Host{}.Decode(line)
			if err != nil || event.Session == "" || event.CanAsk || event.Fresh != (event.Name == "SessionStart") {
				t.Errorf("%s: %+v, %v", line, event, err)
			}
			tools[event.Call.Tool] = event.Call.Server
		}
	}
	if server, ok := tools["shell"]; !ok || server != "" || tools["mcp__notes__lookup"] != "notes" {
		t.Errorf("got %v", tools)
	}
}

func TestOnlyACallIsEverBlocked(t *testing.T) {
	for _, c := range []struct {
		raw     string
		verdict ingest.Verdict
		exit    int
	}{
		{`{"event":"PreToolUse","tool_name":"shell","tool_input":null}`, ingest.Allow, 0},
		{`{"event":"PreToolUse","tool_name":"shell","tool_input":{}}`, ingest.Deny, 2},
		{`{"event":"PreToolUse","tool_na`, ingest.Deny, 2},
		{`{"event":"PreToo`, ingest.Deny, 2},
		{``, ingest.Deny, 2},
		{`{"event":"Stop","last_assis`, ingest.Deny, 0},
	} {
		event, _ := goose.Host{}.Decode([]byte(c.raw))
		reply := goose.Host{}.Encode(event, ingest.Answer{Verdict: c.verdict, Message: "why"})
		if reply.Exit != c.exit || len(reply.Stdout) > 0 || !bytes.HasPrefix(reply.Stderr, []byte("why")) {
			t.Errorf("%s: got %+v", c.raw, reply)
		}
	}
}

// newDatabase holds the captured rows, and stays open as goose's does.
func newDatabase(tb testing.TB) (home string, exec func(sql string)) {
	home = filepath.Join(tb.TempDir(), "a home?")
	if err := os.MkdirAll(filepath.Dir(goose.Database(home)), 0o700); err != nil {
		tb.Fatal(err)
	}
	db := must(sqlite3.Open(goose.Database(home)))
	tb.Cleanup(func() { _ = db.Close() })
	exec = func(sql string) {
		if err := db.Exec(sql); err != nil {
			tb.Fatal(err)
		}
	}
	exec(`PRAGMA journal_mode = WAL;
		CREATE TABLE sessions (id TEXT PRIMARY KEY, session_type, parent_session_id, working_dir, created_at);
		CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role, content_json, metadata_json);
		CREATE INDEX idx_messages_session ON messages(session_id)`)
	for line := range bytes.Lines(must(os.ReadFile(captures + "database-rows.jsonl"))) {
		row := gjson.ParseBytes(line)
		columns := "session_id,role,content_json"
		if row.Get("table").Str == "sessions" {
			columns = "id,session_type,working_dir,created_at"
		}
		var values []string
		for column := range strings.SplitSeq(columns, ",") {
			values = append(values, sqlite3.Quote(row.Get(column).Str))
		}
		exec("INSERT INTO " + row.Get("table").Str + " (" + columns + ") VALUES (" + strings.Join(values, ",") + ")")
	}
	return home, exec
}

func history(home, cursor string) ingest.History {
	return goose.Host{}.History(ingest.Event{Kind: ingest.KindCall, Session: "20270102_1"}, home, cursor)
}

func TestHistory(t *testing.T) {
	home, exec := newDatabase(t)
	first := history(home, "")
	transcripttest.Expect(t, first,
		"user: Carry on with the work.",
		"call shell map[command:sleep 0.5; echo first]", `ok: "first"`,
		"call shell map[command:echo second]", `ok: "second"`,
		"call shell map[command:echo third]", `ok: "third"`,
	)
	transcripttest.Expect(t, history(home, first.Cursor))

	exec(`INSERT INTO sessions VALUES ('helper', 'sub_agent', '20270102_1', '/p', '2027-01-03'),
			('orphan', 'sub_agent', '20270102_1', '/p', '2027-01-01'), ('other', 'user', NULL, '/p', '2027-01-03');
		INSERT INTO messages (session_id, role, content_json, metadata_json) VALUES
			('other', 'user', '[{"type":"text","text":"elsewhere"}]', NULL),
			('orphan', 'user', '[{"type":"toolResponse","id":"t0"}]', NULL),
			('20270102_1', 'user', '[{"type":"text","text":"<turn-context>"}]', '{"userVisible":false}'),
			('20270102_1', 'user', '[{"type":', NULL),
			('helper', 'assistant', '[{"type":"toolRequest","id":"t4","toolCall":{"value":{"name":"notes__list"}}}]', NULL),
			('helper', 'user', '[{"type":"toolResponse","id":"t4","toolResult":{"value":{"content":[{"type":"text","text":"no"}],"isError":true}}}]', NULL),
			('20270102_1', 'assistant', '[{"type":"toolRequest","id":"t5","toolCall":{"value":{"name":"shell","arguments":{}}}}]', NULL)`)
	second := history(home, first.Cursor)
	transcripttest.Expect(t, second, "[helper] call mcp__notes__list map[]", `[helper] failed: "no"`, "warning")

	exec(`INSERT INTO messages (session_id, role, content_json) VALUES ('20270102_1', 'user',
		'[{"type":"toolResponse","id":"t5","toolResult":{"error":"denied by policy hook ` + "`g`" + `"}}]')`)
	transcripttest.Expect(t, history(home, second.Cursor), "call shell map[]", "refused: \"denied by policy hook `g`\"")
}

func TestHistoryWithoutAUsableDatabase(t *testing.T) {
	transcripttest.Expect(t, history(t.TempDir(), ""))
	transcripttest.Expect(t, goose.Host{}.History(ingest.Event{Transcript: captures + "tools.jsonl"}, "", ""), "warning")
}

func BenchmarkHistoryWithNothingNew(b *testing.B) {
	home, exec := newDatabase(b)
	exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n LIMIT 2000) INSERT INTO sessions (id) SELECT i FROM n`)
	cursor := history(home, "").Cursor
	for b.Loop() {
		history(home, cursor)
	}
}
