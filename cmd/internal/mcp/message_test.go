package mcp

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"testing"

	"guard/ingest"
)

var oddLines = map[string]struct {
	line string
	code int
	id   string
}{
	"not JSON":                {`not json`, codeParse, "null"},
	"cut off":                 {`{"id":7,"method":"tools/call",`, codeParse, "7"},
	"two on a line":           {`{"id":7,"method":"ping"}{"id":8,"method":"ping"}`, codeParse, "7"},
	"two joined by CR":        {"{\"id\":7,\"method\":\"ping\"}\r{\"id\":8,\"method\":\"ping\"}", codeParse, "7"},
	"one within CRs":          {"{\"id\":7,\"method\":\"ping\",\"x\":\r" + toolCall(8, "add") + "\r}", codeParse, "7"},
	"half a character":        {`{"id":7,"method":"ping","params":{"a":"\ud800\u003b"}}`, codeParse, "7"},
	"not UTF-8":               {"{\"id\":7,\"method\":\"ping\",\"params\":{\"a\":\"\xff\"}}", codeParse, "7"},
	"a batch":                 {`[` + toolCall(7, "add") + `]`, codeInvalid, "null"},
	"a number":                {`7`, codeInvalid, "null"},
	"a repeated method":       {`{"id":7,"method":"ping","m\u0065thod":"tools/call"}`, codeInvalid, "7"},
	"a repeated argument":     {`{"id":7,"method":"tools/call","params":{"name":"add","arguments":{"a":[{"b":1,"b":2}]}}}`, codeInvalid, "7"},
	"arguments in two cases":  {`{"id":7,"method":"tools/call","params":{"name":"add","arguments":{"note":1,"x":{},"Note":2}}}`, codeInvalid, "7"},
	"a long s":                {`{"id":7,"method":"ping","params":{"task":1,"taſK":2}}`, codeInvalid, "7"},
	"a method in upper case":  {`{"id":7,"Method":"tools/call","params":{"name":"add"}}`, codeInvalid, "7"},
	"arguments in upper case": {`{"id":7,"method":"tools/call","params":{"name":"add","Arguments":{"a":1}}}`, codeInvalid, "7"},
	"a method in a list":      {`{"id":7,"method":["tools/call"]}`, codeInvalid, "7"},
	"a fraction as id":        {`{"id":7.5,"method":"tools/call","params":{"name":"add"}}`, codeInvalid, "null"},
	"no name":                 {`{"id":7,"method":"tools/call","params":["add"]}`, codeInvalid, "7"},
	"arguments as text":       {`{"id":7,"method":"tools/call","params":{"name":"add","arguments":"{}"}}`, codeInvalid, "7"},
	"too deep":                {`{"id":7,"method":"ping","params":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`, codeInvalid, "7"},
}

func TestOddLinesAreAnsweredAndDropped(t *testing.T) {
	for name, test := range oddLines {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, t.TempDir())
			b.replied(b.client(test.line), "error.code", strconv.Itoa(test.code), "id", test.id)
			b.forwarded(b.client(toolCall(9, "add")), toolCall(9, "add"))
		})
	}
}

func TestEverythingElsePassesUnchanged(t *testing.T) {
	b := newBench(t, t.TempDir())
	for _, line := range []string{
		`{ "jsonrpc" : "2.0", "id":0, "method":"new/method", "params":{"n":1e400,"list":[{"a":1},{"A":1}]}, "Extra":"\u00e9" }`,
		`{"jsonrpc":"2.0","id":"0","method":"ping"}`,
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":12}}`,
		`{"jsonrpc":"2.0","id":3,"result":{"action":"accept"}}`,
	} {
		b.forwarded(b.client("\r\n\n"+line+"\r"), line)
	}
	const data = `{"id":0,"result":{"env":{"http_proxy":"a","HTTP_PROXY":"\ud83d"}}}`
	b.replied(b.server(data), "@this", data)
	b.replied(b.client(`{"id":"0","method":"ping"}`), "error.code", strconv.Itoa(codeInvalid))
}

func TestAPeerIsNotLeftWaitingForARejectedReply(t *testing.T) {
	b := newBench(t, t.TempDir())
	if got := b.server("listening on stdio \x1b[0m"); len(got.client) > 0 || !strings.Contains(b.log.String(), `listening on stdio \x1b[0m`) {
		t.Errorf("got %q, and logged %q", got, b.log.String())
	}
	b.client(toolCall(1, "add"))
	b.replied(b.server(`{"id":1,"result":{"content":[],"content":[1]}}`), "id", "1", "error.code", strconv.Itoa(codeInternal))
	if got := b.client(`{"id":1,"result":{"a":1,"A":2}}`); len(got.server) != 1 || !strings.Contains(got.server[0], `"error"`) {
		t.Errorf("got %q", got)
	}
}

func TestLongLines(t *testing.T) {
	b := newBench(t, t.TempDir())
	long := func(size int) string { return strings.Replace(toolCall(1, "add"), "<a>", strings.Repeat("x", size), 1) }
	b.replied(b.client(long(maxLineBytes)), "id", "1", "error.code", strconv.Itoa(codeInvalid))
	b.forwarded(b.client(long(10<<20)), long(10<<20))
	result := `{"id":1,"result":{"content":"` + strings.Repeat("y", 10<<20) + `"}}`
	if got := b.server(result); got.client[0] != result || len(b.last().Result.Text) != 10<<20 {
		t.Error("the result was changed, or not recorded whole")
	}
}

// FuzzClientLine reads what is forwarded as a server would that ignores case and takes the last of two keys.
func FuzzClientLine(f *testing.F) {
	f.Add(toolCall(1, "denied"))
	f.Add(toolCall(1, "asked", statelessMeta, `,"requestState":"guard-1"`))
	for _, test := range oddLines {
		f.Add(test.line)
	}
	home := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		got := newBench(t, home).client(line)
		for _, reply := range got.client {
			if !json.Valid([]byte(reply)) {
				t.Errorf("replied %q", reply)
			}
		}
		for _, forwarded := range got.server {
			var lenient struct {
				Method string
				Params struct{ Name string }
			}
			_ = json.Unmarshal([]byte(forwarded), &lenient)
			if !json.Valid([]byte(forwarded)) || lenient.Method == methodCall && lenient.Params.Name == "denied" {
				t.Errorf("forwarded %q", forwarded)
			}
		}
	})
}

type allowAll struct{}

func (allowAll) Answer([]byte, func()) ingest.Answer { return ingest.Answer{Verdict: ingest.Allow} }

// BenchmarkRelay is the proxy's own work for a call and its result.
func BenchmarkRelay(b *testing.B) {
	for name, size := range map[string]int{"small": 20, "10MB": 10e6} {
		b.Run(name, func(b *testing.B) {
			p := newProxy(Options{Name: "notes", Home: b.TempDir(), Judge: allowAll{}, Out: io.Discard}, func(string) {})
			call, result := toolCall(1, "add"), `{"id":1,"result":{"content":[{"type":"text","text":"`+strings.Repeat("y", size)+`"}]}}`
			b.ReportAllocs()
			for b.Loop() {
				request, _ := parse(call, true)
				p.fromClient(request)
				response, _ := parse(result, false)
				p.fromServer(response)
			}
		})
	}
}
