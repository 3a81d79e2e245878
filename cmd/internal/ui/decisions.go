package ui

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/graph"
	"guard/ingest/hosts"
	"guard/ingest/text"
)

const (
	pageSize = 50
	// searchEffort keeps a search for something rare quick. The page offers to go on.
	searchEffort = 40_000
	maxRowText   = 300
)

func (s *Site) decisions(r *http.Request) (g.Node, error) {
	query := r.URL.Query()
	filter := engine.Filter{
		Outcomes: engine.OutcomesOf(query.Get("verdict")), Rule: query.Get("rule"), Agent: query.Get("agent"), Text: query.Get("text"),
		Before: idIn(query, "before"), Limit: pageSize, Effort: searchEffort,
	}
	if news := filter; query.Has("after") {
		news.After, news.Limit = idIn(query, "after"), 1
		if page, err := s.engine.Log(news); err != nil || len(page.Decisions) == 0 {
			return nil, err
		}
	}
	page, err := s.engine.Log(filter)
	if err != nil {
		return nil, err
	}
	rules, err := s.engine.RuleNames()
	return g.Group{heading("Decisions", ""), filters(query, rules), div("live", s.rows(page), paging(query, page.Older))}, err
}

// idIn returns 0 for what is no id, which in a filter means no bound.
func idIn(query url.Values, name string) graph.ID {
	id, _ := graph.ParseID(query.Get(name))
	return id
}

func filters(query url.Values, rules []string) g.Node {
	choose := func(name string, values []string, title func(string) string) g.Node {
		if chosen := query.Get(name); chosen != "" && !slices.Contains(values, chosen) {
			values = append(values, chosen)
		}
		return h.Select(h.ID(name), h.Name(name), h.Aria("label", name), h.Option(h.Value(""), g.Text("Any "+name)),
			g.Map(values, func(value string) g.Node {
				return h.Option(h.Value(value), g.If(value == query.Get(name), h.Selected()), g.Text(title(value)))
			}))
	}
	return h.Form(h.Class("filters"), h.Role("search"),
		h.Input(h.ID("text"), h.Name("text"), h.Type("search"), h.Value(query.Get("text")), h.AutoComplete("off"),
			h.Placeholder("Search commands"), h.Aria("label", "Search commands")),
		choose("verdict", []string{"allow", "ask", "deny"}, text.Printable),
		choose("rule", rules, text.Printable),
		choose("agent", hosts.Names(), render.AgentTitle),
	)
}

func (s *Site) rows(page *engine.Page) g.Node {
	switch {
	case page.Newest == 0:
		return empty("No decisions yet.", "They show here as soon as an agent makes a call.")
	case len(page.Decisions) == 0 && page.Older != 0:
		return empty("No match in this stretch.", "There may be one among the older decisions.")
	case len(page.Decisions) == 0:
		return empty("No decision matches.", "New ones that do will show here.")
	}
	var rows g.Group
	for _, d := range slices.Backward(page.Decisions) {
		rows = append(rows, h.Li(h.A(h.ID("row-"+d.ID.String()), h.Class("row decision"), h.Href(decisionRoute(d.ID)),
			badge(d.Outcome), s.gist(d), span("where", say(render.AgentTitle(d.Agent)+" · "+s.style.Path(d.Cwd))), clock(d.Time))))
	}
	return h.Ol(h.Class("card rows"), rows)
}

// gist is a call on one line, with its first finding below.
func (s *Site) gist(d *engine.Decision) g.Node {
	var why g.Node
	if len(d.Findings) > 0 {
		why = span("why", h.B(say(strings.Join(d.Rules(), ", "))), g.Text(" "), prose(text.Line(d.Findings[0].Reason, maxRowText)))
	}
	target := text.Line(strings.TrimPrefix(d.Command, d.Cwd+"/"), maxRowText)
	return span("gist", h.Code(g.If(!strings.EqualFold(d.Tool, "bash") && d.Tool != target, span("tool", say(d.Tool+" "))), say(cmp.Or(target, d.Tool))), why)
}

func paging(query url.Values, older graph.ID) g.Node {
	link := func(label string, before graph.ID) g.Node {
		next := maps.Clone(query)
		next.Del("after")
		next.Del("before")
		if before != 0 {
			next.Set("before", before.String())
		}
		return h.A(h.ID(label), h.Class("button"), h.Href("#decisions?"+next.Encode()), g.Text(label))
	}
	return div("paging", g.If(query.Has("before"), link("Newest", 0)), g.If(older != 0, link("Older", older)))
}
