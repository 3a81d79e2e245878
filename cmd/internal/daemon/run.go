package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"gopkg.in/natefinch/lumberjack.v2"

	"guard/cmd/internal/owner"
	"guard/cmd/internal/ui"
	"guard/cmd/internal/wire"
)

// ready is all that a daemon prints once it serves. Anything else is the reason why it cannot.
const ready = "ready\n"

const (
	lookAround  = time.Second
	expiredFile = "expired"
)

// Run is the daemon. It returns when it is stopped, idle or replaced.
func Run(ctx context.Context, home Home, idleLimit time.Duration) error {
	tuneRuntime()
	home.DaemonPID = os.Getpid()
	syscall.Umask(0o077)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	server := &Server{Home: home, build: wire.Build(home.Guard), idleLimit: idleLimit, stop: stop}
	err := home.Exclusively(func() error { return server.run(ctx) })
	// A slow mail server must not keep the store from the next daemon.
	if server.owner != nil {
		server.owner.Flush()
	}
	if err != nil {
		_, _ = io.WriteString(os.Stdout, err.Error()) // Whoever started the daemon may have left.
	}
	return err
}

func (s *Server) run(ctx context.Context) (err error) {
	log := &lumberjack.Logger{Filename: s.path(logFile), MaxSize: 1, MaxBackups: 1}
	slog.SetDefault(slog.New(slog.NewTextHandler(log, nil)))
	defer func() { err = errors.Join(err, log.Close()) }()
	if err := s.announceProcess(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ignoring(os.Remove(s.path(pidFile)), os.ErrNotExist)) }()
	listener, err := s.listen()
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w", s.path(wire.SocketName), err)
	}
	defer func() { err = errors.Join(err, ignoring(os.Remove(s.path(wire.SocketName)), os.ErrNotExist)) }()
	if s.Engine, err = openQuickly(s.Options); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Engine.Close()) }()
	if err := announceReady(); err != nil {
		return err
	}
	slog.Info("started", "pid", os.Getpid())
	defer s.Engine.ServeFleet(ctx)()
	s.reachPeople()
	defer s.Site.Close()
	s.accept(ctx, listener)
	slog.Info("stopping", "because", s.tend(ctx))
	s.stop()
	s.drain()
	return nil
}

// reachPeople readies the page and the way to the owner. Neither does anything until it is needed.
func (s *Server) reachPeople() {
	s.Site = ui.New(s.Engine, s.UserHome)
	s.owner = owner.New(s.Options.Home, s.Site)
	s.Engine.SetOwner(s.owner)
}

// announceProcess writes down who the daemon is, and arranges for a crash to leave a trace.
func (s *Server) announceProcess() error {
	if info, err := os.Stat(s.path(crashFile)); err == nil && info.Size() > 1<<20 {
		if err := os.Remove(s.path(crashFile)); err != nil {
			return err
		}
	}
	crashes, err := os.OpenFile(s.path(crashFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(debug.SetCrashOutput(crashes, debug.CrashOptions{}), crashes.Close(),
		os.WriteFile(s.path(pidFile), []byte(strconv.Itoa(os.Getpid())+"\n"), 0o600))
}

// announceReady ends standard output, for which the starter waits.
func announceReady() error {
	nowhere, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	// A starter that has gone must not take the daemon with it.
	signal.Ignore(syscall.SIGPIPE)
	_, _ = io.WriteString(os.Stdout, ready)
	return errors.Join(unix.Dup2(int(nowhere.Fd()), 1), nowhere.Close())
}

// listen may remove the old socket, because only the lock's holder gets here.
func (s *Server) listen() (int, error) {
	if err := ignoring(os.Remove(s.path(wire.SocketName)), os.ErrNotExist); err != nil {
		return 0, err
	}
	listener, err := wire.NewSocket()
	if err == nil {
		err = wire.AtSocket(s.Options.Home, func(address syscall.Sockaddr) error { return syscall.Bind(listener, address) })
	}
	if err == nil {
		err = errors.Join(os.Chmod(s.path(wire.SocketName), 0o600), syscall.Listen(listener, syscall.SOMAXCONN))
	}
	return listener, err
}

// tend does the chores until there is a reason to stop, and returns it.
func (s *Server) tend(ctx context.Context) string {
	// Opening checks only a small store.
	verify := sync.OnceFunc(func() {
		if err := s.Engine.Verify(); err != nil {
			slog.Error("every call is blocked", "error", err)
		}
	})
	ticker := time.NewTicker(lookAround)
	defer ticker.Stop()
	lastBusy, served, room, memory := time.Now(), int64(0), int64(0), trimmer{}
	for {
		select {
		case <-ctx.Done():
			return "it was told to"
		case <-ticker.C:
		}
		if _, err := os.Stat(s.path(wire.SocketName)); err != nil {
			return "its socket is gone"
		}
		room = s.roomToBreathe(room)
		if now := s.served.Load(); now != served || s.busy.Load() > 0 {
			lastBusy, served = time.Now(), now
		} else {
			memory.trim(time.Since(lastBusy))
		}
		if time.Since(lastBusy) > s.idleLimit {
			return "it is idle"
		}
		verify()
		if err := memory.shed(s.Engine, served); err != nil {
			slog.Error("cannot give memory back", "error", err)
		}
		if err := s.expireIfDue(); err != nil {
			slog.Error("cannot remove old history", "error", err)
		}
	}
}

// expireIfDue keeps the time in a file, so that short-lived processes share the chore.
func (s *Server) expireIfDue() error {
	if info, err := os.Stat(s.path(expiredFile)); err == nil && time.Since(info.ModTime()).Abs() < s.Engine.ExpiryInterval() {
		return nil
	}
	if err := os.WriteFile(s.path(expiredFile), []byte("\n"), 0o600); err != nil {
		return err
	}
	return s.Engine.Expire()
}
