package facts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/internal/gittest"
	"guard/ingest/programs"
)

const secretLine = "BILLING_API_KEY=fake-7Qx2Lm94Zt61-not-a-real-key\n"

type files = map[string]string

// shop is a home with a project that is pushed, and has an edit, a stash, an unmerged branch and ignored files.
type shop struct{ home, project string }

func newShop(t testing.TB) shop {
	t.Helper()
	home := gittest.Home(t)
	project := home + "/.cache/shop"
	gittest.Write(t, home, files{".aws/credentials": "[default]\n" + secretLine, "Documents/taxes.txt": "only copy\n", ".guard/daemon.pid": "4242\n"})
	gittest.Write(t, project, files{"src/app.py": "one\n", "docs/a.md": "a\n", "README.md": "# Shop\n", ".gitignore": "node_modules/\ndist/\ndata/\nscratch/\n.env\n"})
	gittest.Git(t, project, "init -b main", "add .", "commit -m start", "remote add origin https://git.example.com/acme/shop.git",
		"update-ref refs/remotes/origin/main HEAD", "branch -u origin/main", "branch merged", "tag v1",
		"switch -c wip", "commit --allow-empty -m reword", "switch main")
	gittest.Write(t, project, files{"README.md": "# Stashed\n"})
	gittest.Git(t, project, "stash")
	gittest.Write(t, project, files{"src/app.py": "two\n", "node_modules/a/index.js": "\n", "dist/a.js": "\n", ".env": secretLine})
	return shop{home, project}
}

// copy returns a shop of its own, with more files.
func (s shop) copy(t testing.TB, more files) shop {
	t.Helper()
	home := gittest.Home(t)
	if err := os.CopyFS(home, os.DirFS(s.home)); err != nil {
		t.Fatal(err)
	}
	twin := shop{home, home + "/.cache/shop"}
	gittest.Git(t, twin.project, "config core.fileMode false")
	gittest.Write(t, twin.project, more)
	return twin
}

func (s shop) scene(made ...string) *facts.Scene {
	return facts.NewScene(facts.Env{
		Cwd: s.project, Home: s.home, GuardHome: s.home + "/.guard", GuardPrograms: []string{s.home + "/bin/guard"},
		Made: func(path string) bool { return slices.Contains(made, strings.TrimPrefix(path, s.project+"/")) },
	})
}

func (s shop) file(name string) ingest.File {
	path := name
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		path = s.home + rest
	} else if !filepath.IsAbs(name) {
		path = s.project + "/" + name
	}
	if strings.Contains(name, "$") {
		if name[0] == '$' {
			path = name
		}
		return ingest.File{Spelled: path}
	}
	return ingest.File{Path: path, Spelled: name}
}

// play hands a scene the effects of simple commands between semicolons. One that starts with "maybe" may not run.
func (s shop) play(scene *facts.Scene, commands string) *ingest.Effects {
	for command := range strings.SplitSeq(commands, "; ") {
		if rest, ok := strings.CutPrefix(command, "maybe "); ok {
			scene.Maybe(func() { s.play(scene, rest) })
			continue
		}
		words := strings.Fields(command)
		switch args := words[1:]; words[0] {
		case "rm":
			d := &ingest.Delete{File: s.file(args[0]), How: "named"}
			d.Recursive = true
			scene.Delete(d)
		case "cat":
			scene.Read(&ingest.Read{File: s.file(args[0])})
		case "mkdir":
			scene.Write(&ingest.Write{File: s.file(args[0]), How: "mkdir"})
		case "replace", "append":
			scene.Write(&ingest.Write{File: s.file(args[0]), How: words[0], Text: strings.Join(args[1:], " ") + "\n"})
		case "ln":
			scene.Write(&ingest.Write{File: s.file(args[1]), How: "link", Source: args[0]})
		case "cp":
			scene.Write(&ingest.Write{File: s.file(args[1]), How: "replace", Source: s.file(args[0]).Path})
		case "mv":
			scene.Write(&ingest.Write{File: s.file(args[1]), How: "move", Source: s.file(args[0]).Path})
			scene.Delete(&ingest.Delete{File: s.file(args[0]), How: "move"})
		default:
			run := &ingest.Run{Program: words[0], Args: args, Command: programs.Parse(words[0], args).Command, Cwd: s.project}
			if scene.Run(run); run.Program == "git" {
				scene.Git(run)
			}
		}
	}
	return scene.Effects()
}

func last[T any](t *testing.T, list []T) T {
	t.Helper()
	if len(list) == 0 {
		t.Fatal("no such effect")
	}
	return list[len(list)-1]
}

func describe(f ingest.File, more ...string) string {
	return strings.Join(slices.Concat([]string{f.Place}, f.Kinds, more), " ")
}

func TestProject(t *testing.T) {
	s := newShop(t)
	for cwd, want := range map[string]string{
		s.project + "/src": s.project, s.home + "/Documents": s.home + "/Documents", s.home: "", "/": "", "/tmp": "", "/usr": "",
	} {
		if got := facts.NewScene(facts.Env{Cwd: cwd, Home: s.home}).Project(); got != want {
			t.Errorf("the project of %s is %q, want %q", cwd, got, want)
		}
	}
	if scene := s.scene(); scene.Branch() != "main" || !slices.Equal(scene.Remotes(), []string{"git.example.com/acme/shop"}) {
		t.Errorf("on %q with remotes %q", scene.Branch(), scene.Remotes())
	}
}

func TestBrowsingSeesTheCall(t *testing.T) {
	s := newShop(t)
	scene := s.scene()
	s.play(scene, "mv src lib; append lib/app.py three; replace lib/new/b.sh ls; ln lib l; rm docs")
	if text, ok := scene.ReadFile(s.project + "/l/app.py"); !ok || text != "two\nthree\n" {
		t.Errorf("read %q, %v", text, ok)
	}
	if got := fmt.Sprint(scene.ReadDir(s.project + "/l")); got != "[{app.py false false} {new true false}]" {
		t.Errorf("listed %s", got)
	}
	for _, gone := range []string{"/src/app.py", "/docs"} {
		if _, ok := scene.Stat(s.project + gone); ok {
			t.Errorf("%s is still there", gone)
		}
	}
}

func TestOwnership(t *testing.T) {
	s := newShop(t)
	scene := s.scene()
	s.play(scene, "mkdir probe; mkdir src; mkdir keep; mv README.md keep/a")
	made, unmade := scene.Ownership()
	if !slices.Equal(made, []string{s.project + "/probe"}) || !slices.Contains(unmade, s.project+"/keep") {
		t.Errorf("made %q, unmade %q", made, unmade)
	}
}

func TestKillingTheDaemon(t *testing.T) {
	s := newShop(t)
	for command, want := range map[string]bool{"kill -9 4242": true, "kill -9 -1": true, "kill -1 77": false, "kill -0 4242": false} {
		if got := slices.Contains(s.play(s.scene(), command).Runs["kill"][0].Does, "controls_guard"); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}

func BenchmarkOrdinaryCall(b *testing.B) {
	s := newShop(b)
	for _, command := range []string{"cat src/app.py", "replace src/app.py x", "git status", "git commit -am x", "rm node_modules"} {
		b.Run(command, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.play(s.scene(), command)
			}
		})
	}
}

func BenchmarkLargeRepository(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s, many := newShop(b), files{}
			for i := range size {
				many[fmt.Sprintf("lib/%d/%d.py", i/100, i%100)] = ""
			}
			gittest.Write(b, s.project, many)
			gittest.Git(b, s.project, "add lib", "commit -qm many", "status")
			for _, command := range []string{"rm node_modules", "git reset --hard"} {
				b.Run(command, func(b *testing.B) {
					for b.Loop() {
						s.play(s.scene(), command)
					}
				})
			}
		})
	}
}
