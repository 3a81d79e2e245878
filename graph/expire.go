package graph

import (
	"errors"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"
)

// Expire removes the nodes and secrets from before a time, and gives their disk space back.
//
// It loosens nothing: files keep their labels, and a conversation keeps its summary, because an
// agent can resume it at any time. Only a conversation that met no label is forgotten whole.
func (s *Store) Expire(before time.Time) (forgotten []Secret, err error) {
	last := ID(0)
	for node, err := range s.Nodes(Range{}) {
		if err != nil {
			return nil, err
		}
		if !node.Time.Before(before) {
			break
		}
		last = node.ID
	}
	if last == 0 {
		return nil, nil
	}
	secrets, err := s.Secrets()
	if err != nil {
		return nil, err
	}
	forgotten = slices.DeleteFunc(secrets, func(secret Secret) bool { return !secret.Time.Before(before) })
	if err := s.forgetConversations(before); err != nil {
		return nil, err
	}
	if err := s.forgetCalls(last, forgotten); err != nil {
		return nil, err
	}
	return forgotten, s.dropNodes(last)
}

func (s *Store) forgetConversations(before time.Time) error {
	heads, err := s.Conversations()
	for _, head := range heads {
		if err == nil && head.Updated.Before(before) {
			err = s.forgetConversation(head.Key, before)
		}
	}
	return err
}

func (s *Store) forgetConversation(key string, before time.Time) (err error) {
	s.locks.Lock(key)
	defer func() { err = errors.Join(err, s.locks.Unlock(key)) }()
	conversation, err := s.Conversation(key)
	if err != nil || !conversation.Updated.Before(before) {
		return err
	}
	return s.deleteKeys(func(txn *badger.Txn) (keys [][]byte, _ error) {
		for item := range scan(txn, keyOf(noteSpace, key), nil, false) {
			keys = append(keys, item.KeyCopy(nil))
		}
		if len(conversation.Ancestry()) == 0 {
			s.conversations.Remove(key)
			keys = append(keys, keyOf(stateSpace, key), keyOf(headSpace, key))
		}
		return keys, nil
	})
}

func (s *Store) forgetCalls(last ID, secrets []Secret) error {
	return s.deleteKeys(func(txn *badger.Txn) (keys [][]byte, _ error) {
		for item := range scan(txn, []byte{callSpace}, nil, false) {
			var progress Progress
			if err := valueOf(item, intoJSON(&progress)); err != nil {
				return nil, err
			}
			if progress.Node <= last {
				keys = append(keys, item.KeyCopy(nil))
			}
		}
		for _, secret := range secrets {
			keys = append(keys, numberKey(secretSpace, secret.ID))
		}
		return keys, nil
	})
}

func (s *Store) deleteKeys(choose func(*badger.Txn) ([][]byte, error)) error {
	txn := s.db.NewTransaction(false)
	defer txn.Discard()
	keys, err := choose(txn)
	if err != nil {
		return err
	}
	batch := s.db.NewWriteBatch()
	defer batch.Cancel()
	for _, key := range keys {
		if err := batch.Delete(key); err != nil {
			return err
		}
	}
	return batch.Flush()
}

// dropNodes uses DropPrefix, which unlike deleting rewrites the tables at once. Badger refuses writes meanwhile.
func (s *Store) dropNodes(last ID) error {
	s.writer.Lock()
	defer s.writer.Unlock()
	// Ids must not start again when no node is left.
	if err := s.db.Update(func(txn *badger.Txn) error { return txn.Set(expiredKey(), mustJSON(last)) }); err != nil {
		return err
	}
	if err := s.db.DropPrefix(slices.Concat(prefixesBelow(numberKey(flagSpace, uint64(last+1))), prefixesBelow(nodeKey(last+1)))...); err != nil {
		return err
	}
	// Badger never collects its value log by itself. Each success frees one file.
	var err error
	for err == nil {
		err = s.db.RunValueLogGC(0.5)
	}
	if errors.Is(err, badger.ErrNoRewrite) || errors.Is(err, badger.ErrGCInMemoryMode) {
		return nil
	}
	return err
}

// prefixesBelow covers all keys of a space that sort before the given one.
func prefixesBelow(key []byte) (prefixes [][]byte) {
	for length := 1; length < len(key); length++ {
		for next := range key[length] {
			prefixes = append(prefixes, append(slices.Clone(key[:length]), next))
		}
	}
	return prefixes
}
