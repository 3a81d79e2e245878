package git

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCommits       = 1000
	maxWalkedObjects = 10_000
)

// Stashes returns each stash's description, the newest first.
func (r *Repo) Stashes() ([]string, error) {
	printed, _, err := r.output("log", "--walk-reflogs", "--ignore-missing", "--format=%gs", "refs/stash", "--")
	return lines(printed), err
}

// Orphans returns the commits, each as "ID subject", that the tips reach and that no branch, tag or remote
// would once the given branches are gone, nor any of the kept revisions. A revision that does not exist is passed over.
func (r *Repo) Orphans(tips, goneBranches, kept []string) (commits []string, whole bool, err error) {
	args := append(revisions(tips), "--not")
	for _, branch := range goneBranches {
		args = append(args, "--exclude="+branch)
	}
	return r.commits(slices.Concat(args, []string{"--branches", "--tags", "--remotes"}, revisions(kept))...)
}

// Unpushed returns the commits and stashes that no remote has.
func (r *Repo) Unpushed() (commits []string, whole bool, err error) {
	return r.commits("--all", "--not", "--remotes")
}

// Forgotten returns the commits that only the reflogs still reach.
func (r *Repo) Forgotten() (commits []string, whole bool, err error) {
	return r.commits("--reflog", "--not", "--all")
}

// Dangling returns the commits that nothing reaches, not even a reflog. That takes a walk of all history,
// so it fails in a large repository.
func (r *Repo) Dangling() (commits []string, whole bool, err error) {
	counts, _, err := r.output("count-objects", "-v")
	if err != nil {
		return nil, false, err
	}
	for _, line := range lines(counts) {
		name, number, _ := strings.Cut(line, ": ")
		if n, _ := strconv.Atoi(number); n > maxWalkedObjects && (name == "count" || name == "in-pack") {
			return nil, false, fmt.Errorf("%s has too many objects to walk", r.Root)
		}
	}
	report, _, err := r.output("fsck", "--connectivity-only", "--no-progress")
	var tips []string
	for _, line := range lines(report) {
		if id, ok := strings.CutPrefix(line, "dangling commit "); ok {
			tips = append(tips, id)
		}
	}
	if len(tips) == 0 {
		return nil, true, err
	}
	return r.commits(append(tips, "--not", "--all", "--reflog")...)
}

func (r *Repo) commits(selection ...string) (commits []string, whole bool, err error) {
	printed, whole, err := r.output(logArgs([]string{"--format=%h %s"}, selection)...)
	commits = lines(printed)
	return commits, whole && len(commits) < maxCommits, err
}

func logArgs(options, selection []string) []string {
	return slices.Concat([]string{"log", "--no-color", "--ignore-missing", "--max-count=" + strconv.Itoa(maxCommits)}, options, selection, []string{"--"})
}

// revisions drops what git would take for an option. No reference starts with a dash.
func revisions(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" || name[0] == '-' })
}
