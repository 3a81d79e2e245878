package graph

import (
	"time"

	"github.com/dgraph-io/badger/v4"
)

// Secret is a secret that has been seen, without its value.
type Secret struct {
	// ID is a keyed hash of the value.
	ID   uint64 `json:"id"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Services are the hosts that it belongs to.
	Services []string `json:"services,omitempty"`
	// Prints are the keyed hashes that recognise it.
	Prints []byte `json:"prints"`
	// Node is where it was seen, and Time when.
	Node ID        `json:"node"`
	Time time.Time `json:"time"`
}

// SetSecret stores a secret as seen now.
func (t *Tx) SetSecret(secret Secret) {
	t.put(numberKey(secretSpace, secret.ID), mustJSON(secret))
}

// Secrets returns all known secrets.
func (s *Store) Secrets() (secrets []Secret, err error) {
	err = s.db.View(func(txn *badger.Txn) error {
		for item := range scan(txn, []byte{secretSpace}, nil, false) {
			var secret Secret
			if err := valueOf(item, intoJSON(&secret)); err != nil {
				return err
			}
			secrets = append(secrets, secret)
		}
		return nil
	})
	return secrets, err
}
