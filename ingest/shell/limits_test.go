package shell_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"guard/ingest"
)

func nested(open, inner, end string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
}

// lines repeats a line, in which # stands for its number.
func lines(line string, n int) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)) + "\n")
	}
	return out.String()
}

func TestSyntaxErrors(t *testing.T) {
	check(t, []example{
		{`echo "unclosed`, "gap syntax"},
		{"rm a\nif then", "gap syntax; delete a"},
		{`sh -c 'echo )'`, "gap syntax"},
		{"rm \xff", "delete _"},
		{"", "no run"},
	})
}

// TestExplosions checks that each command ends in a gap, or still shows the delete at its end, under a cap on memory.
func TestExplosions(t *testing.T) {
	const limit, followed = "gap limit", "delete -r ~"
	w := newWorld(t)
	for name, c := range map[string]struct{ command, want string }{
		"size":                 {strings.Repeat("x", ingest.MaxCommandBytes), limit},
		"subshells":            {nested("( ", "a", " )", 65), limit},
		"subshells that fit":   {nested("( ", "a", " )", 60), followed},
		"parser's depth":       {nested("$(", "a", ")", 300_000), limit},
		"parameters":           {": " + nested("${a:-", "a", "}", 100), limit},
		"brackets":             {": $((" + nested("(", "1", ")", 100) + "))", limit},
		"wrappers":             {strings.Repeat("sudo ", 100) + "a", limit},
		"eval":                 {`x='eval "$x"'; eval "$x"`, limit},
		"fork bomb":            {`:(){ :|:& };:`, limit},
		"calls that double":    {"f0() { a; }\n" + doubling(25) + "f25", limit},
		"braces":               {"echo " + strings.Repeat("{a,b}", 40), limit},
		"sequences":            {"echo {1..9999}{1..9999}{1..9999}", limit},
		"width":                {`x=$(printf '%2000000000s' a)`, followed},
		"text that doubles":    {"x=ab\n" + lines("x=$x$x", 30), followed},
		"replacement":          {"x=aaaaaaaa\n" + lines("x=${x//a/$x}", 20), followed},
		"choices":              {"x=\n" + lines(`a && x="$x -#"`, 200) + "tool $x", followed},
		"long loop":            {"for i in {1..100000}; do echo $i; done", followed},
		"counted loop":         {"for ((i = 0; i < 1000000000; i++)); do sleep 1; done", followed},
		"endless loop":         {"while true; do i=$((i + 1)); done", followed},
		"nested loops":         {nested("for x in a b c d e f g h; do ", "echo $x", "; done", 12), followed},
		"long loop body":       {"for f in " + strings.Repeat("x ", 1000) + "; do\n" + lines("tool $f #", 200) + "done", followed},
		"many short loops":     {lines("for f in a b c; do tool $f; done", 3000), followed},
		"long input":           {"while read -r f; do tool $f; done <<E\n" + lines("file#", 50_000) + "E", followed},
		"long array":           {lines("a+=(item#)", 2000), followed},
		"long list":            {strings.Repeat("a && ", 5000) + "a", followed},
		"long pipeline":        {"cat notes" + strings.Repeat(" | sort", 5000), followed},
		"long sum":             {": $((" + strings.Repeat("1+", 5000) + "1))", followed},
		"long script":          {longScript(10_000), followed},
		"long script of exits": {"{\n" + lines("step # || exit 1", 10_000) + "} | tail", followed},
		"long here-document":   {hereDocument(ingest.MaxCommandBytes - 100), followed},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			effects := w.analyze(c.command + "\nrm -r ~")
			runtime.ReadMemStats(&after)
			got := w.describe(&ingest.Effects{Gaps: effects.Gaps, Deletes: effects.Deletes[max(len(effects.Deletes)-1, 0):]})
			if !slices.Equal(got, []string{c.want}) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 200 {
				t.Errorf("allocated %d MiB", allocated)
			}
		})
	}
}

func doubling(levels int) (functions string) {
	for i := range levels {
		functions += fmt.Sprintf("f%d() { f%d; f%[2]d; }\n", i+1, i)
	}
	return functions
}

func TestWhatIsCutOffIsUnknown(t *testing.T) {
	w := newWorld(t)
	for command, want := range map[string]string{
		"while read d; do rm -r $d; done <<E\n" + lines("a#", 2000) + "E": "delete -r ?$d",
		"rm -r a{1..2000}": "delete -r ?${unknown}",
		"for d in " + strings.Repeat("src/a ", 2000) + "src/b; do rm -r $d; done": "delete -r ?src/$d",
		"for d in " + strings.Repeat("src/a ", 2000) + "~; do rm -r $d; done":     "delete -r ?$d",
	} {
		if got := w.describe(w.analyze(command)); got[len(got)-1] != want {
			t.Errorf("%.40s: ends in %q, want %q", command, got[len(got)-1], want)
		}
	}
}

func longScript(length int) string {
	return lines("v#=$(date +%s)\nif [ -f \"file#\" ]; then\n  echo \"step $v#\" | tr a b\nfi\ntool --step # || exit 1", length/5)
}

func hereDocument(size int) string {
	const line = "a line of a document that is only data\n"
	return "cat > doc <<'E'\n" + strings.Repeat(line, size/len(line)) + "E"
}

func TestLargeFoldersAreListedOrSaySo(t *testing.T) {
	const files = 3000
	w := newWorld(t)
	for i := range files {
		if err := os.WriteFile(filepath.Join(w.project, "build", strconv.Itoa(i)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	once := w.analyze("tar czf a.tgz build")
	if len(once.Reads) < files || once.Reads[0].Unlisted {
		t.Errorf("one archive has %d reads, and unlisted is %v", len(once.Reads), once.Reads[0].Unlisted)
	}
	often := w.analyze(strings.Repeat("tar czf a.tgz build; ", 10))
	if len(often.Reads) > 2*files || !often.Reads[len(often.Reads)-1].Unlisted || len(often.Gaps) > 0 {
		t.Errorf("ten archives have %d reads and %d gaps, and the last must be unlisted", len(often.Reads), len(often.Gaps))
	}
}
