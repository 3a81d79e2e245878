package mcp

import (
	"os"
	"sync"
	"sync/atomic"
	"syscall"
)

// backlog is how many messages may wait for a server, so that one which
// has stopped reading does not keep the proxy from seeing the client leave.
const backlog = 1 << 14

// feeder writes lines to a server in order. A write that fails means that the server has ended, which supervise sees.
type feeder struct {
	pipe    *os.File
	sending sync.Mutex
	queue   chan string
	// behind counts the texts that are queued or being written from the queue.
	behind atomic.Int32
}

func newFeeder(pipe *os.File) *feeder { return &feeder{pipe: pipe, queue: make(chan string, backlog)} }

// send queues only what the pipe does not take at once, since waking another goroutine costs more than the write.
func (f *feeder) send(line string) {
	f.sending.Lock()
	defer f.sending.Unlock()
	rest := line + "\n"
	if pipe, err := f.pipe.SyscallConn(); err == nil && f.behind.Load() == 0 && len(rest) <= maxEarlyBytes {
		_ = pipe.Write(func(descriptor uintptr) bool {
			written, _ := syscall.Write(int(descriptor), []byte(rest))
			rest = rest[max(written, 0):]
			return true
		})
	}
	if rest != "" {
		f.behind.Add(1)
		f.queue <- rest
	}
}

// drain writes the queue until the client has left and nothing waits.
func (f *feeder) drain(left <-chan struct{}) {
	defer f.pipe.Close()
	for {
		select {
		case text := <-f.queue:
			_, _ = f.pipe.WriteString(text)
			f.behind.Add(-1)
		case <-left:
			if len(f.queue) == 0 {
				return
			}
		}
	}
}
