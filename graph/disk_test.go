package graph_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dgraph-io/badger/v4"

	"guard/graph"
)

// occupied is the real disk space, since Badger's files are sparse.
func occupied(t *testing.T, folder string) (bytes int64) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			bytes += info.Sys().(*syscall.Stat_t).Blocks * 512
		}
	}
	return bytes
}

func TestANewStoreIsSmall(t *testing.T) {
	folder := t.TempDir()
	change(t, open(t, folder), "c", func(tx *graph.Tx) { tx.Append(call(tx)) })
	if size := occupied(t, folder); size > 5<<20 {
		t.Errorf("it occupies %d bytes", size)
	}
}

func TestExpiryGivesSpaceBackAndLoosensNothing(t *testing.T) {
	folder := t.TempDir()
	store, noise, old := open(t, folder), rand.NewChaCha8([32]byte{}), time.Now().Add(-48*time.Hour)
	add := func(key string, at time.Time, size int, labels ...string) {
		must(t, store.Update(key, at, func(tx *graph.Tx) error {
			node := call(tx, labels...)
			node.Data, node.Flagged = make([]byte, size), true
			_, _ = noise.Read(node.Data)
			tx.Append(node)
			tx.SetSecret(graph.Secret{ID: uint64(at.Unix()), Time: at})
			return nil
		}))
	}
	add("tainted", old, 10, "secret")
	for range 3000 {
		add("clean", old, 8<<10)
	}
	for range 50 {
		add("clean", old, 1<<20)
	}
	add("recent", time.Now(), 10)
	before := occupied(t, folder)

	forgotten, err := store.Expire(time.Now().Add(-24 * time.Hour))
	must(t, err)
	if after := occupied(t, folder); after > before/4 {
		t.Errorf("%d of %d bytes are still occupied", after, before)
	}
	var left []string
	for _, flagged := range []bool{false, true} {
		for node, err := range store.Nodes(graph.Range{OnlyFlagged: flagged}) {
			must(t, err)
			left = append(left, node.Conversation)
		}
	}
	heads, err := store.Conversations()
	must(t, err)
	tainted, err := store.Conversation("tainted")
	must(t, err)
	if strings.Join(left, " ") != "recent recent" || len(forgotten) != 1 || len(heads) != 2 || tainted.Ancestry()["secret"].Count != 1 {
		t.Errorf("nodes of %v, %d secrets forgotten, conversations %v, ancestry %v", left, len(forgotten), heads, tainted.Ancestry())
	}

	newest, _ := store.Newest()
	_, err = store.Expire(time.Now().Add(time.Hour))
	must(t, errors.Join(err, store.Close()))
	if again, _ := open(t, folder).Newest(); again != newest {
		t.Errorf("ids go on from %d, want %d", again, newest)
	}
}

func TestOpeningAfterTrouble(t *testing.T) {
	write := func(name, content string) func(*testing.T, string) {
		return func(t *testing.T, folder string) {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
		}
	}
	for name, c := range map[string]struct {
		trouble func(*testing.T, string)
		want    error
	}{
		"an empty memory log": {write("00009.mem", ""), nil},
		"an empty value log":  {write("000009.vlog", ""), nil},
		"a garbled manifest":  {write("MANIFEST", "garbage, and more of it"), graph.ErrDamaged},
		"a newer format": {func(t *testing.T, folder string) {
			db, err := badger.Open(badger.DefaultOptions(folder).WithLogger(nil))
			must(t, err)
			must(t, errors.Join(db.Update(func(txn *badger.Txn) error { return txn.Set([]byte("m"), []byte(`{"format":999}`)) }), db.Close()))
		}, graph.ErrTooNew},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			store := open(t, folder)
			change(t, store, "c", func(tx *graph.Tx) { tx.Append(call(tx)) })
			must(t, store.Close())
			c.trouble(t, folder)
			store, err := graph.Open(folder)
			if !errors.Is(err, c.want) {
				t.Fatalf("got %v, want %v", err, c.want)
			}
			if err == nil {
				_, err = store.Node(1)
				must(t, errors.Join(err, store.Close()))
			}
		})
	}
}

// The first format's own fixture has expired nothing.
func TestIDsGoOnAfterAllOfAFirstFormatStoreHasExpired(t *testing.T) {
	folder := t.TempDir()
	db, err := badger.Open(badger.DefaultOptions(folder).WithLogger(nil).WithValueLogFileSize(1 << 20))
	must(t, err)
	must(t, errors.Join(db.Update(func(txn *badger.Txn) error {
		return errors.Join(txn.Set([]byte("m"), []byte(`{"format":1,"hash_key":"a2V5"}`)), txn.Set([]byte("mx"), []byte(`"`+graph.ID(41).String()+`"`)))
	}), db.Close()))
	store := open(t, folder)
	if newest, _ := store.Newest(); newest != 41 || string(store.HashKey()) != "key" {
		t.Errorf("the newest id is %d, and the key %q", newest, store.HashKey())
	}
}
