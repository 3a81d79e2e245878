//go:build linux

package e2e

import (
	"os"
	"slices"
	"testing"
	"time"
)

// BenchmarkCheck times a tool call from the model's side: in an agent without hooks, with an
// empty Go program as the hook, and with Guard. "ratio" compares what the last two add.
func BenchmarkCheck(b *testing.B) {
	const rounds, calls = 5, 60
	for _, c := range []client{claudeCode(), pi(), goose()} {
		b.Run(c.host, func(b *testing.B) {
			bare, empty, guarded := newMachine(b), newMachine(b), newMachine(b)
			empty.guard("install", "--host", c.host)
			empty.must(os.Remove(empty.path("bin/guard-hook")))
			empty.must(os.Symlink(built("empty"), empty.path("bin/guard-hook")))
			guarded.guard("install", "--host", c.host)

			times := map[*machine][]time.Duration{}
			for range rounds * b.N {
				for _, m := range []*machine{bare, empty, guarded} {
					outcomes := m.play(c, c.steps(slices.Repeat([]string{"ls"}, calls)...))
					m.expect(outcomes, make([]string, calls)...)
					for _, outcome := range outcomes {
						times[m] = append(times[m], outcome.Took)
					}
				}
			}
			// The tenth percentile, because whatever else the machine does only ever adds time.
			quick := func(m *machine) float64 { return percentile(times[m], 10) }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(quick(bare), "bare-ms")
			b.ReportMetric(quick(empty), "empty-ms")
			b.ReportMetric(quick(guarded), "guard-ms")
			b.ReportMetric((quick(guarded)-quick(bare))/(quick(empty)-quick(bare)), "ratio")
		})
	}
}

// percentile is in milliseconds.
func percentile(times []time.Duration, rank int) float64 {
	return slices.Sorted(slices.Values(times))[len(times)*rank/100].Seconds() * 1000
}
