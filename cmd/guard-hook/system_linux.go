package main

import (
	"errors"
	"syscall"
	_ "unsafe" // For the link to the runtime.
)

// commandLine is os.Args. Starting package os would be a tenth of the whole hook's time.
//
//go:linkname commandLine os.runtime_args
func commandLine() []string

// ownPath returns a path of this program that does not end in a link. Asking /proc is slow, so it comes second.
func ownPath(startedAs string) (string, error) {
	if startedAs != "" && startedAs[0] == '/' {
		if _, err := syscall.Readlink(startedAs, make([]byte, 1)); errors.Is(err, syscall.EINVAL) {
			return startedAs, nil
		}
	}
	path := make([]byte, syscall.PathMax)
	length, err := syscall.Readlink("/proc/self/exe", path)
	return string(path[:max(length, 0)]), err
}

func sleepOneSecond() {
	left := syscall.Timespec{Sec: 1}
	for interrupted := true; interrupted; {
		interrupted = errors.Is(syscall.Nanosleep(&left, &left), syscall.EINTR)
	}
}
