package ui

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/engine"
	"guard/engine/settings"
)

const (
	noiseDays    = 7
	maxQuieters  = 2
	noiseRemarks = "The rules that stopped calls in the last %d days, with the narrow exceptions that would quiet them."
)

func (s *Site) rules(*http.Request) (g.Node, error) {
	rules, whole, err := s.engine.Noise(time.Now().AddDate(0, 0, -noiseDays))
	if err != nil {
		return nil, err
	}
	remark := fmt.Sprintf(noiseRemarks, noiseDays)
	if !whole {
		remark += " There were so many that only the latest are counted."
	}
	return g.Group{heading("Rules", remark), div("stack",
		g.If(len(rules) == 0, empty("All quiet.", "No rule has interrupted an agent.")),
		g.Map(rules, func(noise *engine.Noise) g.Node { return s.noiseCard(noise, rules[0].Asks+rules[0].Denies) }),
	)}, nil
}

func (s *Site) noiseCard(noise *engine.Noise, most int) g.Node {
	return h.Section(h.Class("card noise"),
		div("noise-head", h.H2(h.A(h.Class("stop"), h.Href("#decisions?rule="+url.QueryEscape(noise.Rule)), say(noise.Rule))),
			span("tallies", tallies(noise.Asks, noise.Denies))),
		h.Progress(h.Value(fmt.Sprint(noise.Asks+noise.Denies)), h.Max(fmt.Sprint(most)), h.Aria("label", "Interruptions, against the rule with the most")),
		g.If(len(noise.Quieters) == 0, h.P(h.Class("quiet"), g.Text("It has no narrow exception, or the machine's settings lock it."))),
		div("quieters", g.Map(noise.Quieters[:min(len(noise.Quieters), maxQuieters)], func(quieter engine.Quieter) g.Node {
			quieter.In = s.style.Path(quieter.In)
			listed, _ := yaml.Marshal([]settings.Exception{quieter.Exception}) // Plain fields always encode.
			return h.Div(h.Pre(h.TabIndex("0"), h.Code(say(strings.TrimSpace(string(listed))))), h.P(h.Class("facts"),
				h.A(h.Href(decisionRoute(quieter.Decision)), g.Textf("spares %d of the last %d", quieter.Spares, noise.Sampled)),
				h.Code(h.Class("copy"), g.Text("guard allow "+quieter.Decision.String()))))
		})),
	)
}
