package daemon

import (
	"runtime/debug"
	"runtime/metrics"
	"time"

	"guard/cmd/internal/process"
	"guard/engine"
)

const (
	// memoryLimit is where the collector starts to work harder. It is no cap.
	memoryLimit = 64 << 20
	// largeEvent is the size from which an event may need more than that.
	largeEvent = 64 << 10
	// roomPerByte is what the densest input, a script of short commands, takes for each of its bytes.
	roomPerByte = 500
	// roomPerRequest is for each request at a time past the first few.
	roomPerRequest = 4 << 20
	fewRequests    = 4
	maxRoom        = 512 << 20
)

func tuneRuntime() {
	debug.SetMemoryLimit(memoryLimit)
	// Little is live, so by default the collector would take a quarter of a busy daemon's time.
	debug.SetGCPercent(300)
	process.Respond(spareAcceptors)
}

// makeRoom raises the limit while a large event is answered, which the collector would otherwise hold up.
func (s *Server) makeRoom(eventSize int) (done func()) {
	if eventSize < largeEvent {
		return func() {}
	}
	room := min(int64(eventSize)*roomPerByte, maxRoom)
	s.addRoom(room)
	return func() { s.addRoom(-room) }
}

// roomForCrowd raises the limit while many conversations are being answered at once. It takes and returns the room that it has made.
func (s *Server) roomForCrowd(before int64) int64 {
	room := min(max(s.busy.Load()-fewRequests, 0)*roomPerRequest, maxRoom)
	if room != before {
		s.addRoom(room - before)
	}
	return room
}

func (s *Server) addRoom(bytes int64) { debug.SetMemoryLimit(memoryLimit + s.room.Add(bytes)) }

// trimmer gives memory back while the daemon is idle, if enough has been used to be worth a collection.
type trimmer struct {
	allocated uint64
	again     bool
	// shedAt is the count of requests from which the store's files are shed again.
	shedAt int64
}

func (t *trimmer) shed(from *engine.Engine, served int64) error {
	const requests = 500
	if served < t.shedAt {
		return nil
	}
	t.shedAt = served + requests
	return from.Shed()
}

func (t *trimmer) trim(idle time.Duration) {
	const (
		worthwhile = 8 << 20
		// Badger takes this long to let go of its compaction buffers.
		lingering = 20 * time.Second
	)
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(allocated)
	if grown := allocated[0].Value.Uint64()-t.allocated > worthwhile; grown || t.again && idle > lingering {
		debug.FreeOSMemory()
		t.allocated, t.again = allocated[0].Value.Uint64(), grown
	}
}

// openQuickly does not collect garbage while a call waits for the policy to compile.
func openQuickly(options engine.Options) (*engine.Engine, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	return engine.Open(options)
}
