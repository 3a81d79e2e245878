package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	maxOutputBytes = 32 << 20
	// hung only reaps a git that waits for ever, as on a FIFO named .gitignore. The check has failed closed long before.
	hung = 30 * time.Second
)

// program finds git in the folders that package managers install to. A repository can set an agent's PATH.
var program = sync.OnceValues(func() (string, error) {
	for _, folder := range []string{
		"/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/opt/local/bin",
		"/run/current-system/sw/bin", "/nix/var/nix/profiles/default/bin", "/home/linuxbrew/.linuxbrew/bin",
	} {
		if path, err := exec.LookPath(folder + "/git"); err == nil {
			return path, nil
		}
	}
	return "", errors.New("git is not installed in a system folder")
})

// output runs git, and returns what it prints and whether that is all of it.
func (r *Repo) output(args ...string) (printed string, whole bool, err error) {
	path, err := program()
	if err != nil {
		return "", false, err
	}
	ctx, stop := context.WithTimeout(context.Background(), hung)
	defer stop()
	cmd := exec.CommandContext(ctx, path, append([]string{
		"--no-pager", "--no-optional-locks", "--no-replace-objects", "--git-dir=" + r.Dir, "--work-tree=" + r.Root,
		"-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null", "-c", "core.quotePath=false", "-c", "log.showSignature=false",
	}, args...)...)
	cmd.Dir = r.Root
	// With no protocol allowed, a partial clone cannot fetch, and so starts no transport.
	cmd.Env = []string{
		"HOME=" + r.home, "PATH=/usr/bin:/bin", "LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0",
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", false, err
	}
	if err := cmd.Start(); err != nil {
		return "", false, err
	}
	var out strings.Builder
	_, readErr := io.Copy(&out, io.LimitReader(stdout, maxOutputBytes))
	if out.Len() == maxOutputBytes {
		stop()
		_ = cmd.Wait() // It was killed, so it fails.
		return out.String(), false, nil
	}
	if err := errors.Join(readErr, cmd.Wait()); err != nil {
		return "", false, fmt.Errorf("git in %s: %w", r.Root, err)
	}
	return out.String(), true, nil
}

// compare runs a command that compares working files, which git would first pass through the configured filters.
func (r *Repo) compare(args ...string) (printed string, whole bool, err error) {
	if r.unfiltered == nil && r.Config().mayFilter {
		if r.unfiltered, err = r.filtersOff(); err != nil {
			return "", false, err
		}
	}
	return r.output(slices.Concat(r.unfiltered, args)...)
}

// filtersOff asks git itself for the filters, since only it can say how it reads its configuration.
func (r *Repo) filtersOff() ([]string, error) {
	keys, whole, err := r.output("config", "-z", "--name-only", "--list")
	if err != nil {
		return nil, err
	}
	options := []string{}
	for key := range strings.SplitSeq(keys, "\x00") {
		if strings.HasPrefix(key, "filter.") {
			whole = whole && !strings.Contains(key, "=")
			options = append(options, "-c", key+"=")
		}
	}
	if !whole {
		return nil, fmt.Errorf("the filters of %s cannot be turned off", r.Root)
	}
	return options, nil
}
