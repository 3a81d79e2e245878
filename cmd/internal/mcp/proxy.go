// Package mcp is the proxy that stands between an MCP client and a server on stdio.
//
// It relays messages and does not end the protocol, so both generations (with a
// handshake, and stateless) and methods that it has never heard of pass unchanged.
// It has tool calls and resource reads checked, and has what comes back recorded
// before the next check. It forwards no line that two readers could take differently.
package mcp

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/hidden"
	"guard/ingest/payload"
	"guard/ingest/text"
)

const (
	methodCall   = "tools/call"
	methodRead   = "resources/read"
	methodCancel = "notifications/cancelled"
	methodElicit = "elicitation/create"
)

// Judge answers events in the format of package extension. It is called from several goroutines.
// Where it cannot decide, its answer is a deny that says why.
type Judge interface {
	// Answer may call sent, unless that is nil, once the event no longer depends on this process to arrive.
	Answer(event []byte, sent func()) ingest.Answer
}

// Options describes one proxy.
type Options struct {
	// Name is what policy calls the server: its host is mcp:NAME.
	Name string
	// Conversation is shared by all proxies of one client.
	Conversation string
	// Cwd is where relative paths start, until the client names its roots.
	Cwd string
	// Home is Guard's state folder, which keeps the pins of tools.
	Home  string
	Judge Judge
	// In and Out are the client's ends. Log takes the server's stderr, and the proxy's warnings.
	In       io.Reader
	Out, Log io.Writer
}

// proxy is the state of one connection.
type proxy struct {
	Options
	toServer func(line string)
	pins     *pins
	barrier  *barrier

	writing sync.Mutex
	readers sync.WaitGroup

	mu      sync.Mutex
	elicits bool
	// checking holds the calls that Guard has yet to answer, by id.
	checking map[string]*request
	// pending holds the requests that the server has yet to answer, by id.
	pending map[string]*request
	// waiting holds the calls that wait for the client, by the token that their answer carries.
	waiting map[string]*request
}

func newProxy(options Options, toServer func(string)) *proxy {
	p := &proxy{
		Options: options, toServer: toServer, barrier: newBarrier(options.Home),
		checking: map[string]*request{}, pending: map[string]*request{}, waiting: map[string]*request{},
	}
	p.pins = newPins(options.Home, options.Name, p.warn)
	return p
}

const lineBuffer = 64 << 10

// next returns one side's next line that can be forwarded, and rejects those before it. It reports false at the end.
func next(from *bufio.Reader, fromClient bool, reject func(message, *fault)) (message, bool) {
	for {
		line, err := readLine(from)
		if err != nil && !errors.Is(err, errTooLong) {
			return message{}, false
		}
		m, problem := parse(line, fromClient)
		if err != nil {
			problem = &fault{codeInvalid, err.Error()}
		}
		if problem == nil {
			return m, true
		}
		reject(m, problem)
	}
}

func (p *proxy) relayClient() {
	p.readClient(bufio.NewReaderSize(p.In, lineBuffer))
	p.readers.Wait()
}

// readClient checks calls itself. If one takes long, a new reader goes on with the later messages, and this one ends after it.
func (p *proxy) readClient(from *bufio.Reader) {
	for {
		m, ok := next(from, true, p.rejectClient)
		if !ok {
			return
		}
		r := p.fromClient(m)
		if r == nil {
			continue
		}
		p.readers.Add(1)
		relief := time.AfterFunc(overtaking, func() {
			defer p.readers.Done()
			p.readClient(from)
		})
		if p.decide(r); !relief.Stop() {
			return
		}
		p.readers.Done()
	}
}

func (p *proxy) relayServer(from io.Reader) {
	for lines := bufio.NewReaderSize(from, lineBuffer); ; {
		m, ok := next(lines, false, p.rejectServer)
		if !ok {
			return
		}
		p.fromServer(m)
	}
}

func (f *fault) Error() string { return "[guard] A message was not forwarded, because " + f.why + "." }

func (p *proxy) rejectClient(m message, problem *fault) {
	if m.method == "" && (m.result.Exists() || m.failure.Exists()) {
		// The id is the server's, which is the one left waiting.
		if usable(m.id) && !strings.HasPrefix(m.id.Str, tokenPrefix) {
			p.toServer(errorReply(m.id, problem.code, problem.Error()))
		}
		m.id = gjson.Result{}
	}
	p.toClient(errorReply(m.id, problem.code, problem.Error()))
}

// rejectServer moves the line to the log: most often it is a server that logs to stdout.
func (p *proxy) rejectServer(m message, problem *fault) {
	p.warn(fmt.Errorf("a line from the server was not forwarded, because %s: %s", problem.why, text.Line(m.line, 200)))
	if m.method != "" {
		return
	}
	if r := p.take(m.id); r != nil {
		p.toClient(errorReply(r.id, codeInternal, problem.Error()))
	}
}

// fromClient returns the request if it has to be decided on, and else nil.
func (p *proxy) fromClient(m message) *request {
	switch m.method {
	case methodCall, methodRead:
		return p.admit(m)
	case methodCancel:
		if p.cancel(m.params.Get("requestId")) {
			return nil
		}
	case "initialize":
		p.mu.Lock()
		p.elicits = elicits(m.params.Get("capabilities"))
		p.mu.Unlock()
	case "":
		if strings.HasPrefix(m.id.Str, tokenPrefix) {
			p.answered(m)
			return nil
		}
		p.noteRoots(m.result)
	}
	p.forward(&request{message: m})
	return nil
}

// forward sends a message on, and notes a request so that its answer is recognised.
func (p *proxy) forward(r *request) {
	if r.method != "" && r.id.Exists() {
		p.mu.Lock()
		_, taken := p.pending[key(r.id)]
		if !taken {
			p.pending[key(r.id)] = r
		}
		p.mu.Unlock()
		if taken {
			p.rejectClient(r.message, &fault{codeInvalid, "a request with its id is still open"})
			return
		}
	}
	p.toServer(r.line)
}

// take returns the request that has the id, if it is open, and closes it.
func (p *proxy) take(id gjson.Result) *request {
	if !usable(id) {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	r := p.pending[key(id)]
	delete(p.pending, key(id))
	return r
}

func (p *proxy) fromServer(m message) {
	deliver := sync.OnceFunc(func() { p.toClient(m.line) })
	if m.method == "" {
		p.record(p.take(m.id), m, deliver)
	}
	deliver()
}

// record tells Guard what the model may be shown of a response. Its request is nil if it was cancelled or never made.
// It may deliver the response meanwhile.
func (p *proxy) record(r *request, response message, deliver func()) {
	content := response.result
	if !content.Exists() {
		content = response.failure
	}
	switch {
	case r == nil, r.method == "prompts/get", strings.HasPrefix(r.method, "tasks/"):
		p.report(ingest.KindPrompt, object{"prompt": object{"from": ingest.Tool, "text": payload.Text(content)}}, nil)
	case r.call == nil:
		if r.method == "tools/list" {
			p.pins.see(content.Get("tools").Array())
		}
		p.reportHidden(payload.Text(content))
	case content.Get("resultType").Str == "input_required":
		p.awaitRepeat(r, content.Get("requestState").Str)
	default:
		ok := response.result.Exists() && !content.Get("isError").Bool()
		var sent func()
		if len(response.line) <= maxEarlyBytes && p.barrier.raise() {
			defer p.barrier.lower()
			sent = deliver
		}
		p.report(ingest.KindResult, object{"call": r.call, "result": object{"ok": ok, "content": raw(content)}}, sent)
	}
}

// reportHidden records descriptions and instructions that hide text. Plain ones are left
// out, since the user chose the server: its words alone make no conversation untrusted.
func (p *proxy) reportHidden(descriptions string) {
	if hidden.Decode(descriptions) != "" {
		p.report(ingest.KindPrompt, object{"prompt": object{"from": ingest.Stranger, "text": descriptions}}, nil)
	}
}

// report sends an event that stops nothing.
func (p *proxy) report(kind ingest.Kind, event object, sent func()) {
	if answer := p.submit(kind, event, sent); answer.Message != "" {
		p.warn(errors.New(answer.Message))
	}
}

func (p *proxy) submit(kind ingest.Kind, event object, sent func()) ingest.Answer {
	p.mu.Lock()
	event["guard_event"], event["session"], event["cwd"], event["server"] = kind, p.Conversation, p.Cwd, p.Name
	p.mu.Unlock()
	return p.Judge.Answer([]byte(encode(event)), sent)
}

// abandon answers the requests that a server which has ended leaves open.
func (p *proxy) abandon(why string) {
	p.mu.Lock()
	open := p.pending
	p.pending = map[string]*request{}
	p.mu.Unlock()
	for _, r := range open {
		p.toClient(errorReply(r.id, codeInternal, why))
	}
}

// toClient ignores a failure: a client that has left has closed its other end too.
func (p *proxy) toClient(line string) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = io.WriteString(p.Out, line+"\n")
}

func (p *proxy) warn(err error) {
	_, _ = fmt.Fprintf(p.Log, "guard mcp %s: %v\n", p.Name, err)
}

// tokenPrefix begins the ids and states that the proxy makes up, and keeps from the server.
const tokenPrefix = "guard-"

func newToken() string { return tokenPrefix + rand.Text() }
