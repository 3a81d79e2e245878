package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/d2lang/dagro"
	"github.com/rivo/uniseg"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/engine"
	"guard/graph"
	"guard/ingest/text"
)

// The measures of a drawing, in pixels. The page's style sets the type in which they hold.
const (
	boxColumns  = 24
	boxLines    = 3
	columnWidth = 6.7
	lineHeight  = 15
	boxPadding  = 10
	boxWidth    = boxColumns*columnWidth + 2*boxPadding

	maxEffectsDrawn = 3
)

// provenance draws what lies behind a decision.
func provenance(x *engine.Explanation, onPage bool) g.Node {
	drawing, err := draw(withEffects(x), withEffects(nearest(x)), onPage, x.Cwd)
	if err != nil {
		drawing = h.P(say("The graph cannot be drawn: " + sentence(err)))
	}
	return card("Provenance", h.Div(h.Class("drawing "+tone(x.Outcome)), h.TabIndex("0"), drawing))
}

// nearest leaves the deciding path: each label's nearest trail, from its source on.
func nearest(x *engine.Explanation) *engine.Explanation {
	deciding := *x
	deciding.Trails = nil
	for _, trail := range x.Trails {
		if !slices.ContainsFunc(deciding.Trails, func(had engine.Trail) bool { return had.Label == trail.Label }) {
			trail.Steps = trail.Steps[slices.IndexFunc(trail.Steps, func(step engine.Step) bool { return step.Source }):]
			deciding.Trails = append(deciding.Trails, trail)
		}
	}
	return &deciding
}

// withEffects puts the effects at fault between the call and the decision, which a picture's last edge joins.
func withEffects(x *engine.Explanation) engine.Picture {
	picture := x.Picture()
	last := len(picture.Edges) - 1
	decided := picture.Edges[last]
	var edges []engine.PictureEdge
	for _, effect := range x.Effects {
		if atFault(x, effect) && effect.Verb != "runs" && len(edges) < 2*maxEffectsDrawn {
			node := engine.PictureNode{ID: "effect " + effect.ID, Kind: "effect", Title: effect.Verb, Text: effect.Object}
			picture.Nodes = append(picture.Nodes, node)
			edges = append(edges, engine.PictureEdge{From: decided.From, To: node.ID}, engine.PictureEdge{From: node.ID, To: decided.To})
		}
	}
	if edges != nil {
		picture.Edges = append(picture.Edges[:last], edges...)
	}
	return picture
}

func edgeWords(edge engine.PictureEdge) string {
	return map[graph.EdgeKind]string{
		graph.ContextEdge: "model saw it", graph.SpawnEdge: "handed on", graph.FileEdge: "via a file", graph.ValueEdge: "same value",
	}[graph.EdgeKind(edge.Kind)]
}

func draw(picture, lit engine.Picture, onPage bool, cwd string) (g.Node, error) {
	in, lines, index := dagro.DefaultLayoutInput(), make([][]string, len(picture.Nodes)), map[string]int{}
	in.RankSep, in.NodeSep, in.MarginX, in.MarginY = 30, 14, 2, 2
	// The deciding path comes first, so this makes it one column, which a phone shows whole.
	in.Align = "ul"
	for i, node := range picture.Nodes {
		index[node.ID], lines[i] = i, wrap(strings.ReplaceAll(node.Text, cwd+"/", ""))
		in.Nodes = append(in.Nodes, dagro.LayoutNode{ID: fmt.Sprint("n", i), Parent: -1, Width: boxWidth, Height: float64((len(lines[i])+1)*lineHeight + 2*boxPadding - 2)})
	}
	for i, edge := range picture.Edges {
		line := dagro.NewLayoutEdge(index[edge.From], index[edge.To])
		line.Name, line.HasName, line.LabelPos = fmt.Sprint(i), true, "c"
		if words := edgeWords(edge); words != "" {
			line.Width, line.Height = float64(len(words))*columnWidth, lineHeight
		}
		in.Edges = append(in.Edges, line)
	}
	var out dagro.LayoutOutput
	if err := dagro.LayoutTyped(&in, &out); err != nil {
		return nil, err
	}
	var shapes g.Group
	for i, edge := range picture.Edges {
		shapes = append(shapes, arrow(out.Edges[i], edgeWords(edge), slices.Contains(lit.Edges, edge)))
	}
	for i, node := range picture.Nodes {
		shape := box(node, lines[i], out.Nodes[i], slices.ContainsFunc(lit.Nodes, func(other engine.PictureNode) bool { return other.ID == node.ID }))
		if id, err := graph.ParseID(node.ID[1:]); onPage && node.Kind == string(graph.CallNode) && err == nil {
			shape = h.A(h.Href(decisionRoute(id)), shape)
		}
		shapes = append(shapes, shape)
	}
	return h.SVG(g.Attr("viewBox", fmt.Sprintf("0 0 %.0f %.0f", out.Width, out.Height)), number("width", out.Width),
		g.If(out.Width > 2.5*boxWidth, h.Class("wide")), h.Role("group"), h.Aria("label", "How data reached the call. The deciding path is lit."),
		g.El("defs", arrowhead("head"), arrowhead("lit-head")), shapes), nil
}

func number(name string, value float64) g.Node { return g.Attr(name, fmt.Sprintf("%.1f", value)) }

func litIf(lit bool, class string) g.Node {
	if lit {
		class += " lit"
	}
	return h.Class(class)
}

func arrowhead(id string) g.Node {
	return g.El("marker", h.ID(id), g.Attr("markerUnits", "userSpaceOnUse"), g.Attr("orient", "auto"),
		number("markerWidth", 8), number("markerHeight", 8), number("refX", 7), number("refY", 4), g.El("path", g.Attr("d", "M0 0 8 4 0 8z")))
}

// arrow rounds the corners of a route.
func arrow(route dagro.EdgeLayout, words string, lit bool) g.Node {
	points := route.Points
	path := fmt.Appendf(nil, "M%.1f %.1f", points[0].X, points[0].Y)
	for i := 1; i < len(points)-1; i++ {
		end := points[i+1]
		if i < len(points)-2 {
			end = dagro.Point{X: (points[i].X + end.X) / 2, Y: (points[i].Y + end.Y) / 2}
		}
		path = fmt.Appendf(path, "Q%.1f %.1f %.1f %.1f", points[i].X, points[i].Y, end.X, end.Y)
	}
	return g.El("g", litIf(lit, "edge"), g.El("path", g.Attr("d", string(path))),
		g.If(words != "", g.El("text", number("x", route.X), number("y", route.Y+3), g.Text(words))))
}

func box(node engine.PictureNode, lines []string, place dagro.NodeLayout, lit bool) g.Node {
	left, top := place.X-place.Width/2, place.Y-place.Height/2
	title := cmp.Or(node.Title, node.Kind)
	if node.Kind == string(graph.PromptNode) && title == "user" {
		title = "you"
	}
	var texts g.Group
	for i, line := range append([]string{text.Line(title, boxColumns)}, lines...) {
		texts = append(texts, g.El("text", g.If(i == 0, h.Class("title")), number("x", left+boxPadding), number("y", top+boxPadding+10+float64(i*lineHeight)), g.Text(line)))
	}
	return g.El("g", litIf(lit, "node "+node.Kind+"-node"), h.TitleEl(say(title+": "+node.Text)),
		g.El("rect", number("x", left), number("y", top), number("width", place.Width), number("height", place.Height), number("rx", 8)), texts)
}

// wrap fits a text into a box, between words where it can.
func wrap(whole string) (lines []string) {
	for paragraph := range strings.Lines(whole) {
		for rest := text.Line(paragraph, maxRowText); rest != ""; {
			end := fitting(rest)
			if space := strings.LastIndexByte(rest[:min(end+1, len(rest))], ' '); end < len(rest) && space > end/2 {
				end = space
			}
			lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
	}
	if len(lines) > boxLines {
		lines = append(lines[:boxLines-1], lines[boxLines-1]+"…")
	}
	return lines
}

// fitting returns how many bytes of a text fit on a line of a box.
func fitting(line string) (end int) {
	for graphemes, columns := uniseg.NewGraphemes(line), 0; graphemes.Next(); {
		if columns += graphemes.Width(); columns > boxColumns {
			break
		}
		_, end = graphemes.Positions()
	}
	return end
}
