package git

import (
	"slices"
	"strconv"
	"strings"
)

// Patch is what one commit, or the working tree, does to one file.
type Patch struct {
	// Path is relative to the root.
	Path string
	// Lines are the added lines and those around them, each after its "+" or " ". A binary file has none.
	Lines []string
	// Changed counts the added and the removed lines.
	Changed int
	// Binary says that a file which is not text is added or changed.
	Binary bool
	// Message says that the lines are a commit's message, which has no path and changes nothing.
	Message bool
}

// messageMark is the line before and after a commit's message in a log. No message or patch can hold it.
const messageMark = "\x00"

// Addition is the patch that makes a file with this text.
func Addition(path, text string) Patch {
	patch := Patch{Path: path}
	for line := range strings.Lines(text) {
		patch.Lines = append(patch.Lines, "+"+strings.TrimSuffix(line, "\n"))
	}
	patch.Changed = len(patch.Lines)
	return patch
}

// Added returns the added text.
func (p Patch) Added() string {
	var added strings.Builder
	for _, line := range p.Lines {
		if line[0] == '+' {
			added.WriteString(line[1:])
			added.WriteByte('\n')
		}
	}
	return added.String()
}

func patchOptions() []string {
	return []string{
		"--patch", "--unified=3", "--no-color", "--no-ext-diff", "--no-textconv", "--find-renames", "--no-relative",
		"--submodule=short", "--ignore-submodules=all", "--src-prefix=a/", "--dst-prefix=b/",
	}
}

// Outgoing returns the messages and patches of the commits that no remote has, among those that the revisions or all
// references under the patterns reach.
func (r *Repo) Outgoing(tips, patterns []string) (patches []Patch, whole bool, err error) {
	selection := revisions(tips)
	for _, pattern := range patterns {
		selection = append(selection, "--glob="+pattern)
	}
	options := append(patchOptions(), "--root", "--format=%x00%n%B%n%x00")
	printed, whole, err := r.output(logArgs(options, append(selection, "--not", "--remotes"))...)
	return parsePatches(printed), whole && strings.Count(printed, messageMark) < 2*maxCommits, err
}

// Proposed returns the patches from where a revision left a full reference to that revision.
func (r *Repo) Proposed(base, tip string) (patches []Patch, whole bool, err error) {
	printed, whole, err := r.output(slices.Concat([]string{"diff"}, patchOptions(), []string{base + "..." + tip, "--"})...)
	return parsePatches(printed), whole, err
}

// Uncommitted returns the patches from the current commit to the tracked working files.
func (r *Repo) Uncommitted() (patches []Patch, whole bool, err error) {
	printed, whole, err := r.compare(slices.Concat([]string{"diff-index"}, patchOptions(), []string{"HEAD", "--"})...)
	return parsePatches(printed), whole, err
}

func parsePatches(printed string) []Patch {
	var patches []Patch
	patch, inHunk := &Patch{}, false
	for line := range strings.SplitSeq(printed, "\n") {
		switch {
		case line == "":
		case line == messageMark && patch.Message:
			patch = &Patch{}
		case line == messageMark:
			patches = append(patches, Patch{Message: true})
			patch, inHunk = &patches[len(patches)-1], false
		case patch.Message:
			patch.Lines = append(patch.Lines, "+"+line)
		case strings.HasPrefix(line, "diff --git "):
			patches = append(patches, Patch{})
			patch, inHunk = &patches[len(patches)-1], false
		case line[0] == '@':
			inHunk = true
		case !inHunk:
			patch.readHeader(line)
		case line[0] == '+':
			patch.Changed++
			patch.Lines = append(patch.Lines, line)
		case line[0] == '-':
			patch.Changed++
		case line[0] == ' ':
			patch.Lines = append(patch.Lines, line)
		}
	}
	return patches
}

func (p *Patch) readHeader(line string) {
	name, ok := strings.CutPrefix(line, "+++ ")
	if !ok {
		if !strings.HasPrefix(line, "Binary files ") || strings.HasSuffix(line, "/dev/null differ") {
			return
		}
		_, name, _ = strings.Cut(strings.TrimSuffix(line, " differ"), " and ")
		p.Binary = true
	}
	name = strings.TrimSuffix(name, "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	p.Path = strings.TrimPrefix(name, "b/")
}
