package engine

import (
	"errors"
	"sync"

	"guard/graph"
	"guard/ingest"
)

// How much a backlog holds.
const (
	maxBacklog      = 64
	maxBacklogBytes = 16 << 20
)

// backlog holds the prompts and results that came while the store could not be written. The model has
// seen them all the same, so they are recorded before the next call is judged.
type backlog struct {
	mutex  sync.Mutex
	events []ingest.Event
	bytes  int
}

func sizeOf(event ingest.Event) int { return len(event.Prompt.Text) + len(event.Result.Text) }

func isUnwritten(err error) bool { return err != nil && errors.As(err, &graph.WriteError{}) }

// keep takes an event whose handling ended in err, if that is worth another try.
func (b *backlog) keep(event ingest.Event, err error) {
	if !isUnwritten(err) || event.Kind != ingest.KindPrompt && event.Kind != ingest.KindResult {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.events) < maxBacklog && b.bytes+sizeOf(event) <= maxBacklogBytes {
		b.events, b.bytes = append(b.events, event), b.bytes+sizeOf(event)
	}
}

// retry hands the events over in their order, for as long as they can be written.
func (b *backlog) retry(handle func(ingest.Event) error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for len(b.events) > 0 && !isUnwritten(handle(b.events[0])) {
		b.bytes -= sizeOf(b.events[0])
		b.events[0], b.events = ingest.Event{}, b.events[1:]
	}
}
