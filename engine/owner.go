package engine

import (
	"context"
	"fmt"
	"sync"

	"guard/engine/settings"
	"guard/graph"
	"guard/ingest"
)

// maxHolds bounds the calls that wait at once, and so the messages that a burst of parallel calls sends.
const maxHolds = 16

// Owner reaches the person who answers for the agents.
type Owner interface {
	// Ask tells the owner of a call that is [Held] until the context ends. The answer comes through [Engine.Approve].
	Ask(ctx context.Context, how settings.Approvals, held *Decision) error
	// Report tells the owner of a deny, sooner or later. It must return at once.
	Report(how settings.Approvals, denied *Decision)
}

// SetOwner gives the approvals settings their effect. Call it before the first event.
// Without an owner every ask is a local one.
func (e *Engine) SetOwner(owner Owner) { e.owner = owner }

// Approvals returns the settings for reaching the owner.
func (e *Engine) Approvals() settings.Approvals { return e.loader.Settings().Approvals }

// hold is one call's wait for the owner.
type hold struct {
	call      graph.ID
	signature string
	// ended is closed once approval and refused are final. With neither, nobody answered.
	ended    chan struct{}
	approval graph.ID
	refused  bool
}

// holds are the waits that nobody has ended yet.
type holds struct {
	mutex sync.Mutex
	open  map[graph.ID]*hold
}

func (h *holds) add(call graph.ID, signature string) *hold {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.open == nil {
		h.open = map[graph.ID]*hold{}
	}
	h.open[call] = &hold{call: call, signature: signature, ended: make(chan struct{})}
	return h.open[call]
}

func (h *holds) get(call graph.ID) *hold {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.open[call]
}

func (h *holds) full() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return len(h.open) >= maxHolds
}

// claim gives the right to end a wait to one caller only, so that an answer and the time-out cannot both count.
func (h *holds) claim(call graph.ID) *hold {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	defer delete(h.open, call)
	return h.open[call]
}

// end ends a wait without an answer, unless one is being recorded.
func (h *holds) end(wait *hold) {
	if h.claim(wait.call) != nil {
		close(wait.ended)
	}
	<-wait.ended
}

func (s *step) goesToOwner() bool {
	return s.owner != nil && s.active.Approvals.Owner && s.waited == nil && !s.holds.full()
}

// awaitOwner returns when the wait has ended. It holds no lock. A second hook that reports the same call only waits along.
func (v *visit) awaitOwner(ctx context.Context, held *Decision, wait *hold, first bool) {
	defer patiently(ctx)()
	ctx, cancel := context.WithTimeout(ctx, v.active.Approvals.Timeout())
	defer cancel()
	unsent := make(chan error, 1)
	if first {
		go func() {
			if err := v.owner.Ask(ctx, v.active.Approvals, held); err != nil {
				unsent <- err
			}
		}()
	}
	select {
	case <-wait.ended:
	case <-ctx.Done():
	case err := <-unsent:
		v.warnings = append(v.warnings, "the owner cannot be asked: "+err.Error())
	}
	v.holds.end(wait)
	v.askChanges.Add(1)
}

// answerHeld records the reply to a held call, and wakes it. Record returns the approval's node, or 0 for a refusal.
func (e *Engine) answerHeld(call graph.ID, record func() (graph.ID, error)) error {
	wait := e.holds.claim(call)
	if wait == nil {
		return fmt.Errorf("%s no longer waits for the owner; `guard log` shows what became of the call", call)
	}
	defer close(wait.ended)
	approval, err := record()
	if err == nil {
		wait.approval, wait.refused = approval, approval == 0
	}
	return err
}

// announce tells those who watch of a decision that has just been recorded.
func (v *visit) announce(decision *Decision) {
	if decision.Outcome == Held || decision.Outcome == Blocked || decision.Outcome == Approved {
		v.askChanges.Add(1)
	}
	how := v.active.Approvals
	if v.owner != nil && how.Report && how.Reachable() && decision.Outcome.verdict() == ingest.Deny && decision.Outcome != Refused {
		v.owner.Report(how, decision)
	}
}
