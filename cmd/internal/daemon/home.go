// Package daemon keeps an engine open behind a socket, and gives every command the same way to reach it.
//
// A [Client] starts the daemon when none runs and replaces one of another build. Where no
// daemon can run, it opens the engine in its own process. Either way the same handler answers.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"guard/engine"
)

// Files in the state folder.
const (
	// ownerLock is held by whoever has the store open, for as long as they do.
	ownerLock = "daemon.lock"
	// starterLock lets one client at a time start a daemon.
	starterLock = "start.lock"
	pidFile     = "daemon.pid"
	logFile     = "daemon.log"
	crashFile   = "crash.log"
)

const lockPoll = 2 * time.Millisecond

// Home is a state folder, and the Guard that serves it.
type Home struct {
	engine.Options
	// Guard is the path of the guard program.
	Guard string
}

// FindHome describes a state folder. An empty one means ~/.guard.
func FindHome(folder string) (Home, error) {
	userHome, err := os.UserHomeDir()
	if folder == "" {
		if err != nil {
			return Home{}, fmt.Errorf("%w; name a state folder with --home DIR", err)
		}
		folder = filepath.Join(userHome, ".guard")
	}
	if folder, err = filepath.Abs(folder); err != nil {
		return Home{}, err
	}
	// An installed hook names its folder, so that the agent's environment cannot move the user's home.
	if filepath.Base(folder) == ".guard" || userHome == "" {
		userHome = filepath.Dir(folder)
	}
	guard, err := os.Executable()
	if err == nil {
		guard, err = filepath.EvalSymlinks(guard)
	}
	programs := []string{guard, filepath.Join(filepath.Dir(guard), "guard-hook")}
	return Home{Options: engine.Options{Home: folder, UserHome: userHome, Programs: programs}, Guard: guard}, err
}

func (h Home) path(name string) string { return filepath.Join(h.Home, name) }

// prepare makes the state folder, and makes it the owner's alone.
func (h Home) prepare() error {
	if err := os.MkdirAll(h.Home, 0o700); err != nil {
		return err
	}
	if info, err := os.Stat(h.Home); err != nil || info.Mode().Perm()&0o077 == 0 {
		return err
	}
	return os.Chmod(h.Home, 0o700)
}

var errLocked = errors.New("locked")

func (h Home) lock(name string, patience time.Duration) (*flock.Flock, error) {
	lock := flock.New(h.path(name), flock.SetPermissions(0o600), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	held, err := lock.TryLock()
	if !held && err == nil {
		_, err = lock.TryLockContext(ctx, lockPoll)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errLocked
	}
	return lock, err
}

// Exclusively runs a function while no daemon and no other command has the store open.
func (h Home) Exclusively(run func() error) error {
	if err := h.prepare(); err != nil {
		return err
	}
	lock, err := h.lock(ownerLock, ownerPatience)
	if errors.Is(err, errLocked) {
		return remedied{
			fmt.Errorf("the store in %s is locked by a process that cannot be reached, as happens when a sandbox forbids sockets", h.Home),
			"The user must let the sandbox reach " + h.path("daemon.sock") + ", or run `guard daemon stop` outside it.",
		}
	} else if err != nil {
		return err
	}
	return errors.Join(run(), lock.Unlock())
}

// remedied is an error that knows its own remedy.
type remedied struct {
	error
	remedy string
}

func (r remedied) Remedy() string { return r.remedy }
