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
	// breathingRoom is what the limit leaves beyond what is in use. With less the collector would never rest.
	breathingRoom = 32 << 20
	// roomPerRequest is for the garbage of each request that is being answered.
	roomPerRequest = 1 << 20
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
	// Lowering it at once would have the next call wait while the memory is given back.
	return func() { time.AfterFunc(lookAround, func() { s.addRoom(-room) }) }
}

// roomToBreathe raises the limit while much is in use, as by a crowd of conversations, a compaction
// or a large policy. It takes and returns the room that it has made.
func (s *Server) roomToBreathe(before int64) int64 {
	used := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(used)
	room := max(int64(used[0].Value.Uint64()+used[1].Value.Uint64())+breathingRoom+s.busy.Load()*roomPerRequest-memoryLimit, 0)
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
