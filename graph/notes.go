package graph

import (
	"errors"
	"slices"
	"strconv"
	"strings"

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

// sharedPart is the size of the parts in which a shared value is stored, since Badger bounds a single value.
const sharedPart = 512 << 10

func sharedKey(name string, part int) []byte {
	if part == 0 {
		return keyOf(sharedSpace, name)
	}
	return keyOf(sharedSpace, name, strconv.Itoa(part))
}

// Shared returns a value that belongs to no conversation, or "".
func (s *Store) Shared(name string) (string, error) {
	var value strings.Builder
	for i := 0; ; i++ {
		part, err := s.text(sharedKey(name, i))
		if value.WriteString(part); err != nil || len(part) != sharedPart {
			return value.String(), err
		}
	}
}

// SetShared writes a value that belongs to no conversation and does not expire, or removes it if it is empty.
func (t *Tx) SetShared(name, value string) {
	// The first part comes last, so that a value which is there is whole.
	for i := len(value) / sharedPart; i >= 0; i-- {
		t.put(sharedKey(name, i), nilIfEmpty(value[i*sharedPart:min(len(value), (i+1)*sharedPart)]))
	}
}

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
