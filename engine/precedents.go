package engine

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"guard/engine/layers"
	"guard/graph"
	"guard/ingest"
)

// maxPrecedents bounds the steps that are gathered for one decision.
const maxPrecedents = 40

// Case is a decision with all that it takes to bring it about again. It holds no secret.
type Case struct {
	Decision *Decision        `json:"decision"`
	Policy   *layers.Snapshot `json:"policy"`
	// Steps are the calls and prompts that brought in its labels, the oldest first, and then the call itself.
	Steps []Precedent `json:"steps"`
}

// Precedent is a stored call or prompt. Its input has the result, if one came.
type Precedent struct {
	// Conversation is "" for a step that the decision's own conversation has seen.
	Conversation string `json:"conversation"`
	Command      string `json:"command"`
	Input        *Input `json:"input"`
}

// Case gathers the decision with an id or, given "", the last ask or deny.
func (e *Engine) Case(id string) (*Case, error) {
	call, r, err := e.findOrLast(id)
	if err != nil {
		return nil, err
	}
	gathered := &Case{Decision: decisionOf(call, r)}
	if gathered.Policy, err = e.snapshot(r.Policy); err != nil {
		return nil, err
	}
	seen, pending := map[graph.ID]bool{}, []graph.ID{call.ID}
	for _, lineage := range slices.Sorted(maps.Keys(r.Input.Ancestry)) {
		for _, source := range r.Input.Ancestry[lineage].Sources {
			seen[e.stepNode(parseIDs(source.Node)[0]).ID] = true
			pending = append(pending, parseIDs(append(source.Path, source.Node)...)...)
		}
	}
	for _, node := range e.behind(append(pending, e.makers(call, r.Input)...)) {
		if stored, err := recordOf(node); err == nil {
			step := Precedent{Command: stored.Command, Input: stored.Input}
			if !seen[node.ID] && node.Conversation != call.Conversation {
				step.Conversation = node.Conversation
			}
			if node.Kind == graph.CallNode {
				step.Input.Result = e.resultOf(node)
			}
			gathered.Steps = append(gathered.Steps, step)
		}
	}
	return gathered, nil
}

// behind returns the steps with those ids, and those that wrote their files or showed their secrets, in order.
func (e *Engine) behind(pending []graph.ID) []*graph.Node {
	nodes, last := map[graph.ID]*graph.Node{}, pending[0]
	for ; len(pending) > 0 && len(nodes) < maxPrecedents; pending = pending[1:] {
		node := e.stepNode(pending[0])
		if nodes[node.ID] != nil || node.ID > last {
			continue
		}
		nodes[node.ID] = node
		for _, edge := range node.Edges {
			if edge.Kind == graph.FileEdge || edge.Kind == graph.ValueEdge {
				pending = append(pending, edge.To)
			}
		}
	}
	return slices.SortedFunc(maps.Values(nodes), func(a, b *graph.Node) int { return cmp.Compare(a.ID, b.ID) })
}

// makers returns the conversation's recent calls that wrote what the call runs or deletes.
func (e *Engine) makers(call *graph.Node, input *Input) (ids []graph.ID) {
	wanted, walked := map[string]bool{}, 0
	for _, executed := range input.Executes {
		wanted[executed.Path] = true
	}
	for _, deleted := range input.Deletes {
		wanted[deleted.Path] = true
	}
	delete(wanted, "")
	for node, err := range e.store.Walk(call.Linked(graph.ContextEdge)) {
		if walked++; err != nil || len(wanted) == 0 || walked > promptSearch {
			break
		}
		r, err := recordOf(node)
		if err != nil || r.Outcome.verdict() == ingest.Deny {
			continue
		}
		for _, write := range r.Input.Writes {
			if wanted[write.Path] {
				ids = append(ids, node.ID)
				delete(wanted, write.Path)
			}
		}
	}
	return ids
}

// resultOf returns nil if no result follows the call closely.
func (e *Engine) resultOf(call *graph.Node) (result *ResultInput) {
	const search = 2000
	for node, err := range e.store.Nodes(graph.Range{After: call.ID, Before: call.ID + search}) {
		if err != nil || node.Kind == graph.ResultNode && node.Linked(graph.AnswerEdge) == call.ID && json.Unmarshal(node.Data, &result) == nil {
			break
		}
	}
	return result
}
