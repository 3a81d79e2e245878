package main

import (
	"strings"
	"syscall"

	"guard/cmd/internal/wire"
)

// identify returns this program's real path and its arguments. It does without
// package os, whose start-up would be a tenth of the whole hook's time.
func identify() (program string, arguments []string, err error) {
	var path [syscall.PathMax]byte
	length, err := syscall.Readlink("/proc/self/exe", path[:])
	if err != nil {
		return "", nil, err
	}
	descriptor, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return "", nil, err
	}
	line, err := wire.ReadPayload(descriptor)
	return string(path[:length]), strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")[1:], err
}
