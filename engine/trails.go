package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"guard/graph"
)

// promptSearch bounds the walk back from a source to the prompt that led to it.
const promptSearch = 200

// Trail is one way by which labelled data could reach a call.
type Trail struct {
	Label string `json:"label"`
	// Count is how many sources of the label the conversation had. Only the nearest have a trail.
	Count int `json:"count"`
	// Steps run from the prompt that led to the source, through the source, to the call itself.
	Steps []Step `json:"steps"`
}

// Step is one node on a trail.
type Step struct {
	Node graph.ID   `json:"node"`
	Kind graph.Kind `json:"kind"`
	// Time is zero for a node that retention has removed.
	Time     time.Time `json:"time,omitzero"`
	Tool     string    `json:"tool"`
	Text     string    `json:"text"`
	Subagent string    `json:"subagent,omitempty"`
	// Elsewhere says that the step belongs to another conversation.
	Elsewhere bool `json:"elsewhere,omitempty"`
	// Source says that the label begins here, at Target, and Detail names the secrets or the hidden text.
	Source bool   `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Edge leads to the next step. The last has none.
	Edge graph.EdgeKind `json:"edge,omitempty"`
}

// trails follows the labels that the effects at fault carry, and those whose ancestry the rules at fault test.
func (e *Engine) trails(call *graph.Node, r *record) (trails []Trail) {
	followed := map[string]bool{}
	for _, finding := range slices.Concat(r.Decision.Findings, r.Decision.Lifted) {
		carried := r.Carried[finding.At]
		for _, label := range slices.Sorted(maps.Keys(carried)) {
			if origin := carried[label]; !followed["data "+label] && len(origin.Path) > 0 {
				followed["data "+label] = true
				trails = append(trails, Trail{Label: label, Count: 1, Steps: e.steps(call, origin, 0)})
			}
		}
		for _, label := range finding.Ancestry {
			if lineage := r.Input.Ancestry[label]; !followed[label] {
				followed[label] = true
				for _, source := range lineage.Sources {
					origin := graph.Origin{Target: source.Target, Detail: source.Detail, Path: parseIDs(source.Path...)}
					trails = append(trails, Trail{Label: label, Count: lineage.Count, Steps: e.steps(call, origin, parseIDs(source.Node)[0])})
				}
			}
		}
	}
	return trails
}

func parseIDs(printed ...string) []graph.ID {
	ids := make([]graph.ID, len(printed))
	for i := range printed {
		ids[i], _ = graph.ParseID(printed[i]) // The engine printed them. An id of zero names no node.
	}
	return ids
}

// steps lays out the data's path, then the node at which the model saw it, if it did, then the call.
func (e *Engine) steps(call *graph.Node, origin graph.Origin, seenAt graph.ID) (steps []Step) {
	var nodes []*graph.Node
	for _, id := range append(slices.Clone(origin.Path), seenAt) {
		if id != 0 {
			nodes = append(nodes, e.stepNode(id))
		}
	}
	nodes = append(nodes, call)
	for i, node := range nodes {
		step := stepAt(node, call)
		switch {
		case i == len(nodes)-1:
		case i == len(nodes)-2 && seenAt != 0 && (node.Actor != call.Actor || step.Elsewhere):
			step.Edge = graph.SpawnEdge
		case i == len(nodes)-2 && seenAt != 0:
			step.Edge = graph.ContextEdge
		case i == 0 && origin.Target == "":
			step.Edge = graph.ValueEdge
		default:
			step.Edge = graph.FileEdge
		}
		steps = append(steps, step)
	}
	steps[0].Source, steps[0].Target, steps[0].Detail = true, origin.Target, origin.Detail
	if prompt := e.promptBefore(nodes[0]); prompt != nil {
		first := stepAt(prompt, call)
		first.Edge = graph.ContextEdge
		steps = slices.Insert(steps, 0, first)
	}
	return steps
}

// stepNode returns the node that a person knows a step by, which for a result is its call.
func (e *Engine) stepNode(id graph.ID) *graph.Node {
	node, err := e.store.Node(id)
	if err != nil {
		return &graph.Node{ID: id, Text: "(past its retention)"}
	}
	if node.Kind == graph.ResultNode {
		return e.stepNode(node.Linked(graph.AnswerEdge))
	}
	return node
}

func stepAt(node, call *graph.Node) Step {
	return Step{
		Node: node.ID, Kind: cmp.Or(node.Kind, graph.CallNode), Time: node.Time, Tool: node.Tool, Text: node.Text, Subagent: node.Actor,
		Elsewhere: node.Conversation != "" && node.Conversation != call.Conversation,
	}
}

func (e *Engine) promptBefore(source *graph.Node) *graph.Node {
	if source.Kind == graph.PromptNode {
		return nil
	}
	walked := 0
	for node, err := range e.store.Walk(source.Linked(graph.ContextEdge)) {
		if walked++; err != nil || walked > promptSearch {
			break
		}
		if node.Kind == graph.PromptNode && node.Tool == "user" {
			return node
		}
	}
	return nil
}
