package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// slackenTimers lets timers be half a millisecond late. Go's monitor thread would
// otherwise wake every 20 µs after each request, and take the processor from the client.
func slackenTimers() {
	// Without it the process is only slower.
	_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(500*time.Microsecond), 0)
}

// Inspect describes a process.
func Inspect(pid int) (Process, error) {
	stat, statErr := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	args, argsErr := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	env, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	// After the name in parentheses, the parent is the second field, the terminal the fifth and the start the twentieth.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 20 {
		return Process{}, fmt.Errorf("no status of process %d: %w", pid, statErr)
	}
	parent, parentErr := strconv.Atoi(fields[1])
	found := Process{Parent: parent, Started: string(boot) + fields[19], Terminal: fields[4] != "0", Args: words(args), Env: words(env)}
	return found, errors.Join(argsErr, bootErr, parentErr)
}
