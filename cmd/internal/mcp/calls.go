package mcp

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"guard/ingest"
)

// overtaking is how long a check keeps later messages waiting. One that waits for the owner's approval can take minutes.
const overtaking = time.Second

// request is a client's request on its way.
type request struct {
	message
	// call is what Guard was told of a request that it checks, and definition the tool's at that time.
	call       object
	definition pin
	// revised says how the definition has changed since it was first seen, or is "".
	revised string
	// ask is the answer that a person has to overrule.
	ask ingest.Answer
	// expiry ends the wait for the client.
	expiry *time.Timer
	// cancelled says that the client gave up during the check.
	cancelled bool
}

// meta returns what a stateless request says of its client.
func (m message) meta(name string) gjson.Result {
	return m.params.Get(`_meta.io\.modelcontextprotocol/` + name)
}

func (m message) stateless() bool {
	return m.meta("protocolVersion").Exists() || m.meta("clientCapabilities").Exists()
}

// subject returns the tool and the input that a checked request amounts to.
func (m message) subject() (tool string, input gjson.Result, ok bool) {
	if m.method == methodRead {
		return methodRead, m.params.Get("{uri}"), m.params.Get("uri").Str != ""
	}
	tool, input = m.params.Get("name").Str, m.params.Get("arguments")
	if input.Type == gjson.Null {
		input = gjson.Parse("{}")
	}
	return tool, input, tool != "" && input.IsObject()
}

// fingerprint is the same for a call and its repeat, however each is spelled.
func (m message) fingerprint() string {
	tool, input, _ := m.subject()
	return digest(m.method + " " + tool + " " + canonical(input))
}

// canonical sorts keys and unifies spelling. Numbers stay as they are, since rounding would join two.
func canonical(value gjson.Result) string {
	formatted, err := jsontext.AppendFormat(nil, []byte(value.Raw), jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return value.Raw
	}
	return string(formatted)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// admit readies a tool call or a resource read for its check. It returns nil for one that it has dealt with.
func (p *proxy) admit(m message) *request {
	tool, input, ok := m.subject()
	if !ok {
		p.rejectClient(m, &fault{codeInvalid, "it lacks a tool's name and arguments, or a resource's address"})
		return nil
	}
	m, resumed := p.resume(m)
	if resumed {
		return nil
	}
	definition, revised := p.pins.current(tool)
	r := &request{message: m, definition: definition, revised: revised}
	r.call = object{"id": rand.Text(), "tool": "mcp__" + p.Name + "__" + tool, "input": raw(input)}
	p.mu.Lock()
	p.checking[key(m.id)] = r
	p.mu.Unlock()
	return r
}

// decide forwards, refuses or asks about a request.
func (p *proxy) decide(r *request) {
	canAsk := p.canAsk(r.message)
	answer := ingest.Answer{Verdict: ingest.Deny, Message: "[guard] cannot decide: an earlier result is still being recorded. The user can restart this client."}
	if p.barrier.pass() {
		answer = p.submit(ingest.KindCall, object{"call": r.call, "revised": r.revised, "can_ask": canAsk}, nil)
	}
	p.mu.Lock()
	cancelled := r.cancelled
	if p.checking[key(r.id)] == r {
		delete(p.checking, key(r.id))
	}
	p.mu.Unlock()
	switch {
	case cancelled:
	case answer.Verdict == ingest.Allow:
		p.release(r)
	case answer.Verdict == ingest.Ask && canAsk:
		r.ask = answer
		p.question(r)
	default:
		p.refuse(r.message, answer.Message)
	}
}

// release lets a call run, and with that accepts its tool as it was defined.
func (p *proxy) release(r *request) {
	p.pins.accept(r.definition)
	p.forward(r)
}

func (p *proxy) refuse(m message, why string) {
	if m.id.Exists() {
		p.toClient(refusal(m, why))
	}
}

// noteRoots follows the client's first root, where servers start relative paths once they have asked for it.
func (p *proxy) noteRoots(result gjson.Result) {
	if root, err := url.Parse(result.Get("roots.0.uri").Str); err == nil && root.Scheme == "file" && root.Path != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.Cwd = root.Path
	}
}
