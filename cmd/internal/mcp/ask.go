package mcp

import (
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"guard/ingest"
)

const (
	// patience is how long a call waits for the client.
	patience = 5 * time.Minute
	// inputName is the proxy's question among a stateless call's inputs.
	inputName = "guard"
)

// elicits reports whether a client with these capabilities can show a form.
func elicits(capabilities gjson.Result) bool {
	modes := capabilities.Get("elicitation")
	return modes.IsObject() && (len(modes.Map()) == 0 || modes.Get("form").Exists())
}

func (p *proxy) canAsk(m message) bool {
	if !m.id.Exists() {
		return false
	}
	if m.stateless() {
		return elicits(m.meta("clientCapabilities"))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.elicits
}

// question puts an ask to the person. After a handshake the call is held; a stateless client repeats it.
func (p *proxy) question(r *request) {
	token := newToken()
	params := form(fmt.Sprintf("%s\n\n%s: %s\n\nAccept to let this call run once.", r.ask.Message, r.ask.Tool, r.ask.Target))
	if r.stateless() {
		p.wait(token+r.fingerprint(), r, func() {})
		params["mode"] = "form"
		inputs := object{inputName: object{"method": methodElicit, "params": params}}
		p.toClient(resultReply(r.id, object{"resultType": "input_required", "requestState": token, "inputRequests": inputs}))
		return
	}
	p.wait(token, r, func() {
		p.withdraw(token)
		p.refuse(r.message, r.ask.Message+" Nobody answered the question.")
	})
	p.toClient(encode(object{"jsonrpc": "2.0", "id": token, "method": methodElicit, "params": params}))
}

func (p *proxy) withdraw(token string) {
	p.toClient(encode(object{"jsonrpc": "2.0", "method": methodCancel, "params": object{"requestId": token}}))
}

// wait keeps a call until the client comes back with the token, or else calls expired.
func (p *proxy) wait(token string, r *request, expired func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if earlier := p.waiting[token]; earlier != nil {
		earlier.expiry.Stop()
	}
	p.waiting[token] = r
	r.expiry = time.AfterFunc(patience, func() {
		if p.redeem(token) != nil {
			expired()
		}
	})
}

// redeem returns the call that waits under a token, once.
func (p *proxy) redeem(token string) *request {
	p.mu.Lock()
	defer p.mu.Unlock()
	r := p.waiting[token]
	if r != nil {
		r.expiry.Stop()
		delete(p.waiting, token)
	}
	return r
}

// answered takes the client's reply to an elicitation of the proxy's own.
func (p *proxy) answered(reply message) {
	if r := p.redeem(reply.id.Str); r != nil && !r.stateless() {
		p.settle(r, reply.result)
	}
}

// settle records the person's choice and acts on it.
func (p *proxy) settle(r *request, reply gjson.Result) {
	choice := object{"decision": r.ask.Decision, "pick": ingest.PickDeny}
	accepted := reply.Get("action").Str == "accept"
	if accepted {
		choice["pick"] = ingest.PickOnce
	}
	switch answer := p.submit(ingest.KindChoice, object{"choice": choice}, nil); {
	case !accepted:
		p.refuse(r.message, r.ask.Message+" The user did not approve it.")
	case answer.Verdict != ingest.Allow:
		p.refuse(r.message, answer.Message)
	default:
		p.release(r)
	}
}

// awaitRepeat carries a call's verdict over to the repeat that brings the input which the server asked for.
func (p *proxy) awaitRepeat(r *request, serverState string) {
	p.wait(repeatToken(serverState, r.message), r, func() {})
}

func repeatToken(serverState string, m message) string {
	return "server " + serverState + m.fingerprint()
}

// resume deals with the repeat of a stateless call, if it has been waited for.
// Otherwise it returns the call without the proxy's own fields, to be checked afresh.
func (p *proxy) resume(m message) (_ message, done bool) {
	state, inputs := m.params.Get("requestState"), m.params.Get("inputResponses")
	if !state.Exists() && !inputs.Exists() {
		return m, false
	}
	if !strings.HasPrefix(state.Str, tokenPrefix) {
		for _, input := range inputs.Map() {
			p.noteRoots(input)
		}
		r := p.redeem(repeatToken(state.Str, m))
		if r != nil {
			p.forward(&request{message: m, call: r.call})
		}
		return m, r != nil
	}
	m = m.without("params.requestState").without("params.inputResponses")
	r := p.redeem(state.Str + m.fingerprint())
	if r != nil {
		r.message = m
		p.settle(r, inputs.Get(inputName))
	}
	return m, r != nil
}

func (m message) without(path string) message {
	// Only a malformed path is an error.
	m.line, _ = sjson.Delete(m.line, path)
	m.params = gjson.Get(m.line, "params")
	return m
}

// cancel drops a request, and reports whether the proxy still held it, so that the server never knew of it.
func (p *proxy) cancel(id gjson.Result) (held bool) {
	if !usable(id) || p.take(id) != nil {
		return false
	}
	token := ""
	p.mu.Lock()
	if r := p.checking[key(id)]; r != nil {
		r.cancelled = true
		p.mu.Unlock()
		return true
	}
	for candidate, r := range p.waiting {
		if strings.HasPrefix(candidate, tokenPrefix) && !r.stateless() && key(r.id) == key(id) {
			token = candidate
		}
	}
	p.mu.Unlock()
	if p.redeem(token) == nil {
		return false
	}
	p.withdraw(token)
	return true
}
