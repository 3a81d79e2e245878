package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"guard/cmd/internal/wire"
	"guard/engine"
	"guard/ingest"
)

const (
	// ownerPatience is how long to wait for the store's last holder. It ends well before the hook's own patience.
	ownerPatience = 2 * time.Second
	// attempts bounds the tries, since a daemon can stop or be replaced between being found and being asked.
	attempts = 3
)

// ErrUnresponsive says that a daemon is there but does not answer.
var ErrUnresponsive error = remedied{wire.ErrTimeout, "The user can restart Guard with `guard daemon stop`."}

// Client reaches the engine of a state folder. It is safe for concurrent use.
type Client struct {
	Home
	// NoDaemon opens the engine in this process.
	NoDaemon bool
	// Waiting is called now and then while the answer is rightly slow to come. It may be nil.
	Waiting func()

	inProcess sync.Mutex
	// open is the connection that the last streamed event has left, or nil.
	open atomic.Pointer[wire.Conn]
}

// Hook answers one payload of an agent's hook. What cannot be decided is blocked.
func (c *Client) Hook(host string, payload []byte) ingest.Reply {
	return c.hook(wire.Request{Method: wire.HookMethod, Argument: host, Payload: payload})
}

// Stream is [Client.Hook] for a process that sends event after event, and so keeps its connection.
// It calls sent, unless that is nil, each time that it has handed the payload to a daemon.
func (c *Client) Stream(host string, payload []byte, sent func()) ingest.Reply {
	return c.hook(wire.Request{Method: wire.StreamMethod, Argument: host, Payload: payload, Sent: sent})
}

func (c *Client) hook(request wire.Request) ingest.Reply {
	reply, err := c.exchange(request)
	if err != nil {
		return engine.Refuse(c.Options, request.Argument, request.Payload, err)
	}
	return ingest.Reply(reply)
}

func (c *Client) exchange(request wire.Request) (wire.Reply, error) {
	request.Build = wire.Build(c.Guard)
	for try := 0; try < attempts && !c.NoDaemon; try++ {
		reply, err := c.ask(request)
		if errors.Is(err, wire.ErrTimeout) {
			return reply, ErrUnresponsive
		}
		if err == nil {
			return reply, nil
		}
		if errors.Is(err, os.ErrPermission) || c.Start() != nil {
			break
		}
	}
	return c.decideHere(request)
}

func (c *Client) ask(request wire.Request) (wire.Reply, error) {
	if conn := c.open.Swap(nil); conn != nil {
		// The daemon may have closed it meanwhile.
		if reply, err := c.askOn(conn, request); !errors.Is(err, wire.ErrCutOff) {
			return reply, err
		}
	}
	conn, err := wire.Dial(c.Options.Home)
	if err != nil {
		return wire.Reply{}, err
	}
	return c.askOn(conn, request)
}

func (c *Client) askOn(conn *wire.Conn, request wire.Request) (wire.Reply, error) {
	conn.Waiting = c.Waiting
	reply, err := conn.Exchange(request)
	if err != nil || request.Method != wire.StreamMethod || !c.open.CompareAndSwap(nil, conn) {
		conn.Close()
	}
	return reply, err
}

// decideHere is the way where no daemon can run. It also finds out why, if the cause is the store.
func (c *Client) decideHere(request wire.Request) (reply wire.Reply, err error) {
	c.inProcess.Lock()
	defer c.inProcess.Unlock()
	err = c.Exclusively(func() error {
		opened, err := engine.Open(c.Options)
		if err != nil {
			return err
		}
		local := &Server{Engine: opened, Home: c.Home}
		reply = local.handle(context.Background(), request, &Caller{PID: os.Getpid, userHome: c.UserHome, beat: c.Waiting})
		return errors.Join(local.expireIfDue(), opened.Close())
	})
	return reply, err
}

// Running reports whether a daemon of this build answers. One of another build stops when it is asked.
func (c *Client) Running() bool {
	_, err := c.ask(wire.Request{Build: wire.Build(c.Guard), Method: pingMethod})
	return err == nil
}

// Start makes sure that a daemon of this build runs.
func (c *Client) Start() (err error) {
	if err := c.prepare(); err != nil {
		return err
	}
	// Of many clients one starts the daemon, and the others wait here and then find it running.
	for deadline := time.Now().Add(2 * ownerPatience); time.Now().Before(deadline); {
		lock, err := c.lock(starterLock, 10*lockPoll)
		if err == nil {
			if !c.Running() {
				err = c.spawn()
			}
			return errors.Join(err, lock.Unlock())
		}
		if !errors.Is(err, errLocked) || c.Running() {
			return ignoring(err, errLocked)
		}
	}
	return errors.New("another process has been starting the daemon for too long")
}

func ignoring(err, harmless error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
}

// spawn starts the daemon with nothing of the agent's: no session, descriptor, directory or environment.
func (c *Client) spawn() error {
	command := exec.Command(c.Guard, "daemon", "run", "--home", c.Options.Home)
	command.Dir, command.Env = c.Options.Home, []string{"HOME=" + c.UserHome}
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	sealDescriptors()
	announcement, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	said, err := io.ReadAll(announcement)
	// A long-lived client, such as the proxy, must not collect dead daemons.
	go func() { _ = command.Wait() }()
	if err == nil && string(said) != ready {
		err = fmt.Errorf("the daemon did not start: %s", said)
	}
	return err
}

// sealDescriptors keeps the descriptors that the agent left open from reaching the daemon, which would hold them for hours.
func sealDescriptors() {
	const usual = 256
	for descriptor := 3; descriptor < usual; descriptor++ {
		syscall.CloseOnExec(descriptor)
	}
}
