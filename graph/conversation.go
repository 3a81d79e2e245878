package graph

import (
	"errors"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// maxTentative bounds the calls of a conversation that have yet to run. Older ones count as having run.
const maxTentative = 16

// Conversation is what is known of a conversation without walking it.
type Conversation struct {
	Head
	state state
	// merged is the settled and the tentative entries together, until either changes.
	merged Ancestry
}

// Head is the part of a conversation that changes at every step.
type Head struct {
	Key string `json:"key"`
	// Last is the newest node.
	Last ID `json:"last"`
	// Position counts the prompts and calls.
	Position int       `json:"position"`
	Updated  time.Time `json:"updated"`

	// The rest is the caller's to keep.
	Cwd     string `json:"cwd,omitempty"`
	Cursor  string `json:"cursor,omitempty"`
	Checked int    `json:"checked,omitempty"`
	Asked   int    `json:"asked,omitempty"`
	Denied  int    `json:"denied,omitempty"`
	// Recent holds the last few calls, the newest first.
	Recent []ID `json:"recent,omitempty"`
}

// state is the part that changes rarely.
type state struct {
	Settled   Ancestry            `json:"settled"`
	Tentative []tentative         `json:"unsettled,omitempty"`
	Sets      map[string][]string `json:"sets,omitempty"`
}

// tentative sums up the entries of a call that may yet be refused.
type tentative struct {
	Node    ID       `json:"node"`
	Entries Ancestry `json:"entries"`
}

func newConversation(key string) *Conversation {
	return &Conversation{Head: Head{Key: key}, state: state{Settled: Ancestry{}, Sets: map[string][]string{}}}
}

// Ancestry returns the labels that the model has met, or may have. The caller must not change it.
func (c *Conversation) Ancestry() Ancestry {
	if len(c.state.Tentative) == 0 {
		return c.state.Settled
	}
	if c.merged == nil {
		c.merged = maps.Clone(c.state.Settled)
		for _, call := range c.state.Tentative {
			c.merged.absorb(call.Entries)
		}
	}
	return c.merged
}

// Set returns the sorted members of one of the conversation's small sets. The caller must not change it.
func (c *Conversation) Set(name string) []string { return c.state.Sets[name] }

// Has reports whether one of the conversation's small sets has the member.
func (c *Conversation) Has(name, member string) bool {
	_, found := slices.BinarySearch(c.state.Sets[name], member)
	return found
}

// Conversation returns a conversation as last committed. One that is unknown is empty.
func (s *Store) Conversation(key string) (*Conversation, error) {
	conversation := newConversation(key)
	return conversation, s.db.View(func(txn *badger.Txn) error {
		for space, target := range map[byte]any{headSpace: &conversation.Head, stateSpace: &conversation.state} {
			if err := getJSON(txn, keyOf(space, key), target); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		return nil
	})
}

// Conversations returns the heads of all conversations, the most recent first.
func (s *Store) Conversations() (heads []Head, err error) {
	err = s.db.View(func(txn *badger.Txn) error {
		for item := range scan(txn, []byte{headSpace}, nil, false) {
			var head Head
			if err := valueOf(item, intoJSON(&head)); err != nil {
				return err
			}
			heads = append(heads, head)
		}
		return nil
	})
	slices.SortFunc(heads, func(a, b Head) int { return b.Updated.Compare(a.Updated) })
	return heads, err
}

// Walk yields a node and all that the model had seen before it, the newest first
// within each conversation, as far back as retention has left them. It stops after an error.
func (s *Store) Walk(from ID) iter.Seq2[*Node, error] {
	return func(yield func(*Node, error) bool) {
		for waiting := []ID{from}; len(waiting) > 0; {
			node, err := s.Node(waiting[0])
			waiting = waiting[1:]
			if errors.Is(err, ErrNotFound) {
				continue
			}
			if !yield(node, err) || err != nil {
				return
			}
			waiting = append(waiting, node.Linked(ContextEdge))
			if node.Kind == StartNode {
				waiting = append(waiting, node.Linked(SpawnEdge))
			}
		}
	}
}
