package daemon

import (
	"runtime/debug"
	"runtime/metrics"

	"guard/cmd/internal/process"
	"guard/engine"
)

const (
	// memoryLimit is where the collector starts to work harder. It is no cap.
	memoryLimit = 80 << 20
	// largeEvent is the size from which an event may need more than that.
	largeEvent = 64 << 10
	// roomPerByte is what the densest input, a script of short commands, takes for each of its bytes.
	roomPerByte = 500
	maxRoom     = 512 << 20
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
	debug.SetMemoryLimit(memoryLimit + s.room.Add(room))
	return func() { debug.SetMemoryLimit(memoryLimit + s.room.Add(-room)) }
}

// trim gives memory back, if enough has been used since the last time to be worth a collection.
// It takes and returns how much had been allocated at that time.
func trim(last uint64) uint64 {
	const worthwhile = 8 << 20
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	if metrics.Read(allocated); allocated[0].Value.Uint64()-last < worthwhile {
		return last
	}
	debug.FreeOSMemory()
	return allocated[0].Value.Uint64()
}

// openQuickly does not collect garbage while a call waits for the policy to compile.
func openQuickly(options engine.Options) (*engine.Engine, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	return engine.Open(options)
}
