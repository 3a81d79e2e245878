// Package graph stores provenance in Badger and answers "what lies behind this call?".
//
// Each conversation is a chain of [Node] values joined by context edges. Beside the
// chain it keeps a running [Summary] per label, so that a check never walks it. Labelled
// files and known secrets belong to no conversation: their edges cross from one to another.
//
// All changes go through [Store.Update], and have reached the operating system when it
// returns, so they survive the death of the process.
//
// A store carries its format version. Every later release opens it whole, and an
// earlier release refuses a store that is newer than itself.
package graph

import (
	"errors"
	"os"
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/moby/locker"
)

// Errors that callers tell apart, because each has its own remedy.
var (
	ErrNotFound = errors.New("not found")
	ErrDamaged  = errors.New("the store is damaged")
	ErrTooNew   = errors.New("the store was written by a newer Guard")
	ErrFull     = errors.New("the disk is almost full")
)

const cachedConversations = 256

// Store is an open graph. It is safe for concurrent use, by one process at a time.
type Store struct {
	db      *badger.DB
	hashKey []byte
	files   fileIndex
	damage  atomic.Pointer[error]

	locks         *locker.Locker
	conversations *lru.Cache[string, *Conversation]

	// writer is held from a transaction's first new id to its commit, so that ids appear in order.
	writer   sync.Mutex
	newest   ID
	space    spaceCheck
	appended chan struct{}
}

// Open opens the store in a folder, and makes it if need be.
func Open(folder string) (*Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	space := spaceCheck{folder: folder}
	if err := space.allow(0); err != nil {
		return nil, err
	}
	if err := errors.Join(knownDamage(folder), removeEmptyLogs(folder)); err != nil {
		return nil, err
	}
	return open(smallOptions(folder), space)
}

// OpenMemory opens a store that lasts only as long as the process.
func OpenMemory() (*Store, error) {
	// Without a value log every value must fit into a batch, which is a share of the memory table.
	return open(smallOptions("").WithInMemory(true).WithMemTableSize(16<<20).WithValueThreshold(1<<20), spaceCheck{})
}

// smallOptions suit a laptop: Badger's defaults would preallocate 2 GiB.
func smallOptions(folder string) badger.Options {
	small := badger.DefaultOptions(folder).WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithMemTableSize(1 << 20).WithNumMemtables(2).WithValueThreshold(64 << 10).WithValueLogFileSize(16 << 20).
		WithBlockCacheSize(4 << 20).WithNumCompactors(2).WithCompression(options.Snappy).WithCompactL0OnClose(true).
		WithBlockSize(16 << 10).WithChecksumVerificationMode(options.OnBlockRead)
	// Compaction keeps room for eight tables in memory, uncompressed, and by default tables double with each level.
	small.BaseTableSize, small.TableSizeMultiplier = 512<<10, 1
	// Each compaction of level 0 rewrites most of the base level, since calls' keys are spread at random.
	return small.WithBaseLevelSize(4 << 20).WithNumLevelZeroTables(8).WithNumLevelZeroTablesStall(24)
}

func open(settings badger.Options, space spaceCheck) (*Store, error) {
	db, err := badger.Open(settings)
	if err != nil {
		return nil, classified(settings.Dir, err)
	}
	store := &Store{db: db, locks: locker.New(), space: space, appended: make(chan struct{})}
	store.conversations, _ = lru.New[string, *Conversation](cachedConversations) // Only a size below 1 fails.
	if tables, _ := db.EstimateSize(nil); tables < verifiedOnOpen {
		err = store.Verify()
	}
	if err == nil {
		err = db.Update(store.claim)
	}
	if err == nil {
		err = migrate(db)
	}
	if err == nil {
		err = db.View(store.load)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return store, nil
}

func (s *Store) load(txn *badger.Txn) error {
	if err := getJSON(txn, expiredKey(), &s.newest); err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	for item := range scan(txn, []byte{nodeSpace}, nodeKey(maxID), true) {
		s.newest = max(s.newest, idIn(item.Key()))
		break
	}
	for item := range scan(txn, []byte{fileSpace}, nil, false) {
		s.files.paths = append(s.files.paths, string(item.Key()[1:]))
	}
	return nil
}

// HashKey is the store's own random key, for hashes that mean nothing elsewhere.
func (s *Store) HashKey() []byte { return s.hashKey }

// Close writes out and releases the store.
func (s *Store) Close() error { return s.db.Close() }

// Newest returns the id of the last node, and a channel that is closed when there is a newer one.
func (s *Store) Newest() (ID, <-chan struct{}) {
	s.writer.Lock()
	defer s.writer.Unlock()
	return s.newest, s.appended
}
