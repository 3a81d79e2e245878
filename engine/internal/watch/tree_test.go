package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o600)
}

func TestEveryChangeShowsAtOnce(t *testing.T) {
	changes := map[string]func(root string) error{
		"an edit of the same size": func(root string) error { return write(root+"/deep/0.rego", "b") },
		"a new file":               func(root string) error { return write(root+"/deep/new/x.rego", "a") },
		"a deleted file":           func(root string) error { return os.Remove(root + "/deep/0.rego") },
		"a moved root":             func(root string) error { return os.Rename(root, root+".old") },
		"an edit behind a link":    func(root string) error { return write(root+".linked", "b") },
	}
	for _, size := range []int{1, 2 * manyPaths} {
		for name, change := range changes {
			t.Run(fmt.Sprint(name, " among ", size), func(t *testing.T) {
				t.Parallel()
				tree := &Tree{Root: t.TempDir() + "/policy", Accept: func(name string) bool { return strings.HasSuffix(name, ".rego") }}
				defer tree.Close()
				for i := range size {
					if err := write(fmt.Sprintf("%s/deep/%d.rego", tree.Root, i), "a"); err != nil {
						t.Fatal(err)
					}
				}
				if write(tree.Root+".linked", "a") != nil || os.Symlink(tree.Root+".linked", tree.Root+"/link.rego") != nil {
					t.Fatal("cannot set up")
				}
				time.Sleep(2 * clockGrain)
				if files, err := tree.Read(); err != nil || len(files) != size+1 || tree.Changed() {
					t.Fatalf("read %v, %v, changed %v", files, err, tree.Changed())
				}
				if err := change(tree.Root); err != nil || !tree.Changed() {
					t.Errorf("the change does not show: %v", err)
				}
			})
		}
	}
}

func TestWhatIsRefused(t *testing.T) {
	for want, lay := range map[string]func(root string) error{
		"leads out of":          func(root string) error { return os.Symlink("/etc/passwd", root+"/data.json") },
		"is not a regular file": func(root string) error { return syscall.Mkfifo(root+"/a.rego", 0o600) },
		"is past the limit":     func(root string) error { return os.Symlink(root, root+"/loop") },
	} {
		within, _ := filepath.EvalSymlinks(t.TempDir())
		tree := &Tree{Root: within + "/policy", Within: within, Accept: func(string) bool { return true }}
		if os.Mkdir(tree.Root, 0o700) != nil || lay(tree.Root) != nil {
			t.Fatal("cannot set up")
		}
		if _, err := tree.Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		tree.Close()
	}
}
