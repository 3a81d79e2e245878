package graph

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/s2"
)

// Each key starts with the letter of its space. Names are hashed, since they can be long and can hold a secret.
//
// All that changes sorts after the nodes. A table with new nodes and with keys before them would
// span every old node, and its compaction would rewrite them all.
const (
	metaSpace    = 'm' // the format and the hash key
	nodeSpace    = 'n' // id: a node
	flagSpace    = 'o' // id: nothing, for a flagged node
	headSpace    = 'p' // conversation: its head
	noteSpace    = 'q' // conversation, name: a note
	fileSpace    = 'r' // path: the file's labels
	stateSpace   = 's' // conversation: its state
	callSpace    = 't' // call, conversation: the call's progress
	secretSpace  = 'u' // digest: a secret's keyed hashes
	sharedSpace  = 'v' // name: a value that belongs to no conversation
	expiredSpace = 'w' // x: the last id that has expired
	hashedLength = 12
)

func hashed(name string) []byte {
	sum := sha256.Sum256([]byte(name))
	return sum[:hashedLength]
}

func keyOf(space byte, names ...string) []byte {
	key := append(make([]byte, 0, 1+len(names)*hashedLength), space)
	for _, name := range names {
		key = append(key, hashed(name)...)
	}
	return key
}

func numberKey(space byte, number uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte{space}, number)
}

func metaKey() []byte            { return []byte{metaSpace} }
func expiredKey() []byte         { return []byte{expiredSpace, 'x'} }
func nodeKey(id ID) []byte       { return numberKey(nodeSpace, uint64(id)) }
func fileKey(path string) []byte { return append([]byte{fileSpace}, path...) }
func idIn(numberKey []byte) ID   { return ID(binary.BigEndian.Uint64(numberKey[1:])) }

func get(txn *badger.Txn, key []byte, read func(value []byte) error) error {
	item, err := txn.Get(key)
	if errors.Is(err, badger.ErrKeyNotFound) {
		return ErrNotFound
	} else if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return valueOf(item, read)
}

// All but small values are stored compressed, behind a byte that starts no other value. Badger bounds
// the size of a value, and compresses only its tables: the log and compaction would handle every byte.
const (
	packedFrom = 512
	packedMark = 0
)

func packed(value []byte) []byte {
	if len(value) < packedFrom && (len(value) == 0 || value[0] != packedMark) {
		return value
	}
	room := make([]byte, 1+s2.MaxEncodedLen(len(value)))
	room[0] = packedMark
	return room[:1+len(s2.Encode(room[1:], value))]
}

func valueOf(item *badger.Item, read func(value []byte) error) error {
	err := item.Value(func(value []byte) (err error) {
		if len(value) > 0 && value[0] == packedMark {
			if value, err = s2.Decode(nil, value[1:]); err != nil {
				return err
			}
		}
		return read(value)
	})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

func intoJSON(target any) func([]byte) error {
	return func(value []byte) error { return json.Unmarshal(value, target, jsontext.AllowDuplicateNames(true)) }
}

func getJSON(txn *badger.Txn, key []byte, target any) error {
	return get(txn, key, intoJSON(target))
}

// mustJSON encodes this package's own types, which cannot fail.
func mustJSON(value any) []byte {
	encoded, err := json.Marshal(value, json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		panic(err)
	}
	return encoded
}

// scan yields the items under a prefix, from a key on. Backwards it needs that key.
func scan(txn *badger.Txn, prefix, from []byte, backwards bool) iter.Seq[*badger.Item] {
	return func(yield func(*badger.Item) bool) {
		items := txn.NewIterator(badger.IteratorOptions{Prefix: prefix, Reverse: backwards})
		defer items.Close()
		for items.Seek(slices.Clone(from)); items.Valid() && yield(items.Item()); {
			items.Next()
		}
	}
}
