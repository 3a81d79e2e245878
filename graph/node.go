package graph

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// ID numbers the nodes in the order of their arrival, from 1.
type ID uint64

const maxID = ID(math.MaxUint64)

// An id's low 24 bits are scrambled in print, so that a slip of the finger does not name the next decision.
const (
	scrambled  = 1<<24 - 1
	scramble   = 0x9e3779
	unscramble = 0xb382c9 // The inverse of scramble modulo 2^24.
)

func (id ID) String() string {
	var buffer [16]byte
	printed, _ := id.AppendText(buffer[:0])
	return string(printed)
}

// AppendText appends the id as users see it, in at least six digits. It never fails.
func (id ID) AppendText(to []byte) ([]byte, error) {
	number := uint64(id&^scrambled | id*scramble&scrambled)
	for sixth := uint64(1) << 20; sixth > max(number, 1); sixth >>= 4 {
		to = append(to, '0')
	}
	return strconv.AppendUint(to, number, 16), nil
}

// ParseID reads what [ID.String] writes.
func ParseID(printed string) (ID, error) {
	number, err := strconv.ParseUint(printed, 16, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not an id, which looks like 7f3a91", printed)
	}
	return ID(number&^scrambled | number*unscramble&scrambled), nil
}

// MarshalText prints the id as users see it.
func (id ID) MarshalText() ([]byte, error) { return id.AppendText(nil) }

// UnmarshalText reads the id as users see it.
func (id *ID) UnmarshalText(printed []byte) (err error) {
	*id, err = ParseID(string(printed))
	return err
}

// Kind says what a node stands for.
type Kind string

// The kinds of node.
const (
	StartNode    Kind = "start"    // a conversation takes over another's history
	PromptNode   Kind = "prompt"   // text reaches the model outside a call
	CallNode     Kind = "call"     // a call, with the decision on it
	ResultNode   Kind = "result"   // a call's outcome
	ApprovalNode Kind = "approval" // a person's answer
	RelabelNode  Kind = "relabel"  // a new label applies to earlier nodes
)

// EdgeKind says how one node follows from another.
type EdgeKind string

// The kinds of edge. Each points at the earlier node.
const (
	ContextEdge EdgeKind = "context" // the model had seen it
	SpawnEdge   EdgeKind = "spawn"   // a subagent, a resumed conversation or a fork starts from it
	FileEdge    EdgeKind = "file"    // it wrote a file that this one reads
	ValueEdge   EdgeKind = "value"   // the same secret is in both
	AnswerEdge  EdgeKind = "answer"  // this is the result of that call, or its approval
)

// Edge leads to an earlier node.
type Edge struct {
	Kind EdgeKind `json:"kind"`
	To   ID       `json:"to"`
}

// Node is one step of a conversation.
type Node struct {
	ID           ID        `json:"id"`
	Kind         Kind      `json:"kind"`
	Time         time.Time `json:"time"`
	Conversation string    `json:"conversation"`
	Position     int       `json:"position"`
	// Actor is the subagent that took the step, or "".
	Actor string `json:"actor,omitempty"`
	Tool  string `json:"tool,omitempty"`
	// Text says in one line what the step was.
	Text  string `json:"text,omitempty"`
	Edges []Edge `json:"edges,omitempty"`
	// Entries are the labels that came into the conversation here.
	Entries []Entry `json:"entries,omitempty"`
	// Tentative says that the call has not run yet, so that its entries may yet be withdrawn.
	Tentative bool `json:"tentative,omitempty"`
	// Withdraws is the tentative node whose call turned out not to run.
	Withdraws ID `json:"withdraws,omitempty"`
	// Flagged puts the node on the short list that [Store.Nodes] can keep to.
	Flagged bool `json:"flagged,omitempty"`
	// Data is the caller's own record.
	Data []byte `json:"-"`
}

// Link adds an edge, unless the node has it or it leads nowhere.
func (n *Node) Link(kind EdgeKind, to ID) {
	if to != 0 && !slices.Contains(n.Edges, Edge{kind, to}) {
		n.Edges = append(n.Edges, Edge{kind, to})
	}
}

// Linked returns where the node's first edge of that kind leads, or 0.
func (n *Node) Linked(kind EdgeKind) ID {
	for _, edge := range n.Edges {
		if edge.Kind == kind {
			return edge.To
		}
	}
	return 0
}

// A stored node is one line of JSON, followed by its data.
func (n *Node) encode() []byte {
	return append(append(mustJSON(n), '\n'), n.Data...)
}

func (n *Node) decode(stored []byte) error {
	header, data, _ := bytes.Cut(stored, []byte{'\n'})
	n.Data = bytes.Clone(data)
	return intoJSON(n)(header)
}

// Node returns one node, or [ErrNotFound].
func (s *Store) Node(id ID) (*Node, error) {
	node := &Node{}
	return node, s.db.View(func(txn *badger.Txn) error { return get(txn, nodeKey(id), node.decode) })
}

// Range selects nodes by id.
type Range struct {
	// After and Before are exclusive bounds. Zero means none.
	After, Before ID
	NewestFirst   bool
	OnlyFlagged   bool
}

// Nodes yields the nodes of all conversations. It stops after an error.
func (s *Store) Nodes(within Range) iter.Seq2[*Node, error] {
	space, last := byte(nodeSpace), within.Before-1
	if within.OnlyFlagged {
		space = flagSpace
	}
	from := within.After + 1
	if within.NewestFirst {
		from = last
	}
	return func(yield func(*Node, error) bool) {
		txn := s.db.NewTransaction(false)
		defer txn.Discard()
		for item := range scan(txn, []byte{space}, numberKey(space, uint64(from)), within.NewestFirst) {
			id, node := idIn(item.Key()), &Node{}
			if id <= within.After || id > last {
				return
			}
			var err error
			if within.OnlyFlagged {
				err = get(txn, nodeKey(id), node.decode)
			} else {
				err = valueOf(item, node.decode)
			}
			if !yield(node, err) || err != nil {
				return
			}
		}
	}
}
