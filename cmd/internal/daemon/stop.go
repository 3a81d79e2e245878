package daemon

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// PID returns the process id of the daemon, or 0 if none runs. It asks the lock and not the daemon, which may hang.
func (h Home) PID() int {
	written, err := os.ReadFile(h.path(pidFile))
	if err != nil {
		return 0
	}
	pid, _ := strconv.Atoi(strings.TrimSpace(string(written))) // A cut-off file names no process.
	if lock, err := h.lock(ownerLock, 0); !errors.Is(err, errLocked) {
		if err == nil {
			_ = lock.Unlock() // It ends with this process at the latest.
		}
		return 0
	}
	return pid
}

// Stop ends the daemon and waits until it has let go of the store. It reports whether one ran.
func (h Home) Stop() (bool, error) {
	pid := h.PID()
	if pid <= 0 {
		return false, nil
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		if err := syscall.Kill(pid, signal); err != nil && !errors.Is(err, syscall.ESRCH) {
			return true, fmt.Errorf("cannot stop process %d: %w", pid, err)
		}
		for deadline := time.Now().Add(2 * ownerPatience); time.Now().Before(deadline); time.Sleep(lockPoll) {
			if h.PID() != pid {
				return true, nil
			}
		}
	}
	return true, fmt.Errorf("process %d does not stop", pid)
}
