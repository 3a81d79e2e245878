package engine_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"guard/engine"
	"guard/engine/suite"
	"guard/graph"
)

// addRules gives the user rules about programs that no call runs, each in a package of its own.
func (d *desk) addRules(count int) {
	for i := range count {
		d.write(fmt.Sprintf("../../.guard/policy/rule%d/rule.rego", i), addedRule(i, "Use the portal."))
	}
}

func addedRule(i int, fix string) string {
	return fmt.Sprintf(`# METADATA
# description: Nobody wipes with tool%[1]d.
# custom:
#   level: ask
package guard.rules.rule%[1]d

findings contains {"at": run.id, "reason": reason, "fix": %[2]q} if {
	some run in input.runs.tool%[1]d
	"--wipe" in run.args
	reason := sprintf("wipes with %%s", [run.program])
}
`, i, fix)
}

func BenchmarkCheckWithAddedRules(b *testing.B) {
	for _, count := range []int{0, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			d := newDesk(b, "")
			d.addRules(count)
			d.play(20)
			var payloads []string
			for _, command := range ordinary {
				payloads = append(payloads, string(d.payload("PreToolUse", "ID", command, "")))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				d.Hook(b.Context(), "claude", []byte(strings.Replace(payloads[i%len(payloads)], "ID", fmt.Sprint(i), 1)))
			}
		})
	}
}

// BenchmarkReload is the first check after one rule's file has changed.
func BenchmarkReload(b *testing.B) {
	for _, count := range []int{5, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			d := newDesk(b, "")
			d.addRules(count)
			d.play(2)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				fix := fmt.Sprintf("Use portal %d.", i)
				d.write("../../.guard/policy/rule0/rule.rego", addedRule(0, fix))
				if reply := d.Hook(b.Context(), "claude", d.payload("PreToolUse", fmt.Sprint(i), "tool0 --wipe", "")); !strings.Contains(string(reply.Stdout), fix) {
					b.Fatalf("the change is not in force: %s%s", reply.Stdout, reply.Stderr)
				}
			}
		})
	}
}

const replayedCalls = 5000

func benchmarkReplay(b *testing.B, d *desk, play func(*engine.Replay)) {
	b.Helper()
	example, err := suite.Read("../docs/example-bundle")
	d.must(err)
	for name, candidate := range map[string]engine.Candidate{"current": {}, "candidate": {Layers: example.Layers}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				replay, err := engine.NewReplay(d.options, candidate)
				d.must(err)
				b.StartTimer()
				if play(replay); replay.Report.Calls != replayedCalls {
					b.Fatalf("replayed %d calls", replay.Report.Calls)
				}
				d.must(replay.Close())
			}
			b.ReportMetric(float64(b.N*replayedCalls)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}

func BenchmarkReplayStored(b *testing.B) {
	d := newDesk(b, "")
	d.play(2 * replayedCalls)
	benchmarkReplay(b, d, func(replay *engine.Replay) {
		for after, more := graph.ID(0), true; more; {
			page, err := d.History(after)
			d.must(err)
			d.must(replay.PlayStored(page))
			after, more = page.Last, page.Last < page.Newest
		}
	})
}

func BenchmarkReplayTranscript(b *testing.B) {
	d := newDesk(b, "")
	var rows strings.Builder
	for i := range replayedCalls {
		command, err := json.Marshal(ordinary[i%len(ordinary)])
		d.must(err)
		fmt.Fprintf(&rows, `{"type":"assistant","cwd":%[1]q,"message":{"id":"m%[2]d","content":[{"type":"tool_use","id":"t%[2]d","name":"Bash","input":{"command":%[3]s}}]}}
{"type":"user","cwd":%[1]q,"message":{"content":[{"type":"tool_result","tool_use_id":"t%[2]d","content":%[4]q}]}}
`, d.project, i, command, strings.Repeat("src/cart/total.ts:42: const total = sum(items)\n", 10))
	}
	d.write("past.jsonl", rows.String())
	benchmarkReplay(b, d, func(replay *engine.Replay) {
		d.must(replay.PlayTranscript(engine.ReadTranscript(filepath.Join(d.project, "past.jsonl"))))
	})
}
