package owner

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"guard/engine"
	"guard/engine/settings"
	"guard/rego"
)

const link = "https://guard.example.com/ask/LINK"

type oneLink struct{}

func (oneLink) Link(context.Context, settings.Approvals, *engine.Decision) (string, error) {
	return link, nil
}

type delivery struct {
	http.Header
	body string
}

// withWebhook returns an owner whose webhook answers with a status.
func withWebhook(t *testing.T, status int) (*Owner, <-chan delivery) {
	deliveries := make(chan delivery, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		deliveries <- delivery{r.Header, string(body)}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	return withCredentials(t, "\ufeff# the hook\r\nexport WEBHOOK_URL = '"+server.URL+"/hush'\r\n\r\nwebhook_token=a$b#c\r\n"), deliveries
}

func withCredentials(t *testing.T, content string) *Owner {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, settings.CredentialsFile), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return New(home, oneLink{})
}

func by(format string) settings.Approvals {
	return settings.Approvals{Webhook: &settings.Webhook{Format: format}}
}

func decision(reason string) *engine.Decision {
	return &engine.Decision{
		ID: 1, Agent: "claude", Cwd: "/work/shop", Command: "the whole command",
		Decision: rego.Decision{Findings: []rego.Finding{{Rule: "publish", Level: "ask", Reason: reason}}},
	}
}

func TestWebhooksGetTheLinkAndTextAsText(t *testing.T) {
	const reason, line = "publishes <!channel> *now*\r\nClick: x", "publish: publishes <!channel> *now* Click: x"
	field := func(path string) func(delivery) string {
		return func(d delivery) string { return gjson.Get(d.body, path).Str }
	}
	for format, c := range map[string]struct{ text, link func(delivery) string }{
		"json":  {field("text"), field("link")},
		"slack": {field(`blocks.#(text.type=="plain_text").text.text`), field(`blocks.#(text.type=="mrkdwn").text.text`)},
		"ntfy":  {func(d delivery) string { return d.body }, func(d delivery) string { return d.Get("Click") }},
	} {
		owner, deliveries := withWebhook(t, http.StatusOK)
		if err := owner.Ask(t.Context(), by(format), decision(reason)); err != nil {
			t.Fatal(err)
		}
		got := <-deliveries
		if !strings.HasSuffix(c.text(got), "\n"+line) || !strings.Contains(c.link(got), link) ||
			strings.Contains(got.body, "whole command") || got.Get("Authorization") != "Bearer a$b#c" {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func TestAFailureNamesItsCauseButNoCredential(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	redirecting, _ := withWebhook(t, http.StatusTemporaryRedirect)
	for want, owner := range map[string]*Owner{
		"status 307":         redirecting,
		"connection refused": withCredentials(t, "WEBHOOK_URL="+closed.URL+"/hush"),
		"is not an address":  withCredentials(t, "WEBHOOK_URL=example.com/hush"),
		"add WEBHOOK_URL=":   New(t.TempDir(), oneLink{}),
	} {
		if err := owner.Ask(t.Context(), by("json"), decision("")); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAReasonLosesItsCommandsArguments(t *testing.T) {
	for reason, want := range map[string]string{
		"`npm publish` publishes":                   "`npm publish` publishes",
		"`helm uninstall shop --set pw=x` destroys": "`helm uninstall …` destroys",
		"`mysql -phunter -e 'drop `x`'` drops":      "`mysql …` drops",
		"`redis-cli AUTH hunter` resets":            "`redis-cli …` resets",
		"reads a`b":                                 "reads a`b",
	} {
		if got := withoutArguments(reason); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALoopOfDeniesIsOneShortReport(t *testing.T) {
	owner, deliveries := withWebhook(t, http.StatusOK)
	var want []string
	for i := range 1000 {
		owner.Report(by("json"), decision(fmt.Sprint("reason ", i%20)))
		if i < maxReportLines {
			want = append(want, fmt.Sprintf("publish: reason %d (50 times)", i))
		}
	}
	owner.Flush()
	var got message
	if err := json.Unmarshal([]byte((<-deliveries).body), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(append(want, "and 400 more; `guard log --verdict deny` lists them"), strings.Split(got.Text, "\n")); diff != "" {
		t.Error(diff)
	}
	if pause := time.Until(owner.batch.notBefore); len(deliveries) > 0 || pause < reportGap/2 {
		t.Errorf("%d more reports, and the next may come in %s", len(deliveries), pause)
	}
}
