package graph

import "github.com/dgraph-io/badger/v4"

// Progress is how far a call has got. It lets events come twice, late or not at all.
type Progress struct {
	Node ID `json:"node"`
	// Digest tells the call from another that has the same id. It is zero where any call fits.
	Digest uint64 `json:"digest,omitempty"`
	// Ended says that the call has a result, Read that the result had text, and Refused that the call did not run.
	Ended   bool `json:"ended,omitempty"`
	Read    bool `json:"read,omitempty"`
	Refused bool `json:"refused,omitempty"`
	// Labelled holds, by file and until the call ends, the labels that the file has from this call alone.
	Labelled map[string][]string `json:"labelled,omitempty"`
	// Approval is the node at which a person's approval was recorded.
	Approval ID `json:"approval,omitempty"`
	// Counted holds the label and the effect of each entry that the call's results have made.
	Counted [][2]string `json:"counted,omitempty"`
}

// Progress finds one of the conversation's calls by the agent's own id for it.
func (t *Tx) Progress(call string) (progress Progress, found bool) {
	found = t.read(keyOf(callSpace, call, t.Key), intoJSON(&progress))
	return progress, found
}

// SetProgress files a call under the agent's own id for it.
func (t *Tx) SetProgress(call string, progress Progress) {
	t.put(keyOf(callSpace, call, t.Key), mustJSON(progress))
}

// CallsWithID returns the node of the call with the agent's id in each conversation that has one.
func (s *Store) CallsWithID(call string) (nodes []ID, err error) {
	err = s.db.View(func(txn *badger.Txn) error {
		for item := range scan(txn, keyOf(callSpace, call), nil, false) {
			var progress Progress
			if err := valueOf(item, intoJSON(&progress)); err != nil {
				return err
			}
			nodes = append(nodes, progress.Node)
		}
		return nil
	})
	return nodes, err
}
