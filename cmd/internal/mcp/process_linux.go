package mcp

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func inspect(pid int) (process, error) {
	stat, statErr := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	args, argsErr := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	// After the name in parentheses come the state and the parent; the start, in ticks since boot, is the twentieth.
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) < 20 {
		return process{}, fmt.Errorf("no status of process %d: %w", pid, statErr)
	}
	parent, parentErr := strconv.Atoi(fields[1])
	p := process{parent: parent, started: string(boot) + fields[19], args: strings.Split(string(args), "\x00")}
	return p, errors.Join(argsErr, bootErr, parentErr)
}
