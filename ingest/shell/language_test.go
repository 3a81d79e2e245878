package shell_test

import "testing"

var wordExamples = []example{
	{`rm -rf "a b" c\ d 'e'"f"`, "delete -r a b; delete -r c d; delete -r ef"},
	{`r\m -rf $'\x7e' ~ "~"`, "delete -r ~; delete -r ~; delete -r ~"},
	{`x="a b"; rm $x "$x"`, "delete a; delete b; delete a b"},
	{`c=rm; $c${IFS}-r${IFS}build`, "delete -r build"},
	{`a=(x "y z"); a+=(w); rm "${a[@]}" "${a[-1]}${#a[@]}"`, "delete x; delete y z; delete w; delete w3"},
	{`declare -A m=([k]=build); m[j]=src; rm -r "${m[k]}" "${m[j]}"`, "delete -r build; delete -r src"},
	{`f=src/lib/util.py; rm "${f%/*}" "${f##*/}" "${f/lib/x}" "${f:0:3}"`, "delete src/lib; delete util.py; delete src/x/util.py; delete src"},
	{`n=HOME; rm -r "${!n}"`, "delete -r ~"},
	{`declare -n r=d; d=build; r=~; rm -r $d`, "delete -r ~"},
	{`i=2; rm f$((i * 3 + 1))`, "delete f7"},
	{`rm {a,b}{1..2}`, "delete a1; delete a2; delete b1; delete b2"},
	{`rm src/*.py src/**/*.pyc`, "delete src/app.py matched; delete src/lib/util.pyc matched"},
	{`rm -r src/!(app.py)`, "delete -r src/lib matched"},
	{`rm src/*(.)`, "delete src/app.py matched; delete src/lib matched"},
	{`rm build/*.map "src/*"`, "delete build/*.map matched; delete src/*"},
	{`touch build/new.log; rm build/*.log`, "delete build/new.log matched"},
	{`rm -r "$UNSET"/* build/$x`, "delete -r ?$UNSET/* matched; delete -r ?build/$x"},
	{`rm -r "${DIR:-/}"`, "delete -r ?$DIR; delete -r /"},
	{`rm -r /tmp/job-$$ "${TMPDIR:-/tmp}/job" $TMPDIR/*`, "delete -r /tmp/job-$$; delete -r /tmp/job; delete -r ?$TMPDIR/* matched"},
	{`rm -r "$(cat absent.txt)" $(cat list.txt)`, "delete -r ?$(cat absent.txt); delete -r src; delete -r build"},
	{`rm -r "$(dirname "$(pwd)")/$(basename /a/b.txt .txt)"`, "delete -r ~/b"},
	{`d=$(mktemp -d) && cp notes "$d"; rm -r "$d"`, "delete -r /tmp/tmp.XXXXXXXXXX1"},
	{`$SUDO rm -r build`, "delete -r build"},
	{`echo 'ls\nrm a' | sh`, "delete a"},
	{`rm "$(printf %d "$n")" "$(printf 'a%s' "$n")"`, `delete ?$(printf %d "$n"); delete ?a$n`},
	{`$(which rm) -r build`, "delete -r build"},
	{"rm \U00100000 $'\\xf4\\x80\\x80\\x80' $x", "delete \U00100000; delete \U00100000; delete ?$x"},
	{`for f (a b) rm ${f:t}`, "delete a; delete b"},
}

var dataExamples = []example{
	{`git commit -m "rm -rf /"; grep 'rm -rf ~' notes # rm -r build`, "no delete"},
	{"cat > doc <<'E'\n$(rm -rf ~)\nE", `write replace doc "$(rm -rf ~)\n"; no delete`},
	{"x=1; cat > doc <<-E\n\t$x \\$x `rm a`\n\tE", `delete a; write replace doc "1 $x ` + "`rm a`" + `\n"`},
	{"cat > doc <<E\nnever closed", `write replace doc "never closed"`},
	{`f() { rm -rf ~; }; alias g='rm -rf ~'; command -v rm`, "no delete"},
}

var controlExamples = []example{
	{`true || rm a; false && rm b; if [ 1 = 2 ]; then rm c; fi; exit; rm d`, "delete a; delete b; delete c; delete d"},
	{`if ready; then d=build; else d=~; fi; rm -r $d`, "delete -r build; delete -r ~"},
	{`d=~; ready && d=build; rm -r $d`, "delete -r ~; delete -r build"},
	{`d=~; ready && d=build && rm -r $d`, "delete -r build"},
	{`d=a; ready && d=b || rm $d`, "delete a; delete b"},
	{`d=$(if [ -f x ]; then echo build; else echo ~; fi); rm -r "$d"`, "delete -r build; delete -r ~"},
	{`f() { if [ -f x ]; then echo /; return; fi; echo build; }; rm -r "$(f)"`, "delete -r /; delete -r build"},
	{`d=; ready && d=build; [ -n "$d" ] && rm -r "$d"/*`, "delete -r build/out.txt matched"},
	{`d=; ready && d=build; if [[ -z $d ]]; then exit; fi; rm -r "$d"/*`, "delete -r build/out.txt matched"},
	{`a=(ls); ready && a=(rm -r build); "${a[@]}"`, "delete -r build"},
	{`case $x in a) d=1;; *) d=2;; esac; rm $d`, "delete 1; delete 2"},
	{`x=b; case $x in a) rm 1;; b) rm 2;& c) rm 3;; *) rm 4;; esac`, "delete 2; delete 3"},
	{`for f in a b c; do [ $f = b ] && continue; rm $f; done`, "delete a; delete c"},
	{`for d in ~ build; do ready && break; done; rm -r $d`, "delete -r ~; delete -r build"},
	{`for ((i = 0; i < 2; i++)); do rm f$i; done`, "delete f0; delete f1"},
	{`d=build; while ready; do rm -r $d; d=~; done`, "delete -r build; delete -r build; delete -r ~; delete -r ?$d"},
	{`while read -r f; do rm -r "$f"; done < list.txt`, "delete -r src; delete -r build"},
	{`other | while read -r f; do rm -r "$f"; done`, "delete -r ?$f"},
	{`IFS=: read a b <<< "x:y:z"; rm $a $b`, "delete x; delete y:z"},
	{`mapfile -t all < list.txt; rm -r "${all[1]}"`, "delete -r build"},
	{`d=a; (d=b); d=c | cat; d=e & rm $d`, "delete a"},
	{`f() { local d=$1; shift; rm $d "$@"; }; d=x; f a b; rm $d`, "delete a; delete b; delete x"},
	{`rm() { :; }; rm a; command rm b; unset -f rm; rm c`, "delete b; delete c"},
	{"alias wipe='rm -r'\nwipe build", "delete -r build"},
	{`trap 'rm -r "$d"' EXIT; d=build; ready || exit 1`, "delete -r build"},
	{`c='rm -r'; eval "$c build"`, "delete -r build"},
	{`set -- a b; rm $2 $#`, "delete b; delete 2"},
	{`walk() { for f in "$1"/*; do if [ -d "$f" ]; then walk "$f"; fi; done; }; walk src`, "no delete"},
}

var folderExamples = []example{
	{`cd src && rm a; cd ..; rm b; cd; rm c; cd -; rm d`, "delete src/a; delete b; delete ~/c; delete d"},
	{`(cd /); pushd src; rm a; popd; rm b`, "delete src/a; delete b"},
	{`cd absent; rm a`, "delete absent/a; delete a"},
	{`cd absent && rm a`, "delete absent/a"},
	{`cd absent || exit; rm a`, "delete absent/a"},
	{`set -e; cd absent; rm a`, "delete absent/a"},
	{`mkdir new; cd new; rm a`, "delete new/a"},
	{`rm -rf new && mkdir new && cd new; rm a`, "delete -r new; delete new/a"},
	{`mkdir src && cd src; rm a`, "delete a; delete src/a"},
	{`mkdir new && exit || rm a`, "delete a"},
	{`cd "$DIR" && rm a`, "delete ?$DIR/a"},
	{`ready && cd src; rm a`, "delete a; delete src/a"},
}

var variableExamples = []example{
	{`export A=1; B=2 make -n; env C=3 ls; D=4; export D; A=5`, "set export A=1; set run B=2; set run C=3; set export D=4; set export A=5"},
	{`set -a; A=1; set +a; B=2; declare -x C=3; export "D"=4`, "set export A=1; set export C=3; set export D=4"},
	{`export A=build; B=src; sh -c 'rm $A $B'`, "delete build; delete ?$B"},
	{`A=a; A=b true; rm $A`, "delete a"},
}

func TestWords(t *testing.T)          { check(t, wordExamples) }
func TestTextIsOnlyData(t *testing.T) { check(t, dataExamples) }
func TestControlFlow(t *testing.T)    { check(t, controlExamples) }
func TestWorkingFolder(t *testing.T)  { check(t, folderExamples) }
func TestVariables(t *testing.T)      { check(t, variableExamples) }
