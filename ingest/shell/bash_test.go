package shell_test

import (
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// variables is the start of each generated script. Nothing in one does more than set variables and print.
const variables = `a='one two' e= p=src/lib/util.tar.gz n=7 g='s*' s=' x:y::z ' r=a; unset u; l=(p 'q r' '' s); set -- 1st '2 nd'; `

var (
	literals = []string{
		"x", "src", "/", ".", "-", ":", `\ `, `\*`, `\$`, `\\`, `\"`, "''", `""`, "'a b'", `'$a'`, `$'\t\x41'`, "*", "?", "[a-n]", "*.sh",
		"{a,b}", "{1..3}", "{,c}", "{a}", "{08..10}",
	}
	expansions = []string{
		"${a}", "${e}", "${u}", "${p}", "${g}", "${s}", "${1}", "${3}", "$#", "$@", "$*", "${@:2}", "${l[@]}", "${l[*]}", "${l[1]}", "${l[n-5]}", "${l}",
		"${#l[@]}", "${#a}", "${!r}", "${!l[@]}", "${l[@]:1:2}", "${l[@]%r}", "${e:-d f}", `${u-"d f"}`, "${e-d}", "${a:+y z}", "${e:+y}", "${e+y}", "${u:=v}",
		"${p#*/}", "${p##*/}", "${p%.*}", "${p%%.*}", `${p#"$g"}`, "${p#$g}", "${p/\\//_}", "${p//[ai]/-}", "${p/#src/x}", "${p/%gz}", "${p:4}", "${p:4:3}", "${p: -2}",
		"${p:1:-1}", "$((n * 2 - 1))", "$((n > 3 ? n % 4 : 0))", "$((n++))", "$((1 << 4 | 010))", `$(echo "$a")`, "$(echo $s)", `$(printf '%s,' "${l[@]}")`,
		`$(printf 'a\n\n')`, "`echo b`", "$(basename $p .gz)", "$(dirname $p)", `$(echo "$s" | cut -d: -f2-)`, `$(echo "$p" | sed 's/[a-z]*\.//')`, `$(echo "$a" | tr a-o A-O)`,
	}
)

func word(t *rapid.T) string {
	expansion := rapid.SampledFrom(expansions)
	quoted := rapid.Map(rapid.SliceOfN(rapid.OneOf(expansion, rapid.SampledFrom([]string{" ", "*", `\$`, `\x`, "'"})), 1, 2),
		func(parts []string) string { return `"` + strings.Join(parts, "") + `"` })
	parts := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(literals), expansion, quoted), 1, 3).Draw(t, "parts")
	return rapid.SampledFrom([]string{"", "", "src/", "~/shop/"}).Draw(t, "start") + strings.Join(parts, "")
}

func TestWordsExpandAsInBash(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	w := newWorld(t)
	rapid.Check(t, func(t *rapid.T) {
		separators := rapid.SampledFrom([]string{"", "", "IFS=:; ", "IFS=' :'; "}).Draw(t, "separators")
		script := variables + separators + `printf '%s\0' first ` + strings.Join(rapid.SliceOfN(rapid.Custom(word), 1, 3).Draw(t, "words"), " ")
		bash := exec.Command("bash", "-c", script)
		bash.Dir, bash.Env = w.project, []string{"HOME=" + w.home, "PATH=/usr/bin:/bin", "LC_ALL=C"}
		output, err := bash.Output()
		if err != nil {
			t.Fatalf("bash: %v", err)
		}
		runs := w.analyze(script).Runs["printf"]
		got, want := runs[len(runs)-1].Args[1:], strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00")
		if !slices.Equal(got, want) {
			t.Fatalf("%s\n got: %q\nwant: %q", script, got, want)
		}
	})
}
