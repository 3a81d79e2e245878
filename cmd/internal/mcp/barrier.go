package mcp

import (
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// maxEarlyBytes is the largest result that the client gets while it is being recorded. It fits into any pipe.
	maxEarlyBytes = 16 << 10
	// barrierPatience outlasts a daemon that does not answer.
	barrierPatience = 10 * time.Second
)

// A barrier keeps the checks of all proxies back while one of them has a result recorded that
// its client has already seen. So the client need not wait for the record, and no call can overtake it.
type barrier struct {
	path     string
	raised   *flock.Flock
	patience time.Duration
}

func newBarrier(home string) *barrier {
	path := filepath.Join(home, "mcp.lock")
	return &barrier{path: path, raised: flock.New(path), patience: barrierPatience}
}

// raise fails where the lock cannot be had at once. The result must then be recorded first.
func (b *barrier) raise() bool {
	raised, _ := b.raised.TryRLock()
	return raised
}

// lower can only fail on a descriptor that is closed, and so holds no lock.
func (b *barrier) lower() { _ = b.raised.Unlock() }

// pass waits until no barrier is raised, and reports false if that takes too long.
func (b *barrier) pass() bool {
	lock := flock.New(b.path)
	held, err := lock.TryLock()
	if err != nil {
		// Where there is no lock to be had, no barrier can have been raised.
		return true
	}
	if held {
		return lock.Unlock() == nil
	}
	passed := make(chan bool, 1)
	go func() { passed <- lock.Lock() == nil && lock.Unlock() == nil }()
	select {
	case ok := <-passed:
		return ok
	case <-time.After(b.patience):
		return false
	}
}
