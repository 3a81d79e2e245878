package graph

import (
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"
)

// Format is the version of the stored data.
const Format = 2

// claim reads the hash key, and marks the store as being of this format. From then on no earlier release opens it.
func (s *Store) claim(txn *badger.Txn) error {
	var meta struct {
		Format  int    `json:"format"`
		HashKey []byte `json:"hash_key"`
	}
	switch err := getJSON(txn, metaKey(), &meta); {
	case errors.Is(err, ErrNotFound):
		meta.HashKey = []byte(rand.Text())
	case err != nil:
		return err
	case meta.Format > Format:
		return fmt.Errorf("%w (format %d)", ErrTooNew, meta.Format)
	}
	if s.hashKey = meta.HashKey; meta.Format == Format {
		return nil
	}
	meta.Format = Format
	return txn.Set(metaKey(), mustJSON(meta))
}

// migrate moves the keys that format 1 had before the nodes. It runs at every opening, and so finishes what a crash has cut short.
func migrate(db *badger.DB) error {
	moved := map[string]byte{"c": headSpace, "f": fileSpace, "g": sharedSpace, "h": secretSpace, "i": flagSpace, "k": noteSpace, "mx": expiredSpace}
	txn, batch := db.NewTransaction(false), db.NewWriteBatch()
	defer txn.Discard()
	defer batch.Cancel()
	for prefix, space := range moved {
		for item := range scan(txn, []byte(prefix), nil, false) {
			value, err := item.ValueCopy(nil)
			if err == nil {
				err = batch.Set(append([]byte{space}, item.Key()[1:]...), value)
			}
			if err == nil {
				err = batch.Delete(item.KeyCopy(nil))
			}
			if err != nil {
				return err
			}
		}
	}
	return batch.Flush()
}
