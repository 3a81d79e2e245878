package engine

import (
	"encoding/json"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// historyPageBytes keeps a page small enough for one reply of the daemon.
const historyPageBytes = 2 << 20

// HistoryPage is a stretch of the stored history, for [Replay.PlayStored].
type HistoryPage struct {
	Nodes []StoredNode `json:"nodes"`
	// Last is where the next page starts, and Newest where the history ends.
	Last   graph.ID `json:"last"`
	Newest graph.ID `json:"newest"`
}

// StoredNode is what a replay needs of a node.
type StoredNode struct {
	ID           graph.ID   `json:"id"`
	Kind         graph.Kind `json:"kind"`
	Conversation string     `json:"conversation"`
	// Call is the call that a result answers, and Parent the conversation that a start takes over.
	Call    graph.ID `json:"call,omitempty"`
	Parent  string   `json:"parent,omitempty"`
	Refused bool     `json:"refused,omitempty"`
	Data    []byte   `json:"data,omitempty"`
}

// History returns the next page of the stored history. Zero asks for the first.
func (e *Engine) History(after graph.ID) (*HistoryPage, error) {
	page, size := &HistoryPage{}, 0
	page.Newest, _ = e.store.Newest()
	page.Last = page.Newest
	for node, err := range e.store.Nodes(graph.Range{After: after, Before: page.Newest + 1}) {
		if err != nil {
			return nil, err
		}
		stored := StoredNode{
			ID: node.ID, Kind: node.Kind, Conversation: node.Conversation,
			Call: node.Linked(graph.AnswerEdge), Refused: node.Text == refusal, Data: node.Data,
		}
		if node.Kind == graph.StartNode {
			stored.Parent = e.stepNode(node.Linked(graph.SpawnEdge)).Conversation
		}
		page.Nodes = append(page.Nodes, stored)
		if size += len(node.Data); size > historyPageBytes {
			page.Last = node.ID
			break
		}
	}
	return page, nil
}

// runningCall is a stored call whose result has not come yet.
type runningCall struct {
	*step
	record *record
}

// PlayStored judges a page's calls on the facts that were stored with them, and compares with the verdicts of the time.
// The shipped labels are taken as they were stored, and all others are worked out again.
func (r *Replay) PlayStored(page *HistoryPage) error {
	records, err := decodeRecords(page.Nodes)
	for i := 0; i < len(page.Nodes) && err == nil; i++ {
		switch node := page.Nodes[i]; {
		case records[i] != nil:
			err = r.playStep(node, records[i])
		case node.Kind == graph.ResultNode:
			err = r.playResult(node)
		case node.Parent != "":
			err = r.candidate.update(node.Conversation, func(tx *graph.Tx) error {
				inherit(tx, node.Parent)
				return nil
			})
		}
	}
	return err
}

// decodeRecords works in parallel, since decoding costs more than judging.
func decodeRecords(nodes []StoredNode) ([]*record, error) {
	records, workers := make([]*record, len(nodes)), runtime.GOMAXPROCS(0)
	var group errgroup.Group
	for first := range workers {
		group.Go(func() (err error) {
			for i := first; i < len(nodes) && err == nil; i += workers {
				if node := nodes[i]; node.Kind == graph.CallNode || node.Kind == graph.PromptNode {
					records[i], err = recordOf(&graph.Node{ID: node.ID, Kind: node.Kind, Data: node.Data})
				}
			}
			return err
		})
	}
	return records, group.Wait()
}

func isOwn(label *rego.Package) bool { return label.Layer != rego.ShippedName }

func (r *Replay) playStep(node StoredNode, then *record) error {
	in, err := r.candidate.visit(node.Conversation, then.Input.Call.Cwd)
	if err != nil {
		return err
	}
	s := in.stepOf(then.Input)
	s.command = then.Command
	return s.commit(func(tx *graph.Tx) error {
		s.labelOwn(tx)
		// Guard learned too late of an observed call, and so would any policy.
		if then.Outcome != Observed {
			now, err := s.decide()
			if err != nil {
				return err
			}
			r.Report.add(then.Decision, s.judged(node.ID.String(), now.Decision))
		}
		if then.Outcome.verdict() == ingest.Deny || !s.hasOwnLabels() {
			return nil
		}
		s.node.Kind, s.node.Entries, s.node.Tentative = node.Kind, s.entries(), node.Kind == graph.CallNode
		if then.Changes = s.expectChanges(tx); len(s.own) > 0 || len(then.Changes.Kept) > 0 {
			tx.Append(&s.node)
			s.labelFiles(tx, s.node.ID, s.node.Time)
		}
		if node.Kind == graph.CallNode {
			r.running[node.ID] = &runningCall{s, then}
		}
		return nil
	})
}

func (s *step) hasOwnLabels() bool {
	return slices.ContainsFunc(s.active.Policies, func(policy *rego.Policy) bool { return slices.ContainsFunc(policy.Labels(), isOwn) })
}

// labelOwn keeps the shipped labels of a stored input, and replaces the others with those of the replay's own history.
func (s *step) labelOwn(tx *graph.Tx) {
	notShipped := func(label string) bool {
		return !slices.ContainsFunc(s.active.Policies[0].Labels(), func(known *rego.Package) bool { return known.Name == label && !isOwn(known) })
	}
	ancestry := lineages(tx.Ancestry())
	maps.DeleteFunc(s.input.Ancestry, func(label string, _ Lineage) bool { return notShipped(label) })
	maps.Copy(ancestry, s.input.Ancestry)
	s.input.Ancestry = ancestry
	shipped := make([][]string, len(s.effects))
	for i, effect := range s.effects {
		shipped[i] = slices.DeleteFunc(effect.Base().Labels, notShipped)
	}
	s.label(tx, isOwn)
	for i, effect := range s.effects {
		effect.Base().Labels = append(effect.Base().Labels, shipped[i]...)
	}
}

func (r *Replay) playResult(node StoredNode) error {
	call := r.running[node.Call]
	if call == nil {
		return nil
	}
	delete(r.running, node.Call)
	s := call.stepOf(call.input)
	s.command, s.node.Kind = call.command, graph.ResultNode
	return s.commit(func(tx *graph.Tx) error {
		if node.Refused {
			tx.Withdraw(call.node.ID, &s.node)
			return nil
		}
		if err := json.Unmarshal(node.Data, &s.input.Result); err != nil {
			return err
		}
		s.label(tx, isOwn)
		tx.Confirm(call.node.ID)
		if s.node.Entries = uncounted(s.entries(), &call.node, &graph.Progress{}); len(s.node.Entries) > 0 {
			tx.Append(&s.node)
		}
		s.labelLate(tx, &call.node)
		s.settleFiles(tx, &call.node, call.record.Changes, s.input.Result.OK)
		return nil
	})
}
