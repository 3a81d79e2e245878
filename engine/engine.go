// Package engine is Guard as a library: it checks an agent's calls, records what
// happens, and explains its decisions.
//
// [Open] an engine on a state folder, then hand it each payload of an agent's hook
// with [Engine.Hook], or each decoded event with [Engine.Handle]. Every way of
// reaching a verdict goes through the same steps:
//
//  1. The call becomes effects, with the facts that they need.
//  2. The label query marks effects.
//  3. The marks spread along the effects and through the graph.
//  4. The verdict query runs, and the call is recorded before the answer is returned.
//
// [Engine.Check] tries a command without recording it. [Engine.Log] and
// [Engine.Explain] look back. [Engine.Approve] and [Engine.Trust] take a person's word.
//
// Only one process at a time can hold a state folder. An engine is safe for concurrent use.
package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moby/locker"
	"golang.org/x/sync/errgroup"

	"guard/engine/layers"
	"guard/graph"
	"guard/rego"
)

// MachineFolder holds the settings that an administrator gives all users.
const MachineFolder = "/etc/guard"

// Options says where an engine finds things.
type Options struct {
	// Home is the state folder, usually ~/.guard.
	Home string
	// UserHome is what ~ means in calls and settings.
	UserHome string
	// Machine replaces [MachineFolder].
	Machine string
	// Policy replaces the shipped, the organisation's and the user's Rego, to try another policy.
	Policy *rego.Policy
	// Programs are the paths of Guard's own binaries, which it protects.
	Programs []string
	// DaemonPID is this process if it is the daemon, and else 0.
	DaemonPID int
	// InMemory starts from an empty history and stores none.
	InMemory bool
	// Now replaces the clock.
	Now func() time.Time
}

// StoreFolder is where the history is kept.
func (o Options) StoreFolder() string { return filepath.Join(o.Home, "store") }

// Loader returns a loader of the settings and the policy. It needs no store.
func (o Options) Loader() *layers.Loader { return layers.New(o.places()) }

func (o Options) places() layers.Places {
	return layers.Places{Home: o.Home, UserHome: o.UserHome, Machine: cmp.Or(o.Machine, MachineFolder), Policy: o.Policy}
}

// Engine is an open Guard.
type Engine struct {
	options Options
	loader  *layers.Loader
	store   *graph.Store
	vault   *vault
	// catchingUp lets one event at a time bring a conversation up to date.
	catchingUp *locker.Locker
	backlog    backlog
	snapshots  snapshots
	owner      Owner
	holds      holds
	lookUps    lookUps
	// askChanges counts the changes to what waits for a person.
	askChanges atomic.Uint64
	// exportFaults holds, by cursor, the error that keeps decisions from a service.
	exportFaults sync.Map
}

// Open opens the store and compiles the policy.
func Open(options Options) (*Engine, error) { return open(options, options.Loader()) }

func open(options Options, loader *layers.Loader) (*Engine, error) {
	if options.Now == nil {
		options.Now = time.Now
	}
	engine := &Engine{options: options, loader: loader, catchingUp: locker.New()}
	var group errgroup.Group
	group.Go(engine.openStore)
	group.Go(func() error {
		_, err := engine.loader.For("")
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, engine.Close())
	}
	return engine, nil
}

func (e *Engine) openStore() (err error) {
	if e.options.InMemory {
		e.store, err = graph.OpenMemory()
	} else {
		e.store, err = graph.Open(e.options.StoreFolder())
	}
	if err == nil {
		e.vault, err = openVault(e.store)
	}
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", e.options.StoreFolder(), err)
	}
	return nil
}

// Close releases the state folder.
func (e *Engine) Close() error {
	e.loader.Close()
	if e.store == nil {
		return nil
	}
	return e.store.Close()
}

// ExpiryInterval is how often [Engine.Expire] is worth calling.
func (e *Engine) ExpiryInterval() time.Duration {
	return min(e.loader.Settings().Retention.Value()/10, time.Hour)
}

// Expire removes the history that is older than the retention setting.
func (e *Engine) Expire() error {
	before := e.options.Now().Add(-e.loader.Settings().Retention.Value())
	forgotten, err := e.store.Expire(before)
	e.vault.forget(forgotten)
	return errors.Join(err, e.store.ForgetFiles(func(file graph.File) bool { return file.Until.Before(before) && vanished(file) }))
}

func (e *Engine) update(conversation string, change func(*graph.Tx) error) error {
	return e.store.Update(conversation, e.options.Now(), change)
}
