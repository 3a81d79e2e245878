package extension_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/extension"
)

func TestDecode(t *testing.T) {
	for raw, want := range map[string]ingest.Event{
		`{"guard_event":"start","session":"s","parent":"p","reports_back":true,"can_ask":true,"cwd":"/p"}`: {
			Kind: ingest.KindStart, Session: "s", Parent: "p", ReportsBack: true, CanAsk: true, Cwd: "/p",
		},
		`{"guard_event":"prompt","prompt":{"text":"hi","from":"someone"}}`: {
			Kind: ingest.KindPrompt, Prompt: ingest.Prompt{Text: "hi", From: ingest.Stranger},
		},
		`{"guard_event":"call","call":{"id":"1","tool":"bash","input":{"command":"ls"}}}`: {
			Kind: ingest.KindCall, Call: ingest.Call{ID: "1", Tool: "bash", Input: map[string]any{"command": "ls"}},
		},
		`{"guard_event":"result","call":{"id":"1"},"result":{"ok":true,"content":[{"type":"text","text":"a"}]}}`: {
			Kind: ingest.KindResult, Call: ingest.Call{ID: "1"}, Result: ingest.Result{OK: true, Text: "a"},
		},
		`{"guard_event":"choice","choice":{"decision":"7f","pick":"trust"}}`: {
			Kind: ingest.KindChoice, Choice: ingest.Choice{Decision: "7f", Pick: ingest.PickTrustHost},
		},
		`{"guard_event":"invented"}`: {},
	} {
		got, err := extension.Decode("", []byte(raw))
		if got.Name = ""; err != nil || !cmp.Equal(want, got) {
			t.Errorf("%s: %v %s", raw, err, cmp.Diff(want, got))
		}
	}
	for _, raw := range []string{``, `{}`, `{"guard_event":"call"}`, `{"guard_event":"choice","choice":{"pick":"always"}}`} {
		if _, err := extension.Decode("pi", []byte(raw)); err == nil {
			t.Errorf("%s: no error", raw)
		}
	}
}

func TestEncode(t *testing.T) {
	stop := ingest.Answer{Verdict: ingest.Deny, Decision: "7f", Rule: "exfil", Tool: "Bash", Target: "curl\x1b[2J", Reason: "sends", Fix: "Don't."}
	status := ingest.Answer{Verdict: ingest.Allow, Status: &ingest.Status{Checked: 4, Denied: 2, PID: 9, Revision: "9c", Recent: []ingest.Answer{stop, stop}}}
	for _, c := range []struct {
		answer     ingest.Answer
		path, want string
	}{
		{ingest.Answer{Verdict: ingest.Allow}, "@ugly", `{"verdict":"allow"}`},
		{ingest.Answer{Verdict: ingest.Ask}, "choices.#.pick", `["deny","once"]`},
		{ingest.Answer{Verdict: ingest.Ask, Host: "a.example"}, "choices.2.label", "Trust a.example for this session"},
		{ingest.Answer{Verdict: ingest.Ask, Rule: "hidden_unicode"}, "choices.#.label", `["Malicious: deny","Benign: carry on"]`},
		{status, "status.report", `4 checked · 2 denied · 0 asked
daemon     running, pid 9
policy     9c
fail mode  closed (blocks when it cannot decide)

DENY  7f  exfil          Bash: curl\x1b[2J
      why  sends
      fix  Don't.
      more guard explain 7f
DENY  7f  exfil          Bash: curl\x1b[2J`},
	} {
		if got := gjson.GetBytes(extension.Encode(c.answer).Stdout, c.path).String(); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.path, got, c.want)
		}
	}
}
