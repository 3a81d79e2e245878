package ui

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/ingest/text"
)

const (
	maxEffectsShown = 40
	maxFaultsShown  = 10
)

// Export is the view of one decision as a file that needs nothing else.
func Export(x *engine.Explanation) string {
	var file strings.Builder
	offline := &Site{style: render.Style{Home: x.Home}}
	page := document(fmt.Sprintf("%s %s", x.Outcome, x.ID), masthead(span("quiet", g.Text(x.Time.Format("2 January 2006, 15:04:05 MST")))), h.Main(offline.explanation(x, false)))
	_ = page.Render(&file) // A builder cannot fail.
	return file.String() + "\n"
}

func (s *Site) decision(r *http.Request) (g.Node, error) {
	x, err := s.engine.Explain(r.URL.Query().Get("id"))
	if err != nil {
		return nil, err
	}
	return s.explanation(x, true), nil
}

// explanation links to the other views only if it is on the page.
func (s *Site) explanation(x *engine.Explanation, onPage bool) g.Node {
	return g.Group{
		div("heading", h.H1(badge(x.Outcome), say(cmp.Or(strings.Join(x.Rules(), ", "), "No rule objects"))),
			s.facts(x.Decision, g.If(onPage, h.A(h.Href(conversationRoute(x.Conversation)+"&until="+x.ID.String()), g.Text("conversation"))))),
		div("stack",
			card(x.Tool, command(x), findings(x)),
			div("columns", provenance(x, onPage), div("stack", waysOn(x), s.grounds(x), s.effects(x))),
		),
	}
}

func (s *Site) facts(d *engine.Decision, more ...g.Node) g.Node {
	return h.P(h.Class("facts"), h.Span(say(render.AgentTitle(d.Agent))), g.If(d.Subagent != "", h.Span(say("subagent "+d.Subagent))),
		h.Span(say(s.style.Path(d.Cwd))), clock(d.Time), h.Code(g.Text(d.ID.String())), g.Group(more))
}

// command marks the parts at fault.
func command(x *engine.Explanation) g.Node {
	faults := slices.SortedStableFunc(slices.Values(x.Faults), func(a, b engine.Fault) int { return a.Span.Start - b.Span.Start })
	var parts g.Group
	done := 0
	for _, fault := range faults {
		if from, to := max(fault.Span.Start, done), min(fault.Span.End, len(x.Command)); from < to {
			parts = append(parts, say(x.Command[done:from]), h.Mark(h.Class(faultTone(fault)), say(x.Command[from:to])))
			done = to
		}
	}
	return h.Pre(h.Class("command"), h.TabIndex("0"), h.Code(parts, say(x.Command[done:])))
}

func faultTone(fault engine.Fault) string {
	if fault.Why != "" {
		return tone(engine.Allowed)
	}
	return tone(engine.Outcome(fault.Level))
}

// findings lists all that an approval would cover.
func findings(x *engine.Explanation) g.Node {
	return g.If(len(x.Faults) > 0, h.Ul(h.Class("findings"), g.Map(x.Faults, func(fault engine.Fault) g.Node {
		return h.Li(h.Class(faultTone(fault)), h.B(say(fault.Rule)), g.Text(" "), prose(fault.Reason),
			g.If(fault.Why != "", span("quiet", say(" (lifted by "+fault.Why+")"))))
	})))
}

// waysOn says what can be done about a call that was stopped, or why one ran.
func waysOn(x *engine.Explanation) g.Node {
	line := func(words string) g.Node {
		way, shell, _ := strings.Cut(words, ": guard ")
		return g.If(words != "", h.Li(say(way), g.If(shell != "", g.Group{g.Text(": "), h.Code(h.Class("copy"), say("guard "+shell))})))
	}
	if !x.Stopped() {
		return card("Why it ran", h.Ul(h.Class("ways"), g.Map(render.WhyItRan(x), line)))
	}
	return card("What to do", h.P(prose(x.Faults[0].Fix)), g.If(len(x.Next) > 0, h.Ul(h.Class("ways"), g.Map(x.Next, line))))
}

// grounds shows each body of Rego that made a finding, once.
func (s *Site) grounds(x *engine.Explanation) (cards g.Group) {
	var shown []string
	for _, fault := range x.Faults {
		place := fmt.Sprintf("%s:%d", s.style.Path(fault.File), fault.Line)
		if slices.Contains(shown, place) || len(shown) == maxFaultsShown {
			continue
		}
		shown = append(shown, place)
		level := "level " + fault.Level
		if fault.SetBy != "" {
			level += ", set by " + s.style.Path(fault.SetBy)
		}
		cards = append(cards, card("Rule "+fault.Rule,
			g.If(fault.Rego != "", h.Pre(h.Class("rego"), h.TabIndex("0"), h.Code(say(fault.Rego)))),
			h.P(h.Class("facts"), h.Span(say(place)), h.Span(say(fault.Layer+" bundle "+fault.Revision)), h.Span(say(level)))))
	}
	return cards
}

func (s *Site) effects(x *engine.Explanation) g.Node {
	var rows g.Group
	for i, effect := range x.Effects {
		if i < maxEffectsShown || atFault(x, effect) {
			rows = append(rows, h.Tr(h.Th(g.Attr("scope", "row"), g.Text(effect.Verb)), h.Td(
				h.Code(say(s.style.Path(text.Line(effect.Object, maxRowText)))),
				g.Map(effect.Labels, label), g.If(len(effect.Notes) > 0, div("quiet", say(strings.Join(effect.Notes, ", ")))))))
		}
	}
	more := len(x.Effects) - len(rows)
	return g.If(len(rows) > 0, card("Effects", h.Table(h.Class("effects"), rows), g.If(more > 0, h.P(h.Class("quiet"), g.Textf("and %d more", more)))))
}

func atFault(x *engine.Explanation, effect engine.EffectView) bool {
	return slices.ContainsFunc(x.Faults, func(fault engine.Fault) bool { return fault.At == effect.ID })
}

func label(name string) g.Node { return span("label", say(name)) }
