package engine

import (
	"slices"
	"strings"

	"guard/graph"
)

// Picture is the part of the graph that lies behind a decision, ready to be drawn.
type Picture struct {
	Nodes []PictureNode `json:"nodes"`
	Edges []PictureEdge `json:"edges"`
}

// PictureNode is a prompt, a call, a file, a secret, a host or the decision.
type PictureNode struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// PictureEdge points the way that the data flows.
type PictureEdge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind string `json:"kind"`
}

// Picture joins the trails into one graph that ends in the decision.
func (x *Explanation) Picture() Picture {
	var picture Picture
	for _, trail := range x.Trails {
		for i, step := range trail.Steps {
			picture.node(PictureNode{"n" + step.Node.String(), string(step.Kind), step.Tool, step.Text})
			if step.Source && (step.Target != "" || step.Detail != "") {
				source := PictureNode{"s" + step.Node.String() + trail.Label, "source", trail.Label, strings.Trim(step.Target+"\n"+step.Detail, "\n")}
				picture.node(source)
				picture.edge(PictureEdge{source.ID, "n" + step.Node.String(), "read"})
			}
			if step.Edge != "" {
				picture.edge(PictureEdge{"n" + step.Node.String(), "n" + trail.Steps[i+1].Node.String(), string(step.Edge)})
			}
		}
	}
	call := "n" + x.ID.String()
	picture.node(PictureNode{call, string(graph.CallNode), x.Tool, x.Answer().Target})
	picture.node(PictureNode{"decision", "decision", string(x.Outcome), strings.Join(x.Rules(), ", ")})
	picture.edge(PictureEdge{call, "decision", "decided"})
	return picture
}

func (p *Picture) node(node PictureNode) {
	if !slices.ContainsFunc(p.Nodes, func(had PictureNode) bool { return had.ID == node.ID }) {
		p.Nodes = append(p.Nodes, node)
	}
}

func (p *Picture) edge(edge PictureEdge) {
	if !slices.Contains(p.Edges, edge) {
		p.Edges = append(p.Edges, edge)
	}
}
