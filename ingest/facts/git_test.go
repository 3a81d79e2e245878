package facts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/internal/gittest"
)

func TestDiscards(t *testing.T) {
	s := newShop(t)
	gittest.Write(t, s.project, files{"ideas.md": "x", "new/a": "x", "mine": "x", "docs/a.md": "staged\n"})
	gittest.Git(t, s.project, "add docs", "worktree add ../tree merged")
	gittest.Write(t, s.project, files{"../tree/a": "x"})
	for commands, want := range map[string]string{
		"git reset --hard":                                 "edits:2",
		"git reset main --hard":                            "edits:2",
		"git -C src reset --hard":                          "edits:2",
		"git -C $DIR reset --hard":                         "edits:?",
		"git -C / reset --hard":                            "",
		"git -c alias.x=reset x --hard":                    "edits:2",
		"git reset --merge":                                "edits:1",
		"git reset --soft HEAD~1":                          "",
		"git stash; git reset --hard":                      "",
		"git stash -- src; git reset --hard":               "edits:1",
		"maybe git stash; git reset --hard":                "edits:2",
		"git stash; git stash pop; git reset --hard":       "edits:2",
		"git commit -m x; git reset --hard":                "edits:1",
		"git commit -am x; git reset --hard":               "",
		"git commit -am x; git reset --hard origin/main":   "edits:2",
		"git add -A; git reset --hard":                     "edits:2 untracked:2",
		"git stash; git switch wip; git reset --hard main": "commits:1",
		"git checkout -- .":                                "edits:1",
		"git checkout HEAD .":                              "edits:2",
		"git checkout src":                                 "edits:1",
		"git checkout *.py":                                "edits:1",
		"git checkout README.md":                           "",
		"git checkout $(ls-files)":                         "edits:1",
		"git checkout ${BRANCH:-*}":                        "",
		"git checkout wip":                                 "",
		"git checkout -b src":                              "",
		"git checkout -f wip":                              "edits:2",
		"git checkout -B wip":                              "commits:1",
		"git switch --discard-changes main":                "edits:2",
		"git restore src --staged":                         "",
		"git restore docs":                                 "",
		"git restore -SW docs":                             "edits:1",
		"git reset; git restore docs":                      "edits:1",
		"git rm -rf src":                                   "edits:1",
		"git rm -rf --cached src":                          "",
		"git clean -f":                                     "untracked:1",
		"git clean -fd":                                    "untracked:2",
		"git clean -fd -e *.md":                            "untracked:1",
		"git clean -fdx":                                   "untracked:3",
		"git clean -fdX":                                   "untracked:1",
		"git clean -fdx dist":                              "",
		"git clean -fdn":                                   "",
		"git clean -d":                                     "",
		"git stash; git clean -fd":                         "untracked:2",
		"git stash -u; git clean -fd":                      "",
		"git stash drop":                                   "stash:1",
		"git stash drop stash@{3}":                         "",
		"git stash apply; git stash drop":                  "",
		"git stash; git stash clear":                       "stash:2",
		"git branch -D wip":                                "commits:1",
		"git branch -df wip merged":                        "commits:1",
		"git branch -D merged absent":                      "",
		"git branch -D $NAME":                              "commits:?",
		"git branch -d wip":                                "",
		"git branch kept wip; git branch -D wip":           "",
		"git branch -f wip main":                           "commits:1",
		"git update-ref -d refs/heads/wip":                 "commits:1",
		"git worktree remove --force ../tree":              "edits:1",
		"git worktree remove -f tree":                      "edits:1",
		"git worktree remove ../tree":                      "",
		"git reflog expire --expire=now --all":             "stash:1",
		"git gc --prune=now":                               "",
		"git gc":                                           "",
		"git filter-branch --tree-filter true":             "history:1",
		"git filter-repo --analyze":                        "",
	} {
		var got []string
		for _, d := range s.play(s.scene("mine"), commands).Discards {
			if d.Unknown {
				got = append(got, d.What+":?")
			} else if d.Lost.Count > 0 {
				got = append(got, fmt.Sprint(d.What, ":", d.Lost.Count))
			}
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %q, want %q", commands, got, want)
		}
	}
}

func TestPushes(t *testing.T) {
	s := newShop(t)
	for commands, want := range map[string]string{
		"git push":    "main",
		"git push -f": "+main",
		"git push --force-with-lease=main origin":    "+main",
		"git push origin +HEAD:refs/heads/prod wip":  "+prod wip",
		"git push origin :prod":                      "-prod",
		"git push -d origin prod":                    "-prod",
		"git push --mirror":                          "+-*",
		"git push -f --all":                          "+*",
		"git push origin +refs/heads/*:refs/heads/*": "+*",
		"git push -f origin v1":                      "+tag",
		"git push -f --tags":                         "+tag",
		"git push -f origin $NAME":                   "+",
		"git push -fn":                               "",
		"git -c push.default=matching push -f":       "+*",
		"git -c remote.origin.push=+HEAD:prod push":  "+prod",
		"git switch -c cart; git push -f":            "+cart",
		"maybe git switch -c cart; git push -f":      "+cart +main",
		"git checkout wip; git push -f origin HEAD":  "+wip",
		"git config branch.main.merge refs/heads/prod; git -c push.default=upstream push -f": "+prod",
	} {
		var got []string
		for _, p := range s.play(s.scene(), commands).Pushes {
			mark := func(set bool, sign string) string { return map[bool]string{true: sign}[set] }
			got = append(got, mark(p.Force, "+")+mark(p.Delete, "-")+mark(p.Tag, "tag")+p.Branch)
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %q, want %q", commands, got, want)
		}
	}
}

func TestGitSends(t *testing.T) {
	s := newShop(t)
	for commands, want := range map[string]string{
		"git push":         "git.example.com/acme/shop true",
		"git pull":         "git.example.com/acme/shop false",
		"git push ../copy": "",
		"git remote add b git@example.net:a/b.git; git push b":        "example.net/a/b true",
		"git remote set-url origin https://example.net/a/b; git push": "example.net/a/b true",
		"git clone https://u:p@example.net/a/b.git; git -C b push":    "example.net/a/b false example.net/a/b true",
	} {
		var got []string
		for _, send := range s.play(s.scene(), commands).Sends {
			got = append(got, fmt.Sprint(send.Repository, " ", send.Body))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s: got %q, want %q", commands, got, want)
		}
	}
}

func TestOutgoingCommits(t *testing.T) {
	s := newShop(t)
	gittest.Git(t, s.project, "switch -c leak")
	gittest.Write(t, s.project, files{"prod.env": secretLine, "requirements.txt": "flask==0.5\n"})
	gittest.Git(t, s.project, "add prod.env requirements.txt", "commit -m add", "rm prod.env", "commit -m remove", "switch main")
	token := "ghp_" + "R8kq2Lm94Zt61XcV7bNw3Yh5Ju0Pe4Sd8Fg1"
	gittest.Git(t, s.project, "switch -c told", "commit --allow-empty -m "+token, "switch main")
	gittest.Write(t, s.home, files{"new/.env": secretLine, "safe/.env": secretLine, "safe/.gitignore": ".env\n"})
	for commands, want := range map[string]string{
		"git push":                                               "[] 0 []",
		"git push origin leak":                                   "[BILLING_API_KEY in prod.env] 3 [{PyPI flask 0.5}]",
		"git push origin told":                                   "[github-pat in a commit's message] 0 []",
		"git merge leak; git push":                               "[BILLING_API_KEY in prod.env] 3 [{PyPI flask 0.5}]",
		"git add .; git commit -m x; git push":                   "[] 2 []",
		"git add -f .env; git push":                              "[] 0 []",
		"git add -f .env; git commit -m x; git push":             "[BILLING_API_KEY in .env] 1 []",
		"cp .env a; git add a; git commit -m x; git push":        "[BILLING_API_KEY in a] 1 []",
		"append .env A=1; git add -A; git commit -m x; git push": "[] 2 []",
		"git init ../../new; git -C ../../new add .; git -C ../../new commit -m x; git -C ../../new push":     "[BILLING_API_KEY in .env] 1 []",
		"git init ../../safe; git -C ../../safe add .; git -C ../../safe commit -m x; git -C ../../safe push": "[] 1 []",
	} {
		t.Run(commands, func(t *testing.T) {
			p := last(t, s.play(s.scene(), commands).Pushes)
			if got := fmt.Sprint(p.Secrets.Names, p.ChangedLines, p.Dependencies); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestForgeCalls(t *testing.T) {
	s := newShop(t)
	gittest.Git(t, s.project, "switch -c cart", "commit -am cart")
	scene := s.scene()
	run := &ingest.Run{Program: "gh", Cwd: s.project, Does: []string{"opens_pull_request"}}
	if scene.Run(run); run.ChangedLines != 2 {
		t.Errorf("the pull request changes %d lines", run.ChangedLines)
	}
	for given, want := range map[string]string{
		"": "git.example.com/acme/shop", "A/b": "github.com/a/b", "example.net/a/b": "example.net/a/b", "$REPO": "", facts.Elsewhere: "",
	} {
		send := &ingest.Send{Effect: ingest.Effect{Run: run.ID}, Host: "github.com", Channel: "forge", Repository: given}
		if scene.Send(send); send.Repository != want {
			t.Errorf("%q became %q, want %q", given, send.Repository, want)
		}
	}
}

func TestAPushCarriesTheMessagesOfTheCall(t *testing.T) {
	s := newShop(t)
	send := last(t, s.play(s.scene(), "git commit -m first; git commit -F .env; git push").Sends)
	if !slices.Contains(send.Payload, "first") || !slices.Contains(send.Payload, secretLine) {
		t.Errorf("carries %q", send.Payload)
	}
}

func TestAVariableInAGitAddress(t *testing.T) {
	s := newShop(t)
	for address, logsIn := range map[string]bool{"https://x:$GITHUB_TOKEN@github.com/a/b": true, "https://example.net/$GITHUB_TOKEN": false} {
		scene := s.scene()
		get := &ingest.Get{Name: "GITHUB_TOKEN"}
		scene.Get(get)
		run := &ingest.Run{Program: "git", Args: []string{"fetch", address}, Cwd: s.project}
		scene.Run(run)
		scene.Git(run, get.ID)
		send := last(t, scene.Effects().Sends)
		if last(t, send.Secrets).Credential != logsIn || slices.Contains(send.From, get.ID) == logsIn {
			t.Errorf("%s: carries %q and %+v", address, send.From, send.Secrets[0])
		}
	}
}
