//go:build linux

// Bench times each of Guard's interfaces as a whole process in a throwaway home, and prints Markdown tables.
//
// Every run of an interface is followed by one of an empty Go program. The ratio of
// their medians says more than a time does, since it holds on another or a busy machine.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"guard/cmd/internal/programtest"
)

type bench struct {
	// guard holds Guard's two programs, and helpers those of testdata.
	guard, helpers string
	only           *regexp.Regexp
	patience       time.Duration
}

func main() {
	b := &bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.guard, "programs", "bin", "the `folder` with guard and guard-hook")
	flag.DurationVar(&b.patience, "time", 2*time.Second, "how long to measure each figure")
	flag.Func("only", "measure only the rows that match this `regexp`", func(pattern string) (err error) {
		b.only, err = regexp.Compile(pattern)
		return err
	})
	long := flag.Bool("long", false, "also follow the daemon's memory and the store over a million events")
	flag.Parse()
	b.run(*long)
}

func (b *bench) run(long bool) {
	b.guard, b.helpers = must(filepath.Abs(b.guard)), must(os.MkdirTemp("", "guard-bench"))
	defer os.RemoveAll(b.helpers)
	const helpers = "guard/cmd/internal/bench/testdata/"
	check(programtest.Build(b.helpers, helpers+"empty", helpers+"peak", helpers+"server"))

	load := strings.Fields(string(must(os.ReadFile("/proc/loadavg"))))[0]
	fmt.Printf("%s, %s/%s, %d cores, load %s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), load)
	b.interfaces()
	b.largeInputs()
	b.daemon()
	if long {
		b.growth()
	}
}

// check panics, so that the deferred calls still stop the daemons and remove the homes.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// table prints its header before its first row, and each row as soon as it is measured.
type table struct {
	header []string
	begun  bool
}

func newTable(header ...string) *table { return &table{header: header} }

func (t *table) row(cells ...string) {
	if !t.begun {
		t.begun = true
		fmt.Printf("\n| %s |\n|---|%s\n", strings.Join(t.header, " | "), strings.Repeat("--:|", len(t.header)-1))
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
