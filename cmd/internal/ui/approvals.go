package ui

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/settings"
	"guard/ingest"
)

var errNoPick = errors.New("the answer is neither Approve nor Deny")

// Link returns the address at which the owner can answer a held call, once, until the context ends.
func (s *Site) Link(ctx context.Context, how settings.Approvals, held *engine.Decision) (string, error) {
	local, exposed, err := s.listen(how)
	if err != nil {
		return "", err
	}
	link := rand.Text()
	s.links.Store(link, held.ID.String())
	context.AfterFunc(ctx, func() { s.links.Delete(link) })
	return cmp.Or(exposed, local) + "/ask/" + link, nil
}

// showLink changes nothing, since mail scanners open links.
func (s *Site) showLink(w http.ResponseWriter, r *http.Request) {
	id, live := s.links.Load(r.PathValue("link"))
	if !live {
		linkExpired(w)
		return
	}
	x, err := s.engine.Explain(id.(string))
	if err != nil {
		linkExpired(w)
		return
	}
	respond(w, http.StatusOK, linkPage(h.H1(g.Text("May this call run?")), s.askCard(x, nil), g.If(len(x.Trails) > 0, provenance(x, false))))
}

func (s *Site) useLink(w http.ResponseWriter, r *http.Request) {
	pick, valid := pickOf(r)
	if !valid {
		http.Error(w, sentence(errNoPick), http.StatusBadRequest)
		return
	}
	id, live := s.links.LoadAndDelete(r.PathValue("link"))
	if !live {
		linkExpired(w)
		return
	}
	outcome, err := s.answer(id.(string), pick, "by the owner")
	if err != nil {
		respond(w, http.StatusGone, linkPage(notice("The answer did not count", prose(sentence(err)))))
		return
	}
	respond(w, http.StatusOK, linkPage(outcome))
}

// linkExpired says the same of a link that never was.
func linkExpired(w http.ResponseWriter) {
	respond(w, http.StatusGone, linkPage(notice("This link has expired", g.Text("The call has been answered, or has stopped waiting. Nothing was changed."))))
}

func linkPage(content ...g.Node) g.Node {
	return document("Approval", masthead(), h.Main(h.Class("narrow"), g.Group(content)))
}

func answered(ask *engine.Decision, pick ingest.Pick) g.Node {
	if pick == ingest.PickDeny {
		return notice("Denied", g.Text("The call does not run."))
	}
	return notice("Approved", g.Text(render.AfterApproval(ask)))
}

func (s *Site) answerOnPage(r *http.Request) (g.Node, error) {
	pick, valid := pickOf(r)
	if !valid {
		return nil, errNoPick
	}
	return s.answer(r.PostFormValue("id"), pick, "on the page")
}

func (s *Site) countWaiting(*http.Request) (g.Node, error) {
	asks, err := s.engine.Waiting()
	return g.Textf("%d", len(asks)), err
}

func (s *Site) waiting(*http.Request) (g.Node, error) {
	asks, err := s.engine.Waiting()
	if err != nil {
		return nil, err
	}
	var cards g.Group
	for _, ask := range asks {
		x, err := s.engine.Explain(ask.ID.String())
		if err != nil {
			return nil, err
		}
		cards = append(cards, s.askCard(x, h.A(h.Href(decisionRoute(x.ID)), g.Text("Why it asks"))))
	}
	if len(cards) == 0 {
		cards = g.Group{empty("Nothing waits for you.", "An ask shows here while it is held for the owner, or after it was blocked because nobody could be asked.")}
	}
	return g.Group{heading("Waiting", ""), div("stack live", cards)}, nil
}

func (s *Site) askCard(x *engine.Explanation, more g.Node) g.Node {
	id, state := x.ID.String(), "Blocked, since nobody could be asked. An approval lets the next try through."
	if x.Outcome == engine.Held {
		state = "The agent is waiting for your answer."
	}
	button := func(label, class string, pick ingest.Pick) g.Node {
		return h.Button(h.ID(label+"-"+id), h.Class(class), h.Name("pick"), h.Value(string(pick)), g.Text(label))
	}
	return h.Section(h.Class("card ask-card"),
		s.facts(x.Decision, h.Span(say(x.Tool))), command(x), findings(x), h.P(h.Class("quiet"), g.Text(state)),
		h.Form(h.Method("post"), h.Class("actions"), h.Input(h.Type("hidden"), h.Name("id"), h.Value(id)),
			button("Approve", "primary", ingest.PickOnce), button("Deny", "", ingest.PickDeny), more))
}
