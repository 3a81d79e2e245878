package main

import (
	"strconv"
	"sync/atomic"
	"syscall"

	"guard/cmd/internal/wire"
)

// askGuard has guard eval answer as a daemon would, so that a crash or a hang cannot pass for an allow.
// It uses pipes, since a sandbox may forbid sockets.
func askGuard(guard string, request wire.Request, arguments ...string) (reply wire.Reply, err error) {
	const readEnd, writeEnd = 0, 1
	var stdin, stdout, stderr [2]int
	for _, pipe := range [][]int{stdin[:], stdout[:], stderr[:]} {
		if err := syscall.Pipe(pipe); err != nil {
			return reply, err
		}
		syscall.CloseOnExec(pipe[readEnd])
		syscall.CloseOnExec(pipe[writeEnd])
	}
	pid, err := syscall.ForkExec(guard, append([]string{guard, "eval", "--relay"}, arguments...), &syscall.ProcAttr{
		Env: syscall.Environ(), Files: []uintptr{uintptr(stdin[readEnd]), uintptr(stdout[writeEnd]), uintptr(stderr[writeEnd])},
	})
	if err != nil {
		return reply, wire.Error("cannot start " + guard + ": " + err.Error())
	}
	closeAll(stdin[readEnd], stdout[writeEnd], stderr[writeEnd])
	conn := wire.Over(stdout[readEnd], stdin[writeEnd])
	var silence atomic.Int32
	// The second that is under way does not count.
	conn.Waiting = func() { silence.Store(-1) }
	go watch(pid, &silence)
	defer silence.Store(ended)
	reply, err = conn.Exchange(request)
	closeAll(stdin[writeEnd], stdout[readEnd])
	if ending := waitFor(pid); err != nil {
		said := make([]byte, 300)
		length, _ := syscall.Read(stderr[readEnd], said)
		if firstLine, _, _ := cut(string(said[:max(length, 0)]), '\n'); firstLine != "" {
			ending += ": " + firstLine
		}
		return reply, wire.Error("guard eval crashed with " + ending)
	}
	return reply, nil
}

// ended is the count of silent seconds once guard has ended.
const ended = -9

// watch ends a guard that gives no sign of life. guard keeps the deadline itself, in the agent's format. This one is for a guard that cannot.
func watch(pid int, silence *atomic.Int32) {
	for seconds := int32(0); seconds <= wire.Patience; {
		sleepOneSecond()
		if seconds = silence.Add(1); seconds < 0 {
			return
		}
	}
	_ = syscall.Kill(pid, syscall.SIGKILL) // It may have just ended.
	// Whatever it has started may still hold the pipes, so the wait for them must end too.
	finish(block(wire.ErrTimeout.Error()))
}

func closeAll(descriptors ...int) {
	for _, descriptor := range descriptors {
		wire.Adopt(descriptor).Close()
	}
}

// waitFor says how a process ends.
func waitFor(pid int) string {
	var status syscall.WaitStatus
	for {
		if _, err := syscall.Wait4(pid, &status, 0, nil); !wire.Interrupted(err) {
			break
		}
	}
	if status.Signaled() {
		return "the signal " + status.Signal().String()
	}
	return "exit status " + strconv.Itoa(status.ExitStatus())
}
