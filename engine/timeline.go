package engine

import (
	"cmp"
	"slices"

	"guard/graph"
)

// Conversations returns the heads of the conversations that have made a call, the most recent first.
func (e *Engine) Conversations() ([]graph.Head, error) {
	heads, err := e.store.Conversations()
	return slices.DeleteFunc(heads, func(head graph.Head) bool { return head.Checked == 0 }), err
}

// Timeline is a stretch of one conversation.
type Timeline struct {
	graph.Head
	// Moments are in the order in which they happened.
	Moments []*Moment
	// Older is the node at which the stretch before this one ends, or 0 if there is none.
	Older graph.ID
}

// Moment is a prompt, a call, a person's answer or the start of a fork.
type Moment struct {
	// The entries of a call include those of its results.
	*graph.Node
	// Decision is nil for all but a call.
	Decision *Decision
	// Result is "ran", "failed" or "refused" once a call has one.
	Result string
}

// Timeline returns at most limit moments of a conversation, up to a node or, given 0, to its end.
func (e *Engine) Timeline(key string, until graph.ID, limit int) (*Timeline, error) {
	conversation, err := e.store.Conversation(key)
	if err != nil {
		return nil, err
	}
	timeline, results := &Timeline{Head: conversation.Head}, map[graph.ID][]*graph.Node{}
	for node, err := range e.store.Walk(cmp.Or(until, conversation.Last)) {
		if err != nil {
			return nil, err
		}
		if node.Conversation != key {
			break
		}
		if len(timeline.Moments) == limit {
			timeline.Older = node.ID
			break
		}
		moment := &Moment{Node: node}
		switch node.Kind {
		case graph.ResultNode:
			call := node.Linked(graph.AnswerEdge)
			results[call] = append(results[call], node)
			continue
		case graph.CallNode:
			if moment.Decision, err = skim(node); err != nil {
				return nil, err
			}
			for _, result := range results[node.ID] {
				moment.Result, node.Entries = result.Text, append(node.Entries, result.Entries...)
			}
		case graph.RelabelNode:
			continue
		case graph.PromptNode, graph.ApprovalNode, graph.StartNode:
		}
		timeline.Moments = append(timeline.Moments, moment)
	}
	slices.Reverse(timeline.Moments)
	return timeline, nil
}
