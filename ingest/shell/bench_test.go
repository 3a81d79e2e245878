package shell_test

import "testing"

func BenchmarkAnalyze(b *testing.B) {
	w := newWorld(b)
	for _, c := range []struct{ name, command string }{
		{"ls", "ls -la"},
		{"git", "git status && git diff | head -50"},
		{"grep", "grep -rn x src | head"},
		{"commit", "git commit -m \"$(cat <<'E'\nAdd a cart\n\nIt holds items.\nE\n)\""},
		{"heredoc/100KB", hereDocument(100_000)},
		{"heredoc/1MB", hereDocument(1_000_000)},
		{"script/1000", longScript(1000)},
		{"script/10000", longScript(10_000)},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w.analyze(c.command)
			}
		})
	}
}
