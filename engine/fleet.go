package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"guard/engine/export"
	"guard/engine/layers"
	"guard/engine/settings"
	"guard/graph"
)

const (
	exportPause     = time.Second
	longestBackOff  = time.Minute
	exportPatience  = 30 * time.Second
	lastFlush       = 500 * time.Millisecond
	exportBatch     = 500
	exportBatchText = 512 << 10

	// cursorsName is the shared value that says how far each service has been sent the log.
	cursorsName = "export"
)

// ExportState is how one of the settings' exports stands.
type ExportState struct {
	Service string `json:"service"`
	// Waiting says that there is history which the service has not been sent.
	Waiting bool `json:"waiting"`
	// Problem says why the last attempt failed.
	Problem string `json:"problem,omitempty"`
}

// PullBundles asks the services of the settings' bundles for new versions now.
func (e *Engine) PullBundles(ctx context.Context) []layers.BundleState {
	return e.loader.Pull(ctx)
}

// ServeFleet polls the settings' bundles and exports decisions, in the background. No check waits for either.
// The store is the buffer: what a service misses it is sent later, also by a later process.
// Call stop before [Engine.Close].
func (e *Engine) ServeFleet(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	x := &exporter{Engine: e, running: map[string]context.CancelFunc{}}
	x.seen, _ = e.store.Newest()
	x.Go(func() { e.loader.Poll(ctx) })
	x.Go(func() {
		for x.follow(ctx); pause(ctx, exportPause); {
			x.follow(ctx)
		}
		x.follow(ctx)
	})
	return func() {
		cancel()
		x.Wait()
	}
}

// pause reports whether the time passed before the context ended.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}

// exporter runs one sender for each of the settings' exports.
type exporter struct {
	*Engine
	sync.WaitGroup
	// running goes by the whole entry, so that a changed one starts afresh.
	running map[string]context.CancelFunc
	// seen is where the log ended when the settings were last read. A new service gets nothing older.
	seen graph.ID
}

func cursorOf(service settings.Export) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(service.Format+" "+service.URL)))
}

func (x *exporter) follow(ctx context.Context) {
	newest, _ := x.store.Newest()
	wanted, starts := map[string]settings.Export{}, map[string]graph.ID{}
	for _, service := range x.loader.Settings().Export {
		// The first entry for a service counts, so the user's cannot narrow the machine's.
		if _, listed := starts[cursorOf(service)]; !listed {
			wanted[encoded(service)], starts[cursorOf(service)] = service, x.seen
		}
	}
	err := x.changeCursors(func(cursors map[string]graph.ID) {
		maps.DeleteFunc(cursors, func(cursor string, _ graph.ID) bool { _, kept := starts[cursor]; return !kept })
		maps.Copy(starts, cursors)
		maps.Copy(cursors, starts)
	})
	if err != nil {
		return // A store that fails shows in every check. The next round tries again.
	}
	x.seen = newest
	for entry, stop := range x.running {
		if _, kept := wanted[entry]; !kept {
			stop()
			delete(x.running, entry)
		}
	}
	for entry, service := range wanted {
		if x.running[entry] == nil {
			own, stop := context.WithCancel(context.WithoutCancel(ctx))
			x.running[entry] = stop
			x.Go(func() { x.send(own, ctx, service) })
		}
	}
}

// send feeds one service until its entry goes or the engine stops, which leaves it a moment to finish.
func (x *exporter) send(entry, serving context.Context, service settings.Export) {
	ctx, cancel := context.WithCancel(entry)
	defer cancel()
	defer context.AfterFunc(serving, func() { time.AfterFunc(lastFlush, cancel) })()
	for wait, more := exportPause, true; more && ctx.Err() == nil; {
		more = pause(serving, wait)
		if err := x.flush(ctx, service); err == nil {
			x.exportFaults.Delete(cursorOf(service))
			wait = exportPause
		} else {
			x.exportFaults.Store(cursorOf(service), err.Error())
			wait = min(2*wait, longestBackOff)
		}
	}
}

func (e *Engine) cursors() (cursors map[string]graph.ID) {
	cursors = map[string]graph.ID{}
	_ = e.sharedJSON(cursorsName, &cursors) // There are none until an export is set up.
	return cursors
}

func (e *Engine) changeCursors(change func(map[string]graph.ID)) error {
	return e.update(cursorsName, func(tx *graph.Tx) error {
		before := e.cursors()
		after := maps.Clone(before)
		if change(after); !maps.Equal(before, after) {
			tx.SetShared(cursorsName, encoded(after))
		}
		return nil
	})
}

// flush sends the service all that it has not had. A batch that it calls malformed is not tried again.
func (e *Engine) flush(ctx context.Context, service settings.Export) (rejected error) {
	name := cursorOf(service)
	for ctx.Err() == nil {
		cursor, wanted := e.cursors()[name]
		batch, end, err := e.exportable(cursor, service.OnlyFindings)
		if err != nil || end == cursor || !wanted {
			return errors.Join(rejected, err)
		}
		patient, cancel := context.WithTimeout(ctx, exportPatience)
		err = export.Send(patient, service, batch)
		cancel()
		if errors.Is(err, export.ErrRejected) {
			rejected = err
		} else if err != nil {
			return err
		}
		if err := e.changeCursors(func(cursors map[string]graph.ID) { cursors[name] = end }); err != nil {
			return err
		}
	}
	return rejected
}

// exportable returns the next decisions after a cursor, and the cursor after them.
func (e *Engine) exportable(after graph.ID, onlyFindings bool) (batch []export.Record, end graph.ID, err error) {
	end, _ = e.store.Newest()
	size, installation := 0, fmt.Sprintf("%.8x", e.vault.hash([]byte("installation")))
	for node, err := range e.store.Nodes(graph.Range{After: after, Before: end + 1, OnlyFlagged: onlyFindings}) {
		if err != nil {
			return nil, after, err
		}
		r, err := recordOf(node)
		if node.Kind != graph.CallNode || err != nil {
			continue
		}
		batch = append(batch, exported(decisionOf(node, r), installation, e.revisions(r.Policy)))
		if size += len(r.Command) + len(encoded(r.Decision)); len(batch) == exportBatch || size > exportBatchText {
			return batch, node.ID, nil
		}
	}
	return batch, end, nil
}

// revisions returns, by name, the revisions of the layers of a past policy.
func (e *Engine) revisions(policy string) map[string]string {
	var snapshot storedSnapshot
	_ = e.sharedJSON(snapshotPrefix+policy, &snapshot) // A decision is worth sending without them too.
	revisions := map[string]string{}
	for _, layer := range snapshot.Layers {
		revisions[layer.Name] = layer.Revision
	}
	return revisions
}

func exported(d *Decision, installation string, revisions map[string]string) export.Record {
	return export.Record{
		ID: d.ID.String(), Installation: installation, Time: d.Time, Revisions: revisions,
		Call:     export.Call{Agent: d.Agent, Conversation: d.Conversation, Subagent: d.Subagent, Tool: d.Tool, Command: d.Command, Cwd: d.Cwd},
		Verdict:  string(d.Outcome.verdict()),
		Outcome:  string(d.Outcome),
		Findings: d.Findings, Lifted: d.Lifted,
	}
}

func (e *Engine) exportStates(services []settings.Export) []ExportState {
	states, cursors := []ExportState{}, e.cursors()
	newest, _ := e.store.Newest()
	for _, service := range services {
		cursor, started := cursors[cursorOf(service)]
		fault, _ := e.exportFaults.Load(cursorOf(service))
		problem, _ := fault.(string)
		states = append(states, ExportState{Service: service.String(), Waiting: started && cursor < newest, Problem: problem})
	}
	return states
}
