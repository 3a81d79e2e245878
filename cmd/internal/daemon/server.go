package daemon

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"guard/cmd/internal/owner"
	"guard/cmd/internal/ui"
	"guard/cmd/internal/wire"
	"guard/engine"
)

const (
	pingMethod = "ping"
	// spareAcceptors is how many threads wait for a client at most.
	spareAcceptors = 2
)

// Server answers requests, in the daemon or in a client's own process.
type Server struct {
	Engine *engine.Engine
	// Site is the web page. Only the daemon has one.
	Site *ui.Site
	Home

	owner     *owner.Owner
	build     string
	idleLimit time.Duration
	stop      func()

	// answering is held for reading by each request, and for good once the daemon stops.
	answering    sync.RWMutex
	accepting    atomic.Int32
	busy, served atomic.Int64
	// room is the memory that large events and heavy use have added to the limit.
	room atomic.Int64
}

// accept adds a goroutine that waits for clients and answers them itself. Handing a
// connection to another goroutine would wake a second thread, which costs as much as a check.
func (s *Server) accept(ctx context.Context, listener int) {
	s.accepting.Add(1)
	go func() {
		for {
			conn, err := wire.Accept(listener)
			if err != nil {
				pauseAfter(err)
				continue
			}
			if s.accepting.Add(-1) == 0 {
				s.accept(ctx, listener)
			}
			s.serve(ctx, conn)
			if s.accepting.Add(1) > spareAcceptors {
				s.accepting.Add(-1)
				return
			}
		}
	}()
}

func pauseAfter(err error) {
	if !errors.Is(err, syscall.EINTR) && !errors.Is(err, syscall.ECONNABORTED) {
		slog.Error("cannot accept", "error", err)
		time.Sleep(100 * time.Millisecond)
	}
}

func (s *Server) serve(ctx context.Context, conn *wire.Conn) {
	defer conn.Close()
	for more := conn.BePatient() == nil; more; {
		more = s.answer(ctx, conn)
	}
}

// answer serves one request, and reports whether another may follow.
func (s *Server) answer(ctx context.Context, conn *wire.Conn) (more bool) {
	request, err := conn.Request()
	// A client that gets no reply starts the next daemon and asks again.
	if err != nil || ctx.Err() != nil || !s.answering.TryRLock() {
		return false
	}
	defer s.answering.RUnlock()
	s.busy.Add(1)
	defer s.busy.Add(-1)
	s.served.Add(1)
	if request.Build != s.build {
		s.stop()
		_ = conn.RefuseBuild() // The client treats silence alike.
		return false
	}
	defer s.makeRoom(len(request.Payload))()
	// A client that has left ends the waiting for its sake.
	caller := &Caller{PID: func() int { return peerOf(conn.Descriptor()) }, userHome: s.UserHome}
	requestCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	caller.beat = func() {
		if conn.Wait() != nil {
			cancel()
		}
	}
	// The event is recorded even if the client has left.
	return conn.Reply(s.handle(requestCtx, request, caller)) == nil && request.Method == wire.StreamMethod
}

// drain waits for the requests that are being answered, and lets no more begin.
func (s *Server) drain() { s.answering.Lock() }

func (s *Server) handle(ctx context.Context, request wire.Request, caller *Caller) (reply wire.Reply) {
	switch request.Method {
	case wire.HookMethod, wire.StreamMethod:
		return wire.Reply(s.Engine.Hook(engine.WithCaller(ctx, caller), request.Argument, request.Payload))
	case pingMethod:
		return wire.Reply{}
	}
	defer caller.Patiently()()
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("internal error", "method", request.Method, "stack", string(debug.Stack()))
			reply = failed(fmt.Errorf("an internal error: %v", cause))
		}
	}()
	procedure, known := procedures[request.Method]
	if !known {
		return failed(fmt.Errorf("the daemon has no method %q", request.Method))
	}
	response, err := procedure(ctx, s, caller, request.Payload)
	if err != nil {
		return failed(err)
	}
	return wire.Reply{Stdout: response}
}

func failed(err error) wire.Reply { return wire.Reply{Stderr: []byte(err.Error()), Exit: 1} }

// IsDaemon tells the daemon from a command that has opened the engine for one request.
func (s *Server) IsDaemon() bool { return s.stop != nil }
