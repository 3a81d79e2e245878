// Peak runs a program, and writes its peak memory in KiB to a file: peak FILE PROGRAM [ARGUMENT...].
//
// Linux counts the memory of a process's starter towards its peak, so the starter has to be this small.
package main

import (
	"os"
	"strconv"
	"syscall"
)

func main() {
	pid, err := syscall.ForkExec(os.Args[2], os.Args[2:], &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2}})
	var status syscall.WaitStatus
	var usage syscall.Rusage
	if err == nil {
		_, err = syscall.Wait4(pid, &status, 0, &usage)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], strconv.AppendInt(nil, usage.Maxrss, 10), 0o600)
	}
	if err != nil {
		panic(err)
	}
	os.Exit(status.ExitStatus())
}
