package graph

import (
	"errors"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// AddTo adds members to one of the conversation's small sets, which are always in memory.
func (t *Tx) AddTo(name string, members ...string) {
	for _, member := range members {
		if i, found := slices.BinarySearch(t.state.Sets[name], member); !found {
			t.state.Sets[name], t.stateChanged = slices.Insert(slices.Clone(t.state.Sets[name]), i, member), true
		}
	}
}

// RemoveFrom takes members out of one of the conversation's small sets.
func (t *Tx) RemoveFrom(name string, members ...string) {
	for _, member := range members {
		if i, found := slices.BinarySearch(t.state.Sets[name], member); found {
			t.state.Sets[name], t.stateChanged = slices.Delete(slices.Clone(t.state.Sets[name]), i, i+1), true
		}
	}
}

// Note returns one of the conversation's notes, or "". Notes can be many: they are read only when asked for,
// and their names are stored as hashes.
func (t *Tx) Note(name string) (note string) {
	t.read(keyOf(noteSpace, t.Key, name), intoString(&note))
	return note
}

// SetNote writes a note, or removes it if it is empty.
func (t *Tx) SetNote(name, note string) { t.put(keyOf(noteSpace, t.Key, name), nilIfEmpty(note)) }

// Note reads a conversation's note without locking the conversation.
func (s *Store) Note(conversation, name string) (string, error) {
	return s.text(keyOf(noteSpace, conversation, name))
}

// Shared returns a value that belongs to no conversation, or "".
func (s *Store) Shared(name string) (string, error) { return s.text(keyOf(sharedSpace, name)) }

// SetShared writes a value that belongs to no conversation and does not expire, or removes it if it is empty.
func (t *Tx) SetShared(name, value string) { t.put(keyOf(sharedSpace, name), nilIfEmpty(value)) }

func (s *Store) text(key []byte) (value string, err error) {
	err = s.db.View(func(txn *badger.Txn) error { return get(txn, key, intoString(&value)) })
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return value, err
}

func intoString(target *string) func([]byte) error {
	return func(value []byte) error {
		*target = string(value)
		return nil
	}
}

func nilIfEmpty(value string) []byte {
	if value == "" {
		return nil
	}
	return []byte(value)
}
