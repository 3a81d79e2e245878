//go:build linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"guard/cmd/internal/programtest"
)

// programsVariable names the folder with the built programs, and tells a test process that it is isolated.
const programsVariable = "GUARD_E2E_PROGRAMS"

func TestMain(m *testing.M) {
	var err error
	switch {
	case os.Getenv("GUARD_CLIENTS") == "":
		os.Exit(m.Run())
	case os.Getenv(programsVariable) == "":
		err = runIsolated()
	default:
		if err = raiseLoopback(); err == nil {
			os.Exit(m.Run())
		}
	}
	if err != nil {
		if exit := new(exec.ExitError); !errors.As(err, &exit) {
			fmt.Fprintln(os.Stderr, err)
		}
		os.Exit(1)
	}
}

// runIsolated builds Guard and runs the tests again without a network, as a user who is not root.
func runIsolated() error {
	programs, err := os.MkdirTemp("", "guard-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(programs)
	if err := providePrograms(programs); err != nil {
		return err
	}
	const user = 1000
	tests := exec.Command("/proc/self/exe", os.Args[1:]...)
	tests.Env = append(os.Environ(), programsVariable+"="+programs)
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	tests.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getgid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
		Pdeathsig:   syscall.SIGKILL,
	}
	return tests.Run()
}

// providePrograms builds Guard, unless GUARD_INSTALLED names the folder of an installed one to test.
func providePrograms(folder string) error {
	packages := []string{"./testdata/empty", "./testdata/notes"}
	for _, program := range []string{"guard", "guard-hook"} {
		if installed := os.Getenv("GUARD_INSTALLED"); installed == "" {
			packages = append(packages, "guard/cmd/"+program)
		} else if err := os.Symlink(filepath.Join(installed, program), filepath.Join(folder, program)); err != nil {
			return err
		}
	}
	return programtest.Build(folder, packages...)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
