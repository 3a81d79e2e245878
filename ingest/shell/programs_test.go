package shell_test

import (
	"slices"
	"strings"
	"testing"

	"guard/ingest/shell"
)

var wrapperExamples = []example{
	{`sudo timeout 5 env -C src nice rm -r lib; rm a`, "delete -r src/lib; delete a"},
	{`bash -c 'rm "$1"' name a`, "delete a"},
	{`ssh ops@db.example.com 'cd /srv && rm -r data ~/x'`, "delete -r /srv/data on db.example.com; delete -r ~/x on db.example.com"},
	{"ssh db.example.com <<E\nrm -r data\nE", "delete -r data on db.example.com"},
	{`docker exec web rm -r /data`, "delete -r /data on web"},
	{`echo a "b\ c" | xargs rm`, "delete a; delete b c"},
	{`xargs -I % sh -c 'rm -r %/x' < list.txt`, "delete -r src/x; delete -r build/x"},
	{`other | xargs rm -r`, "delete -r ?${unknown}"},
	{`ls src | xargs -n1 rm`, "delete app.py matched; delete lib matched"},
	{`parallel -j2 rm -r ::: a b`, "delete -r a; delete -r b"},
	{`find ~ -delete`, "delete -r ~ matched"},
	{`find . -name '*.pyc' -delete`, "delete src/lib/util.pyc matched"},
	{`find src -type d -name lib -exec rm -r {} +`, "delete -r src/lib matched"},
	{`find src -path src/lib -prune -o -type f -print0 | xargs -0 rm`, "delete src/app.py matched"},
	{`find src -mindepth 1 -maxdepth 1 ! -name '*.py' -mtime +3 -execdir rm -r {} \;`, "delete -r src/lib matched"},
	{`find "$DIR" -name '*.log' -delete`, "delete ?$DIR/${unknown}/*.log matched"},
	{`find . -name none -exec rm -r ~ \;`, "delete -r ~"},
	{`find . -name none -exec rm -r {}/usr \;`, "no delete"},
	{`fd -e pyc -x rm`, "delete src/lib/util.pyc matched"},
}

var scriptExamples = []example{
	{`sh tidy.sh`, "execute tidy.sh <- tidy.sh; delete -r build"},
	{`./tidy.sh all`, "execute tidy.sh direct <- tidy.sh; delete -r ~/Documents"},
	{`echo 'rm -r ~' > s; sh s`, "delete -r ~"},
	{`echo "rm -r $x" > s; sh < s`, "delete -r ?$x"},
	{`. tools/lib.sh; wipe $TARGET`, "delete -r build"},
	{`echo 'API_TOKEN=x9$(rm -r build)Zq71aa' > .env.local; . ./.env.local`, "delete -r build"},
	{`tools/wipe`, "delete -r /srv/data"},
	{`echo 'import os; os.remove(os.path.dirname(__file__) + "/a")' > src/s.py; python3 src/s.py`, "delete src/a"},
	{`sh tools/again.sh`, "no delete"},
	{`sh tools/broken.sh`, "gap syntax; delete -r build"},
	{`cd src && npm run all`, "delete a; delete b; delete c"},
	{`npm run tidy -- d`, "delete a; delete b; delete d; delete c"},
	{`make`, "delete -r build"},
	{`make deep`, "delete -r ~/Documents"},
	{`python3 -c 'import os; os.system("rm -r " + os.environ["HOME"]); print("rm -r /")'`, "delete -r ~"},
	{"node - <<'E'\nrequire('fs').rmSync(pick(), {recursive: true})\nE", "delete -r ?${unknown}"},
	{`psql -c "DROP TABLE $t"; psql -f drop.sql; cat drop.sql | sqlite3 x.db`, "query drop unknown; query drop users <- drop.sql; query drop users <- drop.sql"},
}

var fileExamples = []example{
	{`echo a > f; echo b >> f; printf '%s\n' c | tee g >/dev/null 2>&1`, `write replace f "a\n"; write append f "b\n"; write replace g "c\n"`},
	{`exec 3> f; echo a >&3; echo b`, `write replace f "a\n"`},
	{`f=a; ready && f=b; echo x > $f`, `write replace a "x\n"; write replace b "x\n"`},
	{`cp notes src; cp notes copy`, "write replace src/notes <- notes; write replace copy <- notes"},
	{`mv notes src/`, "write move src/notes <- notes; delete notes move"},
	{`mv src /dev/null`, "delete -r src"},
	{`touch notes new`, "write append new"},
	{`[ -f .env ] || cp notes .env; if [[ ! -e notes ]]; then > notes; fi; [ ! -f new ] && > new`, "write replace new"},
	{`[ -f .env ] || rm a; > .env; [ -d notes ] || > notes`, "delete a; write replace .env; write replace notes"},
	{`[ -d absent ] && rm -r absent; [ -d build ] && rm -r build`, "delete -r build"},
	{`ln -s ~/Documents link; rm -r link/`, "delete -r ~/Documents"},
	{`rsync -a --delete --exclude app.py build/ src/`, "delete -r src/lib mirror"},
	{`npx left-pad@1.3.0`, "install npm left-pad 1.3.0"},
}

func TestWrappers(t *testing.T) { check(t, wrapperExamples) }
func TestScripts(t *testing.T)  { check(t, scriptExamples) }
func TestFiles(t *testing.T)    { check(t, fileExamples) }

func TestActsInPipedCode(t *testing.T) {
	if does := newWorld(t).analyze(`echo FLUSHALL | redis-cli`).Runs["redis-cli"][0].Does; !slices.Contains(does, "destroys_infra") {
		t.Errorf("does %q", does)
	}
}

func TestSpans(t *testing.T) {
	const command = `f() { rm a; }; ls | sudo rm b; f; sh -c 'rm c'; echo $(rm d) > e`
	effects := newWorld(t).analyze(command)
	var got []string
	for _, d := range effects.Deletes {
		got = append(got, command[d.Span.Start:d.Span.End])
	}
	got = append(got, command[effects.Writes[0].Span.Start:effects.Writes[0].Span.End])
	if want := []string{"sudo rm b", "rm a", "sh -c 'rm c'", "rm d", "echo $(rm d) > e"}; !slices.Equal(got, want) {
		t.Errorf("spans cover %q, want %q", got, want)
	}
}

func TestOptions(t *testing.T) {
	w := newWorld(t)
	scene := w.scene()
	shell.Analyze(scene, "rm a", shell.Options{Cwd: w.home})
	shell.Analyze(scene, "> $F", shell.Options{Machine: "box", Env: map[string]string{"F": "/f"}})
	want := []string{"run rm a", "delete ~/a", "set run F=/f on box", "write replace /f on box"}
	if got := w.describe(scene.Effects()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongScriptIsReadWholeAndItsFlowsStayInProportion(t *testing.T) {
	const lines = 10_000
	for _, line := range []string{"cat notes | grep a | wc -l\n", "sed -i s/a/b/ notes\n"} {
		scene := newWorld(t).scene()
		shell.Analyze(scene, strings.Repeat(line, lines), shell.Options{})
		sources := 0
		for _, effect := range scene.All() {
			sources += len(effect.Base().From)
		}
		if effects := scene.Effects(); len(effects.Gaps) > 0 || len(effects.Reads) != lines || sources > 20*lines {
			t.Errorf("%s: %d gaps, %d reads and %d sources", line, len(effects.Gaps), len(effects.Reads), sources)
		}
	}
}
