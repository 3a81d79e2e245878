package engine

import (
	"encoding/json"
	"maps"
	"slices"

	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// maxRelabelled bounds how far back a new label is applied, so that the check which waits for it stays within its deadline.
const maxRelabelled = 20_000

// adoptLabels applies the labels that are new or changed to the conversation's earlier steps.
func (v *visit) adoptLabels() error {
	conversation, err := v.store.Conversation(v.conversation)
	if err != nil {
		return err
	}
	fresh := map[string]bool{}
	applied := []string{v.active.LabelRevision}
	for _, policy := range v.active.Policies {
		for _, label := range policy.Labels() {
			if !conversation.Has(labelsSet, label.Digest) {
				fresh[label.Name], applied = true, append(applied, label.Digest)
			}
		}
	}
	if len(fresh) > 0 && conversation.Last != 0 {
		if err := v.relabel(conversation.Last, fresh); err != nil {
			return err
		}
	}
	return v.update(v.conversation, func(tx *graph.Tx) error {
		tx.AddTo(labelsSet, applied...)
		return nil
	})
}

// past is what the walk back through a conversation gathers.
type past struct {
	steps   []*graph.Node
	results map[graph.ID]*ResultInput
	refused map[graph.ID]bool
	counted map[pastEntry]bool
}

type pastEntry struct {
	label, effect string
	position      int
}

func (v *visit) gather(last graph.ID) (*past, error) {
	p := &past{results: map[graph.ID]*ResultInput{}, refused: map[graph.ID]bool{}, counted: map[pastEntry]bool{}}
	for node, err := range v.store.Walk(last) {
		if err != nil {
			return nil, err
		}
		for _, entry := range node.Entries {
			p.counted[pastEntry{entry.Label, entry.Effect, entry.Position}] = true
		}
		call, result := node.Linked(graph.AnswerEdge), &ResultInput{}
		switch {
		case node.Kind == graph.CallNode || node.Kind == graph.PromptNode:
			p.steps = append(p.steps, node)
		case node.Text == refusal:
			p.refused[call] = true
		case node.Kind == graph.ResultNode && json.Unmarshal(node.Data, result) == nil:
			p.results[call] = result
		}
		if len(p.steps) == maxRelabelled {
			break
		}
	}
	return p, nil
}

func (v *visit) relabel(last graph.ID, fresh map[string]bool) error {
	p, err := v.gather(last)
	if err != nil {
		return err
	}
	for _, node := range slices.Backward(p.steps) {
		r, err := recordOf(node)
		if err != nil {
			return err
		}
		if r.Outcome.verdict() == ingest.Deny || p.refused[node.ID] {
			continue
		}
		if r.Input.Result == nil {
			r.Input.Result = p.results[node.ID]
		}
		s := v.stepOf(r.Input)
		s.command = r.Command
		if err := s.commit(func(tx *graph.Tx) error { return s.labelAgain(tx, node, p, fresh) }); err != nil {
			return err
		}
	}
	return nil
}

func (s *step) labelAgain(tx *graph.Tx, node *graph.Node, p *past, fresh map[string]bool) error {
	s.label(tx, func(label *rego.Package) bool { return fresh[label.Name] })
	// Files now carry labels that they got after this step, so only the new labels are followed.
	for _, write := range s.input.Writes {
		carried := s.carried[write.ID]
		maps.DeleteFunc(carried, func(label string, _ graph.Origin) bool { return !fresh[label] })
		if len(carried) > 0 && writesContent(write) {
			s.labelFile(tx, write, node.ID, node.Time)
		}
	}
	added := &graph.Node{Kind: graph.RelabelNode, Text: "a new label applies"}
	for _, entry := range s.entries() {
		if fresh[entry.Label] && !p.counted[pastEntry{entry.Label, entry.Effect, entry.Position}] {
			entry.Node = node.ID
			added.Entries = append(added.Entries, entry)
		}
	}
	if len(added.Entries) > 0 {
		tx.Append(added)
	}
	return nil
}
