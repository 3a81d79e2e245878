package main

import (
	"os"
	"strings"
	"time"

	"guard/cmd/internal/wire"
)

// guardBeside returns the path of the guard program that came with this one.
func guardBeside() string {
	own, _ := os.Executable() // Without it no guard is found, and the call is blocked.
	for range 40 {
		// Only macOS leaves the links in it unresolved.
		target, err := os.Readlink(own)
		if err != nil {
			break
		}
		if !strings.HasPrefix(target, "/") {
			target = folderOf(own) + target
		}
		own = target
	}
	return folderOf(own) + "guard"
}

func folderOf(path string) string {
	return "/" + strings.TrimPrefix(path[:strings.LastIndexByte(path, '/')+1], "/")
}

// askGuard has guard eval answer as a daemon would, so that a crash or a hang cannot pass for an allow.
// It uses pipes, since a sandbox may forbid sockets.
func askGuard(guard string, request wire.Request, arguments ...string) (reply wire.Reply, err error) {
	var readEnds, writeEnds [3]*os.File
	for i := range readEnds {
		if readEnds[i], writeEnds[i], err = os.Pipe(); err != nil {
			return reply, err
		}
	}
	theirs := []*os.File{readEnds[0], writeEnds[1], writeEnds[2]}
	process, err := os.StartProcess(guard, append([]string{guard, "eval", "--relay"}, arguments...), &os.ProcAttr{Files: theirs})
	if err != nil {
		return reply, err
	}
	for _, end := range theirs {
		_ = end.Close() // The child has its own copy.
	}
	const patience = wire.Patience * time.Second
	deadline := time.AfterFunc(patience, func() { _ = process.Kill() })
	conn := wire.Over(int(readEnds[1].Fd()), int(writeEnds[0].Fd()))
	conn.Waiting = func() { deadline.Reset(patience) }
	reply, err = conn.Exchange(request)
	_, _ = writeEnds[0].Close(), readEnds[1].Close()
	state, _ := process.Wait()
	if inTime := deadline.Stop(); err == nil {
		return reply, nil
	} else if !inTime {
		return reply, wire.ErrTimeout
	}
	said := make([]byte, 300)
	length, _ := readEnds[2].Read(said)
	firstLine, _, _ := strings.Cut(string(said[:length]), "\n")
	return reply, wire.Error(strings.TrimSuffix("guard eval crashed with "+state.String()+": "+firstLine, ": "))
}
