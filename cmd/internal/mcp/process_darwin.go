package mcp

import (
	"encoding/binary"
	"fmt"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

func inspect(pid int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, err
	}
	p := process{parent: int(info.Eproc.Ppid), started: fmt.Sprint(info.Proc.P_starttime)}
	// The count of arguments comes first, then the program's path, the arguments and the environment.
	block, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(block) < 4 {
		return p, err
	}
	words := strings.FieldsFunc(string(block[4:]), func(r rune) bool { return r == 0 })
	if count := int(binary.NativeEndian.Uint32(block)); count < len(words) {
		p.args = words[1 : 1+count]
	}
	return p, nil
}
