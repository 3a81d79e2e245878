package ui

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/graph"
	"guard/ingest/text"
)

const timelineSize = 150

func (s *Site) conversations(r *http.Request) (g.Node, error) {
	heads, err := s.engine.Conversations()
	if err != nil {
		return nil, err
	}
	skip, _ := strconv.Atoi(r.URL.Query().Get("skip")) // What is no number skips none.
	skip = max(0, min(skip, len(heads)))
	end := min(skip+pageSize, len(heads))
	list := empty("No conversations yet.", "They show here as soon as an agent makes a call.")
	if skip < end {
		list = h.Ol(h.Class("card rows"), g.Map(heads[skip:end], s.conversationRow))
	}
	return g.Group{heading("Conversations", ""), list,
		div("paging", g.If(end < len(heads), h.A(h.Class("button"), h.Href(fmt.Sprint("#conversations?skip=", end)), g.Text("Older"))))}, nil
}

func (s *Site) conversationRow(head graph.Head) g.Node {
	return h.Li(h.A(h.Class("row conversation"), h.Href(conversationRoute(head.Key)),
		span("gist", h.B(say(s.style.Path(head.Cwd))), span("why", say(nameOf(head)+" · "+counted(head.Checked, "call", "calls")))),
		span("tallies", tallies(head.Asked, head.Denied)), clock(head.Updated)))
}

func nameOf(head graph.Head) string {
	agent, session, _ := strings.Cut(head.Key, ":")
	return render.AgentTitle(agent) + " · " + text.Line(session, 18)
}

func tallies(asks, denies int) g.Node {
	return g.Group{
		g.If(asks > 0, span("badge ask", g.Text(counted(asks, "ask", "asks")))),
		g.If(denies > 0, span("badge deny", g.Text(counted(denies, "deny", "denies")))),
	}
}

func (s *Site) conversation(r *http.Request) (g.Node, error) {
	query := r.URL.Query()
	timeline, err := s.engine.Timeline(query.Get("key"), idIn(query, "until"), timelineSize)
	switch {
	case err != nil:
		return nil, err
	case timeline.Last == 0:
		return nil, errors.New("there is no such conversation, or it is past its retention")
	case query.Has("after") && (query.Has("until") || timeline.Last <= idIn(query, "after")):
		return nil, nil
	}
	route, until := conversationRoute(timeline.Key), idIn(query, "until")
	return g.Group{
		heading(s.style.Path(timeline.Cwd), nameOf(timeline.Head)),
		div("live",
			div("paging", g.If(timeline.Older != 0, h.A(h.Class("button"), h.Href(route+"&until="+timeline.Older.String()), g.Text("Earlier")))),
			h.Ol(h.Class("card timeline"), g.Map(timeline.Moments, s.moment)),
			div("paging", g.If(until != 0 && until != timeline.Last, h.A(h.Class("button"), h.Href(route), g.Text("Latest"))))),
	}, nil
}

func (s *Site) moment(m *engine.Moment) g.Node {
	var labels []string
	for _, entry := range m.Entries {
		labels = append(labels, entry.Label)
	}
	slices.Sort(labels)
	notes := span("notes", g.If(m.Actor != "", span("quiet", g.Text("subagent"))),
		g.If(m.Result != "" && m.Result != "ran", span("quiet", say(m.Result))), g.Map(slices.Compact(labels), label))
	if d := m.Decision; d != nil {
		return h.Li(h.Class(tone(d.Outcome)), h.A(h.ID("row-"+d.ID.String()), h.Class("row moment"), h.Href(decisionRoute(d.ID)),
			clock(m.Time), s.gist(d), span("tallies", notes, g.If(d.Outcome != engine.Allowed, badge(d.Outcome)))))
	}
	who, what := strings.Replace(m.Tool, "user", "You", 1), m.Text
	if m.Kind == graph.StartNode {
		who, what = "Start", "takes over the history of another conversation"
	}
	return h.Li(h.Class("said"), div("row moment", clock(m.Time), span("gist", h.Span(h.B(say(who)), g.Text(" "), say(what))), notes))
}
