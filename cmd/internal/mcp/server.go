package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"

	"guard/cmd/internal/process"
)

const (
	// lingering is how long a server may run on after its input has ended.
	lingering = 3 * time.Second
	// dying is how long it may take to obey a signal. Clients kill the proxy two seconds after theirs.
	dying = 1500 * time.Millisecond
)

// Run starts the server and relays until either side has ended. It leaves
// no process of the server's behind, and returns the server's exit status.
func Run(ctx context.Context, options Options, command []string) (status int, err error) {
	// The server dies with the thread that started it, where the system offers that.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGPIPE)
	defer signal.Stop(signals)

	s, err := start(ctx, command, options.Log)
	if err != nil {
		return 0, fmt.Errorf("start the MCP server %s: %w", options.Name, err)
	}
	// Only now, so that the server inherits none of it. One thread waits for the client and one for the daemon.
	process.Respond(2)
	feed, left, drained := newFeeder(s.stdin), make(chan struct{}), make(chan struct{})
	p := newProxy(options, feed.send)
	go feed.drain(left)
	go func() { p.relayClient(); close(left) }()
	go func() { p.relayServer(s.stdout); close(drained) }()

	status = s.supervise(left, drained, signals)
	// A process that left the server's group may still hold the pipe.
	_ = s.stdout.SetReadDeadline(time.Now().Add(lingering))
	<-drained
	p.abandon(fmt.Sprintf("[guard] The MCP server %s ended with status %d before it answered.", options.Name, status))
	return status, s.stdout.Close()
}

// Workplace returns where a server most likely starts relative paths: in the
// first folder that its command line names, as file servers do, or else in cwd.
func Workplace(cwd string, command []string) string {
	at := slices.IndexFunc(command, func(arg string) bool {
		info, err := os.Stat(arg)
		return err == nil && info.IsDir() && arg[0] == '/'
	})
	if at < 0 {
		return cwd
	}
	return command[at]
}

// server is the running command, which leads a process group of its own.
type server struct {
	cmd           *exec.Cmd
	stdin, stdout *os.File
}

// start makes its own pipes. Unlike exec's they stay open after Wait, for the last answers, and can be written without waiting.
func start(ctx context.Context, command []string, stderr io.Writer) (*server, error) {
	stdout, theirOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirOut.Close()
	theirIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	defer theirIn.Close()
	s := &server{cmd: exec.CommandContext(ctx, command[0], command[1:]...), stdin: stdin, stdout: stdout}
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr, s.cmd.SysProcAttr, s.cmd.WaitDelay = theirIn, theirOut, stderr, ownGroup(), dying
	if err := s.cmd.Start(); err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	return s, nil
}

// supervise waits for the server, and ends it by ever firmer means once it has no client or can no longer answer.
func (s *server) supervise(left, mute <-chan struct{}, signals <-chan os.Signal) int {
	exited := make(chan struct{})
	go func() { _ = s.cmd.Wait(); close(exited) }()
	var terminate, kill <-chan time.Time
	for {
		select {
		case <-left:
			left, mute, terminate = nil, nil, time.After(lingering)
		case <-mute:
			left, mute, terminate = nil, nil, time.After(lingering)
		case <-terminate:
			s.signal(syscall.SIGTERM)
			kill = time.After(dying)
		case received := <-signals:
			// A broken pipe is either side's, and that side's end follows.
			if number, _ := received.(syscall.Signal); number != syscall.SIGPIPE {
				s.signal(number)
				kill = time.After(dying)
			}
		case <-kill:
			s.signal(syscall.SIGKILL)
		case <-exited:
			s.signal(syscall.SIGKILL)
			if status, _ := s.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
				return 128 + int(status.Signal())
			}
			return s.cmd.ProcessState.ExitCode()
		}
	}
}

// signal reaches the whole group, since launchers such as npx leave the work to a child. The group may be empty.
func (s *server) signal(number syscall.Signal) {
	_ = syscall.Kill(-s.cmd.Process.Pid, number)
}
