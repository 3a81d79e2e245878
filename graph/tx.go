package graph

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"
)

const withdrawnNote = "withdrawn:"

// Tx is a change to one conversation. Its reads see what is committed, and also its own files. Its first
// error fails the whole [Store.Update], so that callers need not check each step.
type Tx struct {
	*Conversation
	store *Store
	now   time.Time
	txn   *badger.Txn
	err   error

	writes       []write
	files        map[string]File
	writing      bool
	newest       ID
	stateChanged bool
}

// WriteError says that a change was sound and could not be stored, as on a full disk. It may succeed later.
type WriteError struct{ error }

func (e WriteError) Unwrap() error { return e.error }

// write sets a key, or deletes it if value is nil.
type write struct{ key, value []byte }

// Update runs change with the conversation locked, and stores what it did unless it fails.
func (s *Store) Update(key string, now time.Time, change func(*Tx) error) (err error) {
	if err := s.damaged(); err != nil {
		return err
	}
	s.locks.Lock(key)
	defer func() { err = cmp.Or(err, s.locks.Unlock(key)) }()
	conversation, cached := s.conversations.Get(key)
	if !cached {
		if conversation, err = s.Conversation(key); err != nil {
			return err
		}
	}
	// It goes back into the cache only if the change is stored.
	s.conversations.Remove(key)
	tx := &Tx{Conversation: conversation, store: s, now: now}
	defer tx.end()
	cwd, cursor := tx.Cwd, tx.Cursor
	if err := cmp.Or(change(tx), tx.err); err != nil {
		return err
	}
	if len(tx.writes)+len(tx.files) > 0 || tx.stateChanged || tx.Cwd != cwd || tx.Cursor != cursor {
		if err := tx.commit(); err != nil {
			return WriteError{err}
		}
	}
	s.conversations.Add(key, conversation)
	return nil
}

func (t *Tx) badger() *badger.Txn {
	if t.txn == nil {
		t.txn = t.store.db.NewTransaction(true)
	}
	return t.txn
}

// read reports whether the key exists.
func (t *Tx) read(key []byte, into func([]byte) error) bool {
	return t.found(get(t.badger(), key, into))
}

func (t *Tx) found(err error) bool {
	if !errors.Is(err, ErrNotFound) {
		t.err = cmp.Or(t.err, err)
	}
	return err == nil
}

func (t *Tx) put(key, value []byte) { t.writes = append(t.writes, write{key, packed(value)}) }

func (t *Tx) lockWriter() {
	if !t.writing {
		t.store.writer.Lock()
		t.writing, t.newest = true, t.store.newest
	}
}

func (t *Tx) commit() error {
	t.Updated = t.now
	t.putFiles()
	if t.stateChanged {
		t.put(keyOf(stateSpace, t.Key), mustJSON(t.state))
	}
	t.put(keyOf(headSpace, t.Key), mustJSON(t.Head))
	size := 0
	for _, w := range t.writes {
		size += len(w.key) + len(w.value)
	}
	t.lockWriter()
	if err := t.store.space.allow(size); err != nil {
		return err
	}
	// Even a change that fails half-way has used its ids.
	t.store.newest = t.newest
	for _, w := range t.writes {
		if err := t.apply(w); err != nil {
			return err
		}
	}
	if err := t.badger().Commit(); err != nil {
		return err
	}
	t.store.files.follow(t.files)
	close(t.store.appended)
	t.store.appended = make(chan struct{})
	return nil
}

// apply splits a change that is too large for one transaction. The head comes last, so a part of it never counts as a step.
func (t *Tx) apply(w write) (err error) {
	if w.value == nil {
		err = t.badger().Delete(w.key)
	} else {
		err = t.badger().Set(w.key, w.value)
	}
	if !errors.Is(err, badger.ErrTxnTooBig) {
		return err
	}
	if err := t.txn.Commit(); err != nil {
		return err
	}
	t.txn = nil
	return t.apply(w)
}

func (t *Tx) end() {
	if t.txn != nil {
		t.txn.Discard()
	}
	if t.writing {
		t.store.writer.Unlock()
	}
}

// NextID returns the id that the next appended node gets. From here on the
// transaction holds up all other writers, so slow work belongs before it.
func (t *Tx) NextID() ID {
	t.lockWriter()
	return t.newest + 1
}

// Append adds a node to the conversation and counts its entries. A prompt or a call takes the next position.
// An entry that names no node belongs to this one.
func (t *Tx) Append(node *Node) {
	node.ID, node.Time, node.Conversation = t.NextID(), t.now, t.Key
	if node.Kind == PromptNode || node.Kind == CallNode {
		t.Position++
	}
	node.Position = t.Position
	node.Link(ContextEdge, t.Last)
	t.newest, t.Last = node.ID, node.ID
	for i := range node.Entries {
		node.Entries[i].Node = cmp.Or(node.Entries[i].Node, node.ID)
	}
	t.count(node)
	t.put(nodeKey(node.ID), node.encode())
	if node.Flagged {
		t.put(numberKey(flagSpace, uint64(node.ID)), []byte{})
	}
}

func (t *Tx) count(node *Node) {
	if len(node.Entries) == 0 {
		return
	}
	t.stateChanged, t.merged = true, nil
	if !node.Tentative {
		t.state.Settled.Add(node.Entries...)
		return
	}
	call := tentative{node.ID, Ancestry{}}
	call.Entries.Add(node.Entries...)
	t.state.Tentative = append(t.state.Tentative, call)
	if len(t.state.Tentative) > maxTentative {
		t.Confirm(t.state.Tentative[0].Node)
	}
}

// Confirm makes a tentative node's entries last.
func (t *Tx) Confirm(id ID) { t.state.Settled.absorb(t.takeTentative(id)) }

// Withdraw takes back a tentative node's entries, and says so in the node that is about to be appended.
func (t *Tx) Withdraw(id ID, by *Node) {
	if t.takeTentative(id) != nil {
		by.Withdraws = id
		t.SetNote(withdrawnNote+id.String(), "yes")
	}
}

// Withdrawn reports whether a node's entries have been taken back.
func (t *Tx) Withdrawn(id ID) bool { return t.Note(withdrawnNote+id.String()) != "" }

func (t *Tx) takeTentative(id ID) Ancestry {
	i := slices.IndexFunc(t.state.Tentative, func(call tentative) bool { return call.Node == id })
	if i < 0 {
		return nil
	}
	entries := t.state.Tentative[i].Entries
	t.state.Tentative, t.stateChanged, t.merged = slices.Delete(t.state.Tentative, i, i+1), true, nil
	return entries
}

// Restart begins a new conversation under the same key, as when an agent uses a session's id again. The old nodes stay.
func (t *Tx) Restart() {
	*t.Conversation, t.stateChanged = *newConversation(t.Key), true
	for item := range scan(t.badger(), keyOf(noteSpace, t.Key), nil, false) {
		t.put(item.KeyCopy(nil), nil)
	}
}

// Inherit adds another conversation's labels, sets and notes to this one, as a fork starts with them.
func (t *Tx) Inherit(parentKey string) {
	parent, err := t.store.Conversation(parentKey)
	if t.err = cmp.Or(t.err, err); err != nil || parent.Updated.IsZero() {
		return
	}
	t.state.Settled.absorb(parent.Ancestry())
	for name, members := range parent.state.Sets {
		t.AddTo(name, members...)
	}
	prefix := keyOf(noteSpace, parentKey)
	for item := range scan(t.badger(), prefix, nil, false) {
		var note string
		t.err = cmp.Or(t.err, valueOf(item, intoString(&note)))
		t.put(append(keyOf(noteSpace, t.Key), item.Key()[len(prefix):]...), []byte(note))
	}
	t.Position, t.stateChanged, t.merged = max(t.Position, parent.Position), true, nil
	t.Append(&Node{Kind: StartNode, Edges: []Edge{{SpawnEdge, parent.Last}}})
}
