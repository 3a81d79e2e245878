package engine_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// ordinary is a mix of the commands that agents run all day.
var ordinary = []string{
	"git status",
	"git log --oneline -5 && git diff --stat HEAD~1",
	"grep -rn 'func main' src | head -20",
	"cd src && go test ./... 2>&1 | tail -30",
	"sed -n '1,120p' notes",
	"ls -la src/",
	`git add -A && git commit -m "Fix the cart's total"`,
	"gh pr view 7 --json state,title",
	"npm run build",
	"find . -name '*.ts' -not -path '*/node_modules/*' | wc -l",
}

func (d *desk) payload(event, id, command, output string) []byte {
	fields := map[string]any{
		"session_id": "bench", "transcript_path": d.project + "/none.jsonl", "cwd": d.project, "permission_mode": "default",
		"hook_event_name": event, "tool_name": "Bash", "tool_use_id": id, "tool_input": map[string]any{"command": command},
	}
	if event == "PostToolUse" {
		fields["tool_response"] = map[string]any{"stdout": output}
	}
	encoded, err := json.Marshal(fields)
	d.must(err)
	return encoded
}

// play sends calls and their results until the history has about so many events.
func (d *desk) play(events int) {
	for i := range events / 2 {
		id, command := fmt.Sprint("history-", d.calls.Add(1)), ordinary[i%len(ordinary)]
		d.Hook(d.Context(), "claude", d.payload("PreToolUse", id, command, ""))
		d.Hook(d.Context(), "claude", d.payload("PostToolUse", id, command, "ok"))
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, history := range []int{100, 100_000} {
		b.Run(fmt.Sprint("after ", history), func(b *testing.B) {
			d := newDesk(b, "")
			c := d.talk("bench")
			c.run(c.readEnv(), "")
			d.play(history)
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

func BenchmarkResult(b *testing.B) {
	for _, size := range []int{300, 30 << 10, 10 << 20} {
		b.Run(fmt.Sprint(size, " bytes"), func(b *testing.B) {
			d := newDesk(b, "")
			line := "src/cart/total.ts:42:  const total = items.reduce((sum, item) => sum + item.price, 0); // the key step\n"
			call, result := string(d.payload("PreToolUse", "ID", "make", "")), string(d.payload("PostToolUse", "ID", "make", strings.Repeat(line, size/len(line))))
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				b.StopTimer()
				d.Hook(b.Context(), "claude", []byte(strings.Replace(call, "ID", fmt.Sprint(i), 1)))
				payload := []byte(strings.Replace(result, "ID", fmt.Sprint(i), 1))
				b.StartTimer()
				d.Hook(b.Context(), "claude", payload)
			}
		})
	}
}

func BenchmarkExplain(b *testing.B) {
	for _, history := range []int{100, 100_000} {
		b.Run(fmt.Sprint("after ", history), func(b *testing.B) {
			d := newDesk(b, "")
			c := d.talk("bench")
			c.run(c.readEnv(), "")
			d.play(history)
			c.expect(upload, "deny toxic_flow")
			for b.Loop() {
				_, err := d.Explain("")
				d.must(err)
			}
		})
	}
}

func BenchmarkLongScript(b *testing.B) {
	for _, lines := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			d := newDesk(b, "")
			var script strings.Builder
			for i := range lines {
				script.WriteString(strings.ReplaceAll(ordinary[i%len(ordinary)], "cd src &&", "") + fmt.Sprintf(" # %d\n", i))
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if reply := d.Hook(b.Context(), "claude", d.payload("PreToolUse", fmt.Sprint(i), script.String(), "")); len(reply.Stdout) > 0 {
					b.Fatalf("%s", reply.Stdout)
				}
			}
		})
	}
}

func BenchmarkManyLabelledFiles(b *testing.B) {
	for _, effects := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(effects, " effects"), func(b *testing.B) {
			c := newDesk(b, "").talk("bench")
			var command strings.Builder
			c.making("gzip -c .env > packed", "packed")
			for i := range effects / 3 {
				fmt.Fprintf(&command, "cp packed f%d\n", i)
			}
			b.ReportAllocs()
			for b.Loop() {
				c.run(c.shell(command.String()), "")
			}
		})
	}
}

func BenchmarkTranscriptMetMidway(b *testing.B) {
	const calls, outputBytes = 10_000, 5000
	d := newDesk(b, "")
	output := strings.Repeat("src/cart/total.ts:42: const total = sum(items);\n", outputBytes/48)
	b.SetBytes(calls * outputBytes)
	for b.Loop() {
		b.StopTimer()
		c := d.talk(fmt.Sprint("bench-", d.calls.Add(1)))
		var rows []map[string]any
		for i := range calls {
			call := c.shell(ordinary[i%len(ordinary)])
			rows = append(rows, callRow(call), resultRow(call, output))
		}
		c.logged(rows...)
		b.StartTimer()
		c.expect("ls", "allow")
	}
}

func BenchmarkDumpOfKeys(b *testing.B) {
	for _, keys := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(keys, " keys"), func(b *testing.B) {
			c := newDesk(b, "").talk("bench")
			b.ReportAllocs()
			for b.Loop() {
				var dump strings.Builder
				for range keys {
					fmt.Fprintln(&dump, "ghp_"+(rand.Text() + strings.ToLower(rand.Text()))[:36])
				}
				c.run(c.shell("make"), dump.String())
			}
		})
	}
}
