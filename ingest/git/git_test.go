package git_test

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"guard/ingest/git"
	"guard/ingest/internal/gittest"
)

func start(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = gittest.Home(t)
	gittest.Write(t, root, files)
	gittest.Git(t, root, "init -b main", "add .", "commit -m start")
	return root
}

// askEverything makes each query that starts a process.
func askEverything(r *git.Repo) error {
	_, _, status := r.Status("", true)
	_, _, uncommitted := r.Uncommitted()
	_, _, outgoing := r.Outgoing([]string{"HEAD"}, nil)
	_, _, orphans := r.Orphans([]string{"HEAD"}, []string{"main"}, nil)
	_, _, unpushed := r.Unpushed()
	_, _, forgotten := r.Forgotten()
	_, _, proposed := r.Proposed("refs/heads/main", "HEAD")
	_, stashes := r.Stashes()
	_, ignored := r.Ignored([]string{"x"})
	_, folders := r.UntrackedFolders()
	return errors.Join(status, uncommitted, outgoing, orphans, unpushed, forgotten, proposed, stashes, ignored, folders)
}

func TestConfigurationRunsNothing(t *testing.T) {
	for name, c := range map[string]struct{ config, proof string }{
		"fsmonitor":     {"[core]\nfsmonitor = MARK", "status"},
		"hook":          {"[core]\nhooksPath = TOOLS", "add a.txt"},
		"clean filter":  {"[filter \"x\"]\nclean = MARK\nrequired = true", "diff"},
		"dotted filter": {"[FILTER.x] clean = MARK", "diff"},
		"included":      {"[includeIf \"onbranch:main\"]\npath = TOOLS/more", "diff"},
		"textconv":      {"[diff \"x\"]\ntextconv = MARK", "log -p"},
		"external diff": {"[diff]\nexternal = MARK", "diff"},
		"diff driver":   {"[diff \"x\"]\ncommand = MARK", "diff"},
	} {
		t.Run(name, func(t *testing.T) {
			tools := gittest.Home(t)
			mark := "#!/bin/sh\n: > " + tools + "/ran\ntest $# -gt 0 || cat\n"
			gittest.Write(t, tools, map[string]string{"mark": mark, "post-index-change": mark, "more": "[filter \"x\"]\nclean = " + tools + "/mark"})
			root := start(t, map[string]string{"a.txt": "one\n", ".gitattributes": "*.txt filter=x diff=x\n"})
			config := strings.NewReplacer("MARK", tools+"/mark", "TOOLS", tools).Replace(c.config)
			gittest.Write(t, root, map[string]string{"a.txt": "two\n", ".git/config": config + "\n"})

			if err := askEverything(git.Open(root, tools)); err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(tools + "/ran"); err == nil {
				t.Fatal("the repository's program ran")
			}
			gittest.Git(t, root, c.proof)
			if _, err := os.Stat(tools + "/ran"); err != nil {
				t.Fatal("plain git does not run the program either, so the test shows nothing")
			}
		})
	}
}

func TestSubmodulesAndPartialClonesRunNothing(t *testing.T) {
	tools := gittest.Home(t)
	gittest.Write(t, tools, map[string]string{"mark": "#!/bin/sh\n: > " + tools + "/ran\n"})
	library := start(t, map[string]string{"a.txt": "one\n", ".gitattributes": "*.txt filter=x\n"})

	outer := start(t, map[string]string{"b": "b\n"})
	gittest.Git(t, outer, "submodule add "+library+" lib", "commit -m lib", "-C lib config filter.x.clean "+tools+"/mark")
	gittest.Write(t, outer, map[string]string{"lib/a.txt": "two\n"})
	if err := askEverything(git.Open(outer, tools)); err != nil {
		t.Error(err)
	}

	gittest.Git(t, library, "config uploadpack.allowFilter true")
	gittest.Git(t, tools, "clone --no-checkout --filter=blob:none file://"+library+" partial")
	gittest.Git(t, tools+"/partial", "config remote.origin.uploadpack "+tools+"/mark", "update-ref --no-deref -d refs/remotes/origin/HEAD", "update-ref -d refs/remotes/origin/main")
	if _, _, err := git.Open(tools+"/partial", tools).Outgoing([]string{"HEAD"}, nil); err == nil {
		t.Error("a patch came back without its content")
	}
	if _, err := os.Stat(tools + "/ran"); err == nil {
		t.Error("the repository's program ran")
	}
}

func TestReadsWorktreesAndPackedReferences(t *testing.T) {
	root, home := start(t, map[string]string{"a": "a\n"}), gittest.Home(t)
	gittest.Write(t, home, map[string]string{".gitconfig": "[include]\r\npath = ~/more\r\n", "more": "[url \"git@example.com:\"]\npushInsteadOf = https://example.com/\n"})
	gittest.Git(t, root, "remote add origin https://example.com/acme/shop", "worktree add -b cart "+home+"/cart", "pack-refs --all")
	r := git.Open(home+"/cart", home)
	if r.Branch() != "cart" || git.Head(root, home) != "main" || len(r.Ref("refs/heads/main")) != 40 || r.Ref("refs/heads/ain") != "" {
		t.Errorf("branch %q, main at %q", r.Branch(), r.Ref("refs/heads/main"))
	}
	if got := r.Config().PushURLs("origin"); !slices.Equal(got, []string{"git@example.com:acme/shop"}) {
		t.Errorf("pushes to %q", got)
	}
}

func TestOutgoing(t *testing.T) {
	root := start(t, map[string]string{"a b": "one\n"})
	gittest.Git(t, root, "update-ref refs/remotes/origin/main HEAD")
	gittest.Write(t, root, map[string]string{"a b": "++ b/x\n", "k.p12": "\x00"})
	gittest.Write(t, root, map[string]string{".git/message": "More\n\ndiff --git a/b b/b\n"})
	gittest.Git(t, root, "add .", "commit -F .git/message")
	patches, whole, err := git.Open(root, root).Outgoing([]string{"main", "--output=x"}, nil)
	if err != nil || !whole || len(patches) != 3 {
		t.Fatalf("got %+v, %v, %v", patches, whole, err)
	}
	if message := patches[0]; !message.Message || message.Added() != "More\ndiff --git a/b b/b\n" || message.Changed != 0 {
		t.Errorf("got the message %+v", message)
	}
	if text, key := patches[1], patches[2]; text.Path != "a b" || text.Added() != "++ b/x\n" || text.Changed != 2 || key.Path != "k.p12" || !key.Binary {
		t.Errorf("got %+v", patches)
	}
}

func TestOutgoingSaysWhenItStopsShort(t *testing.T) {
	root := start(t, map[string]string{"a": "one\n"})
	history := exec.CommandContext(t.Context(), "git", "-C", root, "fast-import")
	history.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=/dev/null"}
	history.Stdin = strings.NewReader(strings.Repeat("commit refs/heads/long\ncommitter Dev <dev@example.com> 0 +0000\ndata 0\n", 1001))
	if output, err := history.CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	for tip, want := range map[string]bool{"long": false, "long~2": true} {
		if _, whole, err := git.Open(root, root).Outgoing([]string{tip}, nil); whole != want || err != nil {
			t.Errorf("%s: whole is %v, with the error %v", tip, whole, err)
		}
	}
}

func TestPathspec(t *testing.T) {
	for args, want := range map[string]bool{
		"": true, ".": true, "cart": true, "car": false, "*.py": true, "*.js": false, "../docs": false,
		":/": true, ":/src": true, ":(top)docs": false, ". :!cart": false, ":^other": true, "/r/src": true,
	} {
		if got := git.ParsePathspec("/r", "/r/src", strings.Fields(args)).Match("src/cart/items.py"); got != want {
			t.Errorf("%q: got %v", args, got)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("[remote \"origin\"]\n\turl = \"a\\\"b\" ; c\n[core]\nbare\n")
	f.Fuzz(func(_ *testing.T, source string) {
		var config git.Config
		config.Parse(source)
		config.PushURLs("origin")
	})
}
