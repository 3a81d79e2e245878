package process

import (
	"encoding/binary"
	"fmt"

	"golang.org/x/sys/unix"
)

const noDevice = -1

// slackenTimers has nothing to do: macOS gathers timers by itself.
func slackenTimers() {}

// Inspect describes a process.
func Inspect(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return Process{}, err
	}
	found := Process{Parent: int(info.Eproc.Ppid), Started: fmt.Sprint(info.Proc.P_starttime), Terminal: info.Eproc.Tdev != noDevice}
	// The count of arguments comes first, then the program's path, the arguments and the environment.
	// Another user's process does not give them.
	if block, _ := unix.SysctlRaw("kern.procargs2", pid); len(block) >= 4 {
		all, count := words(block[4:]), int(binary.NativeEndian.Uint32(block))
		if count < len(all) {
			found.Args, found.Env = all[1:1+count], all[1+count:]
		}
	}
	return found, nil
}
