package facts_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"guard/ingest/facts"
	"guard/ingest/internal/gittest"
)

// perform does for real what [shop.play] only describes, and says whether it worked.
func perform(root, verb, a, b string) bool {
	from, to := root+"/"+a, root+"/"+b
	switch verb {
	case "rm":
		_, err := os.Lstat(from)
		return err == nil && os.RemoveAll(from) == nil
	case "mkdir":
		return os.Mkdir(from, 0o700) == nil
	case "replace":
		return os.WriteFile(from, []byte(b+"\n"), 0o600) == nil
	case "append":
		old, _ := os.ReadFile(from)
		return os.WriteFile(from, append(old, b+"\n"...), 0o600) == nil
	case "ln":
		return os.Symlink(a, to) == nil
	}
	_, err := os.Lstat(to)
	return err != nil && os.Rename(from, to) == nil
}

// picture lists what a scene sees below a folder, through links too.
func picture(scene *facts.Scene, root, name string, depth int) (lines []string) {
	for _, entry := range scene.ReadDir(filepath.Join(root, name)) {
		inner := filepath.Join(name, entry.Name)
		text, _ := scene.ReadFile(filepath.Join(root, inner))
		lines = append(lines, inner+": "+text)
		if entry.Dir && depth > 0 {
			lines = append(lines, picture(scene, root, inner, depth-1)...)
		}
	}
	return lines
}

func TestOverlayAgreesWithTheDisk(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	start := files{"a/a": "1", "a/b/c": "2", "b": "-> a/b", "c": "3"}
	described := shop{project: gittest.Home(t)}
	gittest.Write(t, described.project, start)
	path := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "d"}), 1, 2), func(names []string) string {
		return strings.Join(names, "/")
	})
	rapid.Check(t, func(r *rapid.T) {
		root, scene := gittest.Home(t), described.scene()
		gittest.Write(t, root, start)
		for range 30 {
			verb := rapid.SampledFrom([]string{"mv", "mkdir", "replace", "append", "ln", "rm"}).Draw(r, "verb")
			if a, b := path.Draw(r, "a"), path.Draw(r, "b"); perform(root, verb, a, b) {
				described.play(scene, verb+" "+a+" "+b)
			}
		}
		if diff := cmp.Diff(picture(facts.NewScene(facts.Env{}), root, "", 3), picture(scene, described.project, "", 3)); diff != "" {
			r.Fatal(diff)
		}
	})
}
