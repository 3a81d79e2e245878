//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const fewestRounds, mostRounds = 5, 1000

// A job is one process to time.
type job struct {
	args []string
	// prepare runs before each round, outside the clock, and returns the standard input. It may be nil.
	prepare func(round int) string
	// want is a text that the process must print. Without one it must not print a refusal.
	want string
}

type figures struct {
	median, empty time.Duration
	peak          int64
}

func (f figures) cells() []string {
	return []string{milliseconds(f.median), fmt.Sprintf("%.2f×", float64(f.median)/float64(f.empty)), mebibytes(f.peak)}
}

func (m *machine) measure(j job) figures {
	// The round that weighs the process also warms the caches.
	weighed := j
	weighed.args = slices.Concat([]string{m.helper("peak"), m.path("peak")}, j.args)
	m.time(weighed, 0)
	kibibytes := must(strconv.ParseInt(string(must(os.ReadFile(m.path("peak")))), 10, 64))

	var own, empty []time.Duration
	for start := time.Now(); len(own) < fewestRounds || len(own) < mostRounds && time.Since(start) < m.patience; {
		own = append(own, m.time(j, len(own)+1))
		empty = append(empty, m.time(job{args: []string{m.helper("empty")}}, 0))
	}
	return figures{median: percentile(own, 50), empty: percentile(empty, 50), peak: kibibytes << 10}
}

// time gives the process files, since feeding and draining pipes would be timed with it.
func (m *machine) time(j job, round int) time.Duration {
	var input string
	if j.prepare != nil {
		input = j.prepare(round)
	}
	stdin, stdout := must(os.Open(m.write("input", input))), must(os.Create(m.path("output")))
	defer stdin.Close()
	defer stdout.Close()
	command := m.command(j.args[0], j.args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stdout

	start := time.Now()
	err := command.Run()
	took := time.Since(start)

	printed := string(must(os.ReadFile(stdout.Name())))
	refused := j.want == "" && strings.Contains(printed, "[guard]")
	// Some agents take a refusal from the exit status.
	if err != nil && !strings.HasPrefix(j.want, "[guard]") || refused || !strings.Contains(printed, j.want) {
		check(fmt.Errorf("%.200s should print %s: %v\n%.2000s", strings.Join(j.args, " "), cmp.Or(j.want, "no refusal"), err, printed)) //nolint:errorlint // It may be nil.
	}
	return took
}

func percentile(times []time.Duration, percent int) time.Duration {
	slices.Sort(times)
	return times[len(times)*percent/100]
}
