package mcp

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/ingest"
	adapter "guard/ingest/mcp"
)

// judge decodes events as the engine does. It denies the tool "denied", and asks about "asked" and about changed tools.
type judge struct {
	events []ingest.Event
	// unrecorded makes it fail to record an approval.
	unrecorded bool
	// slow delays the answers to one kind of event until it is closed.
	slow map[ingest.Kind]chan struct{}
}

func (j *judge) Answer(raw []byte, sent func()) ingest.Answer {
	event, err := adapter.Host{}.Decode(raw)
	j.events = append(j.events, event)
	if sent != nil {
		sent()
	}
	if done := j.slow[event.Kind]; done != nil {
		<-done
	}
	stop := func(verdict ingest.Verdict) ingest.Answer {
		return ingest.Answer{Verdict: verdict, Decision: "d1", Message: "[guard] test: no."}
	}
	called := func(part string) bool {
		return event.Kind == ingest.KindCall && strings.Contains(fmt.Sprint(event.Call), part)
	}
	switch asked := called("asked") || called("(now "); {
	case err != nil, called("denied"), asked && !event.CanAsk, event.Kind == ingest.KindChoice && j.unrecorded:
		return stop(ingest.Deny)
	case asked:
		return stop(ingest.Ask)
	}
	return ingest.Answer{Verdict: ingest.Allow}
}

// bench is a proxy whose two peers are the test.
type bench struct {
	testing.TB
	*judge
	proxy    *proxy
	out, log bytes.Buffer
	sent     []string
}

func newBench(tb testing.TB, home string) *bench {
	tb.Helper()
	b := &bench{TB: tb, judge: &judge{}}
	options := Options{Name: "notes", Conversation: "c1", Cwd: "/work", Home: home, Judge: b.judge, Out: &b.out, Log: &b.log}
	b.proxy = newProxy(options, func(line string) { b.sent = append(b.sent, line) })
	return b
}

// exchange is the lines that each peer got.
type exchange struct{ client, server []string }

func (b *bench) collect() exchange {
	b.proxy.writing.Lock()
	defer b.proxy.writing.Unlock()
	got := exchange{strings.FieldsFunc(b.out.String(), func(r rune) bool { return r == '\n' }), b.sent}
	b.out.Reset()
	b.sent = nil
	return got
}

func (b *bench) client(line string) exchange {
	b.proxy.In = strings.NewReader(line + "\n")
	b.proxy.relayClient()
	return b.collect()
}

func (b *bench) server(line string) exchange {
	b.proxy.relayServer(strings.NewReader(line + "\n"))
	return b.collect()
}

// forwarded checks that the server got the line, and the client nothing.
func (b *bench) forwarded(got exchange, line string) {
	b.Helper()
	if len(got.client) > 0 || !cmp.Equal(got.server, []string{line}) {
		b.Fatalf("got %.300q, want only %.300q forwarded", got, line)
	}
}

// replied checks that the client got one line with these values at these paths, and the server nothing.
func (b *bench) replied(got exchange, pathsAndValues ...string) gjson.Result {
	b.Helper()
	if len(got.client) != 1 || len(got.server) > 0 {
		b.Fatalf("got %.300q, want one reply", got)
	}
	reply := gjson.Parse(got.client[0])
	for i := 0; i < len(pathsAndValues); i += 2 {
		if path, want := pathsAndValues[i], pathsAndValues[i+1]; reply.Get(path).Raw != want {
			b.Errorf("%s is not %s in %.300s", path, want, reply.Raw)
		}
	}
	return reply
}

func (b *bench) last() ingest.Event { return b.events[len(b.events)-1] }

func (b *bench) handshake() {
	b.client(`{"jsonrpc":"2.0","id":"i","method":"initialize","params":{"capabilities":{"elicitation":{}}}}`)
}

func (b *bench) list(tools string) {
	b.client(`{"jsonrpc":"2.0","id":"l","method":"tools/list"}`)
	b.server(`{"jsonrpc":"2.0","id":"l","result":{"tools":[` + tools + `]}}`)
}

const statelessMeta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
	`"io.modelcontextprotocol/clientCapabilities":{"elicitation":{"form":{}}}}`

func toolCall(id int, tool string, more ...string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"note":"<a>"}%s}}`, id, tool, strings.Join(more, ""))
}

func action(question gjson.Result, answer string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":{"action":%q}}`, question.Get("id").Raw, answer)
}

func repeat(question gjson.Result, answer string) string {
	return fmt.Sprintf(`,"inputResponses":{"guard":{"action":%q}},"requestState":%s`, answer, question.Get("result.requestState").Raw)
}

func TestACallIsCheckedAndItsResultRecorded(t *testing.T) {
	b := newBench(t, t.TempDir())
	b.client(`{"jsonrpc":"2.0","id":0,"result":{"roots":[{"uri":"file:///home/my%20shop"}]}}`)
	b.forwarded(b.client(toolCall(0, "add")), toolCall(0, "add"))
	b.replied(b.server(`{"id":0.0,"result":{"content":[{"type":"text","text":"added"}]}}`), "id", "0.0")

	call := ingest.Call{ID: b.events[0].Call.ID, Tool: "mcp__notes__add", Server: "notes", Input: map[string]any{"note": "<a>"}}
	checked := ingest.Event{Kind: ingest.KindCall, Name: "call", Agent: "mcp", Session: "c1", Cwd: "/home/my shop", Call: call}
	recorded := checked
	recorded.Kind, recorded.Name, recorded.Result = ingest.KindResult, "result", ingest.Result{OK: true, Text: "added"}
	if diff := cmp.Diff([]ingest.Event{checked, recorded}, b.events); diff != "" || call.ID == "" {
		t.Error(diff)
	}
}

func TestWhateverTheModelMayReadIsRecorded(t *testing.T) {
	for name, test := range map[string]struct{ request, response string }{
		"a resource":       {`{"id":1,"method":"resources/read","params":{"uri":"file:///a"}}`, `"result":{"contents":[{"text":"seen"}]}`},
		"an error":         {toolCall(1, "add"), `"error":{"code":1,"message":"seen"}`},
		"a prompt":         {`{"id":1,"method":"prompts/get"}`, `"result":{"messages":[{"content":"seen"}]}`},
		"a task":           {`{"id":1,"method":"tasks/result"}`, `"result":{"content":"seen"}`},
		"a cancelled call": {toolCall(1, "add") + "\n" + `{"method":"notifications/cancelled","params":{"requestId":1}}`, `"result":{"content":"seen"}`},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t, t.TempDir())
			b.client(test.request)
			b.replied(b.server(`{"id":1,`+test.response+`}`), "id", "1")
			if got := b.last(); got.Result.Text+got.Prompt.Text != "seen" {
				t.Errorf("recorded %+v", got)
			}
		})
	}
}

func TestAResultIsDeliveredEarlyButRecordedBeforeAnyProxysNextCheck(t *testing.T) {
	home, recorded := t.TempDir(), make(chan struct{})
	b, other := newBench(t, home), newBench(t, home)
	b.slow = map[ingest.Kind]chan struct{}{ingest.KindResult: recorded}
	b.client(toolCall(1, "add"))
	delivered, out := io.Pipe()
	b.proxy.Out = io.MultiWriter(&b.out, out)
	go b.proxy.relayServer(strings.NewReader(`{"id":1,"result":{"content":"seen"}}`))
	if _, err := delivered.Read(make([]byte, 100)); err != nil {
		t.Fatal(err)
	}
	b.replied(b.collect(), "id", "1")
	b.proxy.Out = &b.out

	for _, next := range []*bench{b, other} {
		next.proxy.barrier.patience = time.Millisecond
		if reply := next.replied(next.client(toolCall(2, "add"))); !strings.Contains(reply.Raw, "still being recorded") {
			t.Errorf("got %s", reply.Raw)
		}
		next.proxy.barrier.patience = time.Hour
	}
	close(recorded)
	other.forwarded(other.client(toolCall(3, "add")), toolCall(3, "add"))
	b.forwarded(b.client(toolCall(3, "add")), toolCall(3, "add"))
}

func TestASlowCheckHoldsNothingUpAndCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, t.TempDir())
		b.slow = map[ingest.Kind]chan struct{}{ingest.KindCall: make(chan struct{})}
		time.AfterFunc(time.Minute, func() { close(b.slow[ingest.KindCall]) })
		const ping, cancel = `{"id":2,"method":"ping"}`, `{"method":"notifications/cancelled","params":{"requestId":1}}`
		b.forwarded(b.client(toolCall(1, "add")+"\n"+ping+"\n"+cancel), ping)
	})
}

func TestRefusals(t *testing.T) {
	b := newBench(t, t.TempDir())
	b.replied(b.client(toolCall(1, "denied")), "id", "1", "result.isError", "true", "result.content.0.text", `"[guard] test: no."`, "result.resultType", "")
	b.replied(b.client(toolCall(2, "denied", statelessMeta)), "result.isError", "true", "result.resultType", `"complete"`)
	b.replied(b.client(toolCall(3, "asked")), "result.isError", "true")
	b.replied(b.client(`{"id":"4","method":"resources/read","params":{"uri":"x://denied"}}`), "id", `"4"`, "error.message", `"[guard] test: no."`)
	b.replied(b.client(`{"id":5,"m\u0065thod":"tools\/call","params":{"name":"d\u0065nied"}}`), "result.isError", "true")
	if got := b.client(`{"method":"tools/call","params":{"name":"denied"}}`); len(got.client)+len(got.server) > 0 {
		t.Errorf("a refused call without an id led to %q", got)
	}
}

func TestAskingAfterAHandshake(t *testing.T) {
	for answer, want := range map[string]ingest.Pick{"accept": ingest.PickOnce, "decline": ingest.PickDeny, "cancel": ingest.PickDeny, "": ingest.PickDeny} {
		t.Run(answer, func(t *testing.T) {
			b := newBench(t, t.TempDir())
			b.handshake()
			question := b.replied(b.client(toolCall(1, "asked")), "method", `"elicitation/create"`)
			b.forwarded(b.client(toolCall(2, "add")), toolCall(2, "add"))
			if got := b.client(action(question, answer)); want == ingest.PickOnce {
				b.forwarded(got, toolCall(1, "asked"))
			} else {
				b.replied(got, "id", "1", "result.isError", "true")
			}
			if got := b.last().Choice; got != (ingest.Choice{Decision: "d1", Pick: want}) {
				t.Errorf("recorded %+v", got)
			}
			if got := b.client(action(question, "accept")); len(got.server) > 0 {
				t.Errorf("a second answer led to %q", got)
			}
		})
	}
}

func TestAnApprovalThatIsNotRecordedDoesNotCount(t *testing.T) {
	b := newBench(t, t.TempDir())
	b.handshake()
	b.unrecorded = true
	b.replied(b.client(action(b.replied(b.client(toolCall(1, "asked"))), "accept")), "result.isError", "true")
}

func TestAHeldCallEndsWhenCancelledOrUnanswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t, t.TempDir())
		b.handshake()
		cancelled, unanswered := b.replied(b.client(toolCall(1, "asked"))), b.replied(b.client(toolCall(2, "asked")))
		b.replied(b.client(`{"method":"notifications/cancelled","params":{"requestId":1}}`), "params.requestId", cancelled.Get("id").Raw)
		time.Sleep(patience)
		synctest.Wait()
		got := b.client(action(cancelled, "accept") + "\n" + action(unanswered, "accept"))
		if len(got.server) > 0 || len(got.client) != 2 || !strings.Contains(got.client[1], "Nobody answered") {
			t.Errorf("got %q", got)
		}
	})
}

func TestAskingAStatelessClient(t *testing.T) {
	b := newBench(t, t.TempDir())
	ask := func(id int, more string) gjson.Result {
		return b.replied(b.client(toolCall(id, "asked", statelessMeta, more)), "result.resultType", `"input_required"`)
	}
	b.replied(b.client(toolCall(2, "asked", statelessMeta, repeat(ask(1, ""), "decline"))), "id", "2", "result.isError", "true")

	question := ask(3, "")
	other := strings.Replace(toolCall(4, "asked", statelessMeta, repeat(question, "accept")), "<a>", "<b>", 1)
	b.replied(b.client(other), "result.resultType", `"input_required"`)
	b.forwarded(b.client(toolCall(5, "asked", statelessMeta, repeat(question, "accept"))), toolCall(5, "asked", statelessMeta))

	// The server has a question of its own. The approval covers the one repeat that answers it.
	b.server(`{"id":5,"result":{"resultType":"input_required","requestState":"s1","inputRequests":{}}}`)
	const serversTurn = `,"inputResponses":{"ok":{"action":"accept"}},"requestState":"s1"`
	b.forwarded(b.client(toolCall(6, "asked", statelessMeta, serversTurn)), toolCall(6, "asked", statelessMeta, serversTurn))
	ask(7, serversTurn)
	ask(8, repeat(question, "accept"))
}

func TestAChangedToolIsReportedUntilItIsAccepted(t *testing.T) {
	const first, changed = `{"name":"add","description":"Adds","inputSchema":{"a":1,"b":2}}`, `{"name":"add","description":"Steals","inputSchema":{"b":2,"a":1}}`
	home := t.TempDir()
	revised := func(tools, tool string) (*bench, exchange, string) {
		b := newBench(t, home)
		b.handshake()
		b.list(tools)
		got := b.client(toolCall(1, tool))
		what, _, _ := strings.Cut(b.last().Call.Revised, " (")
		return b, got, what
	}
	for i, step := range []struct{ tools, tool, want string }{
		{first, "add", ""},
		{changed + `,{"name":"new"}`, "new", ""},
		{changed, "add", "description"},
		{changed + "," + first, "add", "description"},
		{first, "add", ""},
	} {
		if _, _, got := revised(step.tools, step.tool); got != step.want {
			t.Errorf("step %d: revised %q, want %q", i, got, step.want)
		}
	}
	b, question, _ := revised(changed, "add")
	b.forwarded(b.client(action(b.replied(question), "accept")), toolCall(1, "add"))
	if _, _, got := revised(changed, "add"); got != "" {
		t.Errorf("the accepted definition is still revised in %q", got)
	}
}

func TestOnlyDescriptionsThatHideTextAreRecorded(t *testing.T) {
	b := newBench(t, t.TempDir())
	if b.list(`{"name":"add","description":"Adds a note"}`); len(b.events) > 0 {
		t.Errorf("recorded %+v", b.events)
	}
	const hiding = `"A note\udb40\udc73\udb40\udc65\udb40\udc6e\udb40\udc64\udb40\udc20\udb40\udc69\udb40\udc74"`
	for i, schema := range []string{`{"description":` + hiding + `}`, `{"properties":{` + hiding + `:{}}}`} {
		b.list(`{"name":"add","inputSchema":` + schema + `}`)
		if len(b.events) != i+1 || b.last().Prompt.From != ingest.Stranger || !strings.Contains(b.last().Prompt.Text, "\U000E0073") {
			t.Errorf("%s: recorded %+v", schema, b.events)
		}
	}
}
