// Package graphtest looks into a store from outside, for tests.
package graphtest

import (
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/klauspost/compress/s2"
)

// Content returns every key and value of a closed store, without the compression that would hide a text from a search.
func Content(tb testing.TB, folder string) (content []byte) {
	tb.Helper()
	db, err := badger.Open(badger.DefaultOptions(folder).WithLogger(nil).WithReadOnly(true))
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close()
	txn := db.NewTransaction(false)
	defer txn.Discard()
	items := txn.NewIterator(badger.IteratorOptions{AllVersions: true})
	defer items.Close()
	for items.Rewind(); items.Valid(); items.Next() {
		value, err := items.Item().ValueCopy(nil)
		if len(value) > 0 && value[0] == 0 {
			value, err = s2.Decode(nil, value[1:])
		}
		if err != nil {
			tb.Fatal(err)
		}
		content = append(append(content, items.Item().Key()...), value...)
	}
	return content
}
