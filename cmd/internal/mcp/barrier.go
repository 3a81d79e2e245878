package mcp

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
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
	patience time.Duration
	// turn is full while this proxy has the file locked. The file stays open, since opening it costs more than locking it.
	turn chan struct{}
	file *os.File
}

func newBarrier(home string) *barrier {
	return &barrier{path: filepath.Join(home, "mcp.lock"), patience: barrierPatience, turn: make(chan struct{}, 1)}
}

// raise fails where the lock cannot be had at once. The result must then be recorded first.
func (b *barrier) raise() bool { return b.takeTurn() && b.tryLock(syscall.LOCK_SH) == nil }

func (b *barrier) lower() {
	_ = syscall.Flock(int(b.file.Fd()), syscall.LOCK_UN) // It fails only on a descriptor that holds no lock.
	<-b.turn
}

// pass waits until no barrier is raised, and reports false if that takes too long.
func (b *barrier) pass() bool {
	if !b.takeTurn() {
		select {
		case b.turn <- struct{}{}:
		case <-time.After(b.patience):
			return false
		}
	}
	err := b.tryLock(syscall.LOCK_EX)
	if err == nil {
		b.lower()
	}
	// Where there is no lock to be had, no barrier can have been raised.
	return !errors.Is(err, syscall.EWOULDBLOCK) || b.awaitOthers()
}

func (b *barrier) awaitOthers() bool {
	lock, passed := flock.New(b.path), make(chan bool, 1)
	go func() { passed <- lock.Lock() == nil && lock.Unlock() == nil }()
	select {
	case ok := <-passed:
		return ok
	case <-time.After(b.patience):
		return false
	}
}

func (b *barrier) takeTurn() bool {
	select {
	case b.turn <- struct{}{}:
		return true
	default:
		return false
	}
}

// tryLock gives the turn back if it fails.
func (b *barrier) tryLock(how int) (err error) {
	if b.file == nil {
		b.file, err = os.OpenFile(b.path, os.O_CREATE|os.O_RDONLY, 0o600)
	}
	if err == nil {
		err = syscall.Flock(int(b.file.Fd()), how|syscall.LOCK_NB)
	}
	if err != nil {
		<-b.turn
	}
	return err
}
