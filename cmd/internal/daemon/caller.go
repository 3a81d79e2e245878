package daemon

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"guard/cmd/internal/process"
)

const heartbeat = time.Second

// Caller is who sent a request.
type Caller struct {
	// PID returns the calling process, or 0 if it is unknown.
	PID      func() int
	userHome string
	beat     func()
}

// Patiently keeps the caller from giving up until done is called.
func (c *Caller) Patiently() (done func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var beating sync.WaitGroup
	beating.Go(func() {
		for c.beat != nil {
			select {
			case <-ctx.Done():
				return
			case <-time.After(heartbeat):
				c.beat()
			}
		}
	})
	return func() {
		cancel()
		beating.Wait()
	}
}

// AgentCommand returns the command line of the process that started Guard's own, if it is this user's.
func (c *Caller) AgentCommand() []string {
	for pid := c.PID(); ; {
		found, err := process.Inspect(pid)
		if err != nil || len(found.Args) == 0 || filepath.Clean(found.Getenv("HOME")) != c.userHome {
			return nil
		}
		if !slices.Contains([]string{"guard", "guard-hook"}, filepath.Base(found.Args[0])) {
			return found.Args
		}
		pid = found.Parent
	}
}
