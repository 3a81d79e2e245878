package ui

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"guard/engine/settings"
	"guard/ingest"
)

const keyHeader = "Guard-Key"

func TestNothingIsReadOrApprovedWithoutAKey(t *testing.T) {
	d := newDesk(t, "")
	blocked := d.run("npm publish")
	site, ticket := d.admit()
	if shell := d.want(http.StatusOK, "GET", site, ""); strings.Contains(shell, "npm") || strings.Contains(shell, ticket) {
		t.Error("the shell holds data")
	}
	for _, offered := range []string{"", "guess", ticket} {
		for path := range strings.FieldsSeq("pulse view/decisions view/decision view/conversations view/conversation view/waiting view/count view/rules") {
			d.want(http.StatusForbidden, "GET", site+"/"+path, "", keyHeader, offered)
		}
		d.want(http.StatusForbidden, "POST", site+"/answer", "pick=once&id="+blocked.Decision, keyHeader, offered)
	}
	d.want(http.StatusForbidden, "POST", site+"/enter", "")
	d.want(http.StatusGone, "POST", site+"/ask/"+blocked.Decision, "pick=once")
	if d.run("npm publish").Verdict != ingest.Deny {
		t.Error("the call was approved")
	}
}

func TestOnlyItsOwnNamesAndPagesReachTheSite(t *testing.T) {
	d := newDesk(t, "approvals: {url: 'https://Guard.example.com:443/me/'}")
	how := d.engine.Approvals()
	how.Listen = anyPort
	site, _, err := d.listen(how)
	d.must(err)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"", site, http.StatusOK},
		{"guard.example.com", "https://guard.example.com", http.StatusOK},
		{"rebound.example.net", "", http.StatusMisdirectedRequest},
		{"", "http://127.0.0.1:3000", http.StatusForbidden},
		{"", "http://guard.example.com", http.StatusForbidden},
		{"", "null", http.StatusForbidden},
	} {
		d.want(c.want, "GET", site, "", "Host", c.host, "Origin", c.origin)
	}
}

func TestWhereThePageListens(t *testing.T) {
	for how, want := range map[settings.Approvals]string{
		{}:                                 anyPort,
		{URL: "https://guard.example.com"}: proxiedPort,
		{URL: "http://10.0.0.7:8080"}:      "10.0.0.7:8080",
		{URL: "http://10.0.0.7:8080", Listen: "127.0.0.1:9000"}: "127.0.0.1:9000",
	} {
		if got := placeFor(how).listen; got != want {
			t.Errorf("%+v: got %s, want %s", how, got, want)
		}
	}
}

func TestATakenPortIsNamedWithItsRemedy(t *testing.T) {
	d, taken := newDesk(t, ""), httptest.NewServer(nil)
	defer taken.Close()
	if _, _, err := d.listen(settings.Approvals{URL: taken.URL}); err == nil || !strings.Contains(err.Error(), "approvals.listen") {
		t.Errorf("got %v", err)
	}
}

func TestTicketsAndKeysRunOut(t *testing.T) {
	for name, stillGood := range map[string]func(s *sessions, ticket string) bool{
		"a late ticket": func(s *sessions, ticket string) bool {
			time.Sleep(TicketLifetime)
			return s.trade(ticket) != ""
		},
		"a ticket that comes twice, with its key": func(s *sessions, ticket string) bool {
			key := s.trade(ticket)
			return s.trade(ticket) != "" || s.extend(key, sessionLifetime)
		},
		"a key that was traded": func(s *sessions, ticket string) bool {
			key := s.trade(ticket)
			return s.trade(key) == "" || s.extend(key, sessionLifetime)
		},
		"the key of a page that has gone": func(s *sessions, ticket string) bool {
			key := s.trade(ticket)
			s.extend(key, reloadTime)
			s.extend(key, sessionLifetime)
			time.Sleep(reloadTime)
			return s.trade(key) != ""
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			if all := new(sessions); stillGood(all, all.invite()) {
				t.Errorf("%s is still good", name)
			}
		})
	}
}

func TestOnlyAButtonUsesALink(t *testing.T) {
	d := newDesk(t, withOwner)
	link, answer := d.hold(t.Context(), "NPM_TOKEN="+billingKey+" npm publish")
	for range 2 {
		if page := d.want(http.StatusOK, "GET", link+"?pick=once", ""); strings.Contains(page, billingKey) || !strings.Contains(page, "npm publish") {
			t.Error("the page lacks the command, or shows its secret")
		}
	}
	d.want(http.StatusBadRequest, "POST", link+"?pick=once", "")
	d.want(http.StatusBadRequest, "POST", link, "pick=trust")
	d.want(http.StatusForbidden, "POST", link, "pick=once", "Origin", "https://example.net")
	d.want(http.StatusOK, "POST", link, "pick=deny")
	d.want(http.StatusGone, "POST", link, "pick=once")
	if got := <-answer; got.Verdict != ingest.Deny || strings.Contains(got.Message, "/ask/") {
		t.Errorf("got %+v", got)
	}
}

func TestBadQueriesGetAnAnswer(t *testing.T) {
	d := newDesk(t, "")
	d.run("ls")
	site, ticket := d.admit()
	key := d.want(http.StatusOK, "POST", site+"/enter", "", keyHeader, ticket)
	for path, want := range map[string]string{
		"decision?id=<b>":                    "&lt;b&gt;&#34; is not an id",
		"decision?id=ffffff":                 "no decision ffffff",
		"conversation?key=none":              "no such conversation",
		"conversations?skip=-4":              "1 call",
		"decisions?before=x&verdict=y":       "ls",
		"decisions?text=%22%3E%3Cb%3E&rule=": `value="&#34;&gt;&lt;b&gt;"`,
	} {
		if _, body := d.fetch("GET", site+"/view/"+path, "", keyHeader, key); !strings.Contains(body, want) {
			t.Errorf("%s lacks %s:\n%s", path, want, body)
		}
	}
}

func TestAnyTextFitsItsBox(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := wrap(rapid.String().Draw(t, "text"))
		for _, line := range lines {
			if len(lines) > boxLines || uniseg.StringWidth(line) > boxColumns+1 {
				t.Fatalf("got %q", lines)
			}
		}
	})
}

// BenchmarkViews draws each view over 100,000 events, of which one in fifty is a deny.
func BenchmarkViews(b *testing.B) {
	d := newDesk(b, "")
	denied := d.leak()
	for i := range 50_500 {
		command := fmt.Sprintf("grep -rn name%d src | head", i)
		if i%25 == 0 {
			command = upload
		}
		d.use(context.WithoutCancel(b.Context()), "Bash", map[string]any{"command": command})
	}
	site, ticket := d.admit()
	key := d.want(http.StatusOK, "POST", site+"/enter", "", keyHeader, ticket)
	for _, path := range []string{
		"pulse", "view/decisions", "view/decisions?verdict=deny", "view/decisions?text=absent", "view/decision?id=" + denied.Decision,
		"view/conversations", "view/conversation?key=claude:5f1c9e0a", "view/count", "view/rules",
	} {
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				d.want(http.StatusOK, "GET", site+"/"+path, "", keyHeader, key)
			}
		})
	}
	b.Run("in Chromium, from the address to the first rows", func(b *testing.B) {
		page := newTab(b)
		for b.Loop() {
			page.visit("about:blank")
			page.enter(d)
			page.see(".rows", "grep")
		}
	})
}
