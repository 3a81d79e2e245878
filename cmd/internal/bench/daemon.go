//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

// Fields of /proc/PID/status.
const (
	residentMemory = "VmRSS"
	peakMemory     = "VmHWM"
	// ownMemory leaves out mapped files, the program and the store's tables, which the kernel takes back at will.
	ownMemory = "RssAnon"
)

// settle is how long the daemon needs to find itself idle and give memory back, the store's compaction buffers included.
const settle = 25 * time.Second

func (b *bench) daemon() {
	if !b.only.MatchString("daemon") {
		return
	}
	m := b.newMachine(1)
	defer m.close()
	m.play(session, 100)
	time.Sleep(settle)
	idle := newTable("An idle daemon", "Resident", "Not mapped from files", "Store on disk")
	idle.row("after 100 events", mebibytes(m.daemonMemory(residentMemory)), mebibytes(m.daemonMemory(ownMemory)), mebibytes(m.stateOnDisk()))

	rows := newTable("Conversations at the daemon's socket", "Checks a second", "Median", "99th percentile")
	for _, conversations := range []int{1, 4, 64} {
		times := make([][]time.Duration, conversations)
		start := time.Now()
		together(conversations, func(c int) {
			for i := 0; time.Since(start) < 2*b.patience; i++ {
				event, sent := m.claudeCall(fmt.Sprint(session, c), m.nextID(), commands(i, 1)), time.Now()
				m.sendAllowed(event)
				times[c] = append(times[c], time.Since(sent))
			}
		})
		all := slices.Concat(times...)
		rate := float64(len(all)) / time.Since(start).Seconds()
		rows.row(fmt.Sprint(conversations), fmt.Sprintf("%.0f", rate), milliseconds(percentile(all, 50)), milliseconds(percentile(all, 99)))
	}
}

// growth plays conversations of 1,000 events, four at a time, to one daemon.
func (b *bench) growth() {
	const conversations, length = 4, 1000
	m := b.newMachine(1)
	defer m.close()
	rows := newTable("Events", "Events a second", "Resident at rest", "Not mapped from files", "Peak since the row above", "Store on disk", "Bytes an event")
	played := 0
	for _, events := range []int{20_000, 100_000, 200_000, 400_000, 600_000, 800_000, 1_000_000} {
		m.forgetPeak()
		start, before := time.Now(), played
		for ; played < events; played += conversations * length {
			together(conversations, func(c int) { m.play(fmt.Sprint(session, played+c), length) })
		}
		rate := float64(played-before) / time.Since(start).Seconds()
		time.Sleep(settle)
		disk := m.stateOnDisk()
		rows.row(fmt.Sprint(events), fmt.Sprintf("%.0f", rate), mebibytes(m.daemonMemory(residentMemory)), mebibytes(m.daemonMemory(ownMemory)),
			mebibytes(m.daemonMemory(peakMemory)), mebibytes(disk), fmt.Sprint(disk/int64(events)))
	}
}

// together carries a worker's panic over to its caller, whose deferred calls clear up.
func together(count int, work func(int)) {
	var workers errgroup.Group
	for i := range count {
		workers.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v", cause)
				}
			}()
			work(i)
			return nil
		})
	}
	check(workers.Wait())
}

func (m *machine) daemonFile(name string) string {
	return filepath.Join("/proc", strings.TrimSpace(string(must(os.ReadFile(m.path(".guard/daemon.pid"))))), name)
}

func (m *machine) forgetPeak() {
	const resetPeak = "5"
	check(os.WriteFile(m.daemonFile("clear_refs"), []byte(resetPeak), 0o200))
}

func (m *machine) daemonMemory(field string) (bytes int64) {
	_, value, _ := strings.Cut(string(must(os.ReadFile(m.daemonFile("status")))), field+":")
	must(fmt.Sscan(value, &bytes))
	return bytes << 10
}

// stateOnDisk counts blocks, since the store's files are sparse.
func (m *machine) stateOnDisk() (bytes int64) {
	check(filepath.WalkDir(m.path(".guard"), func(path string, _ fs.DirEntry, err error) error {
		var file syscall.Stat_t
		// A compaction may have removed the file.
		if syscall.Lstat(path, &file) == nil {
			bytes += file.Blocks * 512
		}
		return err
	}))
	return bytes
}
