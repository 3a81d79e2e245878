package git

import (
	"errors"
	"os/exec"
	"strings"

	"guard/ingest/disk"
)

// Change is a file whose content is in no commit.
type Change struct {
	// Path is relative to the root.
	Path string
	// Staged content is in the index, and Unstaged content only in the working tree. A deletion is neither.
	Staged, Unstaged bool
	// New says that no commit has the file.
	New                bool
	Untracked, Ignored bool
	// Dir is true for an ignored folder, and for an untracked one that is a repository itself.
	Dir bool
}

// Status lists the edits below a folder or file relative to the root, where "" is all of it.
// With others it adds what is untracked or ignored; an ignored folder may then lie above the path.
// It does not look into submodules.
func (r *Repo) Status(below string, others bool) (changes []Change, whole bool, err error) {
	args := []string{"status", "--porcelain=v1", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=no"}
	if others {
		args = append(args, "--untracked-files=all", "--ignored=matching")
	}
	if below != "" {
		args = append(args, "--", literal(below))
	}
	printed, whole, err := r.compare(args...)
	for line := range strings.SplitSeq(printed, "\x00") {
		if len(line) < len("XY p") {
			continue
		}
		index, tree := line[0], line[1]
		path, dir := strings.CutSuffix(line[3:], "/")
		change := Change{
			Path: path, Dir: dir, New: strings.IndexByte("A?!", index) >= 0, Untracked: index == '?', Ignored: index == '!',
			Staged: strings.IndexByte("AMTU", index) >= 0, Unstaged: strings.IndexByte("AMTU", tree) >= 0,
		}
		if change.Staged || change.Unstaged || change.Untracked || change.Ignored {
			changes = append(changes, change)
		}
	}
	return changes, whole, err
}

func literal(path string) string {
	if disk.FoldsCase {
		return ":(literal,icase)" + path
	}
	return ":(literal)" + path
}

// Ignored returns those of the paths, relative to the root, that git would ignore. They need not exist.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	printed, _, err := r.output(append([]string{"check-ignore", "--"}, paths...)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil, nil
	}
	return lines(printed), err
}

func lines(printed string) []string {
	return strings.FieldsFunc(printed, func(r rune) bool { return r == '\n' })
}

// UntrackedFolders returns the outermost folders that hold nothing which git tracks.
func (r *Repo) UntrackedFolders() (folders []string, err error) {
	printed, _, err := r.output("ls-files", "-z", "--others", "--directory")
	for name := range strings.SplitSeq(printed, "\x00") {
		if folder, ok := strings.CutSuffix(name, "/"); ok {
			folders = append(folders, folder)
		}
	}
	return folders, err
}
