// Package git asks a repository what it holds, and changes nothing in it.
//
// The branch, references and configuration are read from the files in .git. Everything else takes
// a git process, which runs so that nothing in the repository's configuration is executed.
// A [Repo] caches what it reads, and serves one goroutine.
package git

import (
	"os"
	"path/filepath"
	"strings"

	"guard/ingest/disk"
)

const maxFileBytes = 16 << 20

// Repo is a repository with a working tree.
type Repo struct {
	// Root is the top of the working tree.
	Root string
	// Dir is this working tree's git folder, and Common the one that all of its worktrees share.
	Dir, Common string

	home   string
	config *Config
	// unfiltered holds the options that turn the configured filters off, once they are known.
	unfiltered []string
}

// Open returns the repository whose working tree starts at root, or nil. Home holds the user's own configuration.
func Open(root, home string) *Repo {
	dir := filepath.Join(root, ".git")
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	if !info.IsDir() {
		link, ok := strings.CutPrefix(readLine(dir), "gitdir: ")
		if !ok {
			return nil
		}
		dir = absolute(root, link)
	}
	return At(dir, root, home)
}

// At returns the repository with this git folder and working tree.
func At(dir, root, home string) *Repo {
	return &Repo{Root: root, Dir: dir, Common: absolute(dir, readLine(dir+"/commondir")), home: home}
}

// Head returns the branch of the repository at root, or "" if there is none. It reads as little as it can.
func Head(root, home string) string {
	if branch, ok := strings.CutPrefix(readLine(root+"/.git/HEAD"), branchPrefix); ok && branch != reftableBranch {
		return branch
	}
	if repo := Open(root, home); repo != nil {
		return repo.Branch()
	}
	return ""
}

const (
	branchPrefix = "ref: refs/heads/"
	// reftableBranch is what the HEAD file says where references are kept in binary tables.
	reftableBranch = ".invalid"
)

// Branch returns the current branch, or "" if there is none.
func (r *Repo) Branch() string {
	branch, ok := strings.CutPrefix(readLine(r.Dir+"/HEAD"), branchPrefix)
	if !ok {
		return ""
	}
	if branch == reftableBranch {
		branch, _, _ = r.output("symbolic-ref", "--short", "-q", "HEAD")
	}
	return strings.TrimSpace(branch)
}

// Ref returns what a full reference such as refs/heads/main points at, or "" if no file says so.
func (r *Repo) Ref(name string) string {
	if !filepath.IsLocal(name) {
		return ""
	}
	if id := readLine(r.Common + "/" + name); id != "" {
		return id
	}
	before, _, ok := strings.Cut(read(r.Common+"/packed-refs"), " "+name+"\n")
	if !ok {
		return ""
	}
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// Worktree returns the root of the linked worktree of a name, or "".
func (r *Repo) Worktree(name string) string {
	dir := filepath.Join(r.Common, "worktrees", filepath.Base(name))
	if link := readLine(dir + "/gitdir"); link != "" {
		return filepath.Dir(absolute(dir, link))
	}
	return ""
}

// Submodules returns the submodules' folders, relative to the root.
func (r *Repo) Submodules() (folders []string) {
	var modules Config
	modules.Parse(read(r.Root + "/.gitmodules"))
	for _, name := range modules.Subsections("submodule") {
		if folder := modules.Get("submodule." + name + ".path"); filepath.IsLocal(folder) {
			folders = append(folders, filepath.Clean(folder))
		}
	}
	return folders
}

// read returns a file's text, or "": git too takes a missing file as an empty one.
func read(path string) string {
	data, _, _ := disk.Read(path, maxFileBytes)
	return string(data)
}

func readLine(path string) string { return strings.TrimSpace(read(path)) }

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
