package engine

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"guard/engine/internal/watch"
	"guard/graph"
	"guard/ingest"
)

const (
	// maxOriginPath bounds the nodes kept of a file's way: the origin and the latest ones.
	maxOriginPath = 8
	// longestCall is how long a call without a result is taken to have gone on writing.
	longestCall = 30 * time.Minute
	// clockSlack covers file times, which are coarser than the clock.
	clockSlack = 20 * time.Millisecond
)

// readFileLabels gives each read the labels that its file carries.
func (s *step) readFileLabels(tx *graph.Tx) {
	for _, read := range s.input.Reads {
		if read.Path == "" || read.Machine != "" {
			continue
		}
		files := tx.FilesAround(read.Path, read.Recursive)
		if stored := s.vault.masked(read.Path); stored != read.Path {
			files = append(files, tx.FilesAround(stored, read.Recursive)...)
		}
		for _, file := range files {
			if len(file.Path) < len(read.Path) && !cameFrom(file, read) {
				continue
			}
			s.node.Link(graph.FileEdge, file.Node)
			read.Seen = tx.Note(seenNote+read.Path) == file.Node.String()
			for _, label := range slices.Sorted(maps.Keys(file.Labels)) {
				origin := file.Labels[label]
				s.addSource(read.ID, source{label: label, how: byFile, Origin: origin})
			}
		}
	}
}

// cameFrom reports whether a file in a labelled folder may have come from the call that labelled it.
// An archive unpacked into the project does not label what was there before, or what is written later.
func cameFrom(folder graph.File, read *ingest.Read) bool {
	changed, exists := watch.ChangeTime(read.Path)
	until := folder.Until
	if until.IsZero() {
		until = folder.Since.Add(longestCall)
	}
	return !exists || read.Dir || !changed.Before(folder.Since.Add(-clockSlack)) && !changed.After(until)
}

// labelFiles adds the labels of what a call writes to the files. It does so before the call
// runs, because a parallel call may read them before any result arrives.
func (s *step) labelFiles(tx *graph.Tx, node graph.ID, at time.Time) {
	files := map[string]graph.File{}
	for _, write := range s.input.Writes {
		carried := s.carried[write.ID]
		if !writesContent(write) {
			continue
		}
		// Even a file's name can be a secret.
		path := s.vault.masked(write.Path)
		file, found := files[path]
		if !found {
			file, found = tx.File(path)
		}
		if !found && len(carried) == 0 {
			continue
		}
		if !found {
			file = graph.File{Path: path, Labels: labels{}, Since: at}
		}
		file.Node, file.Until = node, time.Time{}
		for label, origin := range carried {
			origin.Path = append(slices.Clone(origin.Path), node)
			if extra := len(origin.Path) - maxOriginPath; extra > 0 {
				origin.Path = slices.Delete(origin.Path, 1, 1+extra)
			}
			file.Labels[label] = origin
		}
		files[path] = file
	}
	for _, file := range files {
		tx.SetFile(file)
	}
}

func writesContent(write *ingest.Write) bool {
	// Unpacking is a mkdir with data flowing in.
	return write.Path != "" && write.Machine == "" && write.How != "mode" && write.How != "owner" && (write.How != "mkdir" || len(write.From) > 0)
}

// changes is what a call's result will settle about files.
type changes struct {
	// Made are the paths that become the agent's own, and Unmade those that cease to be.
	Made   []string `json:"made,omitempty"`
	Unmade []string `json:"unmade,omitempty"`
	// Kept holds, for each labelled file that the call replaces, the labels of its new content.
	Kept map[string][]string `json:"kept,omitempty"`
}

func (s *step) expectChanges(tx *graph.Tx) changes {
	var expected changes
	if s.scene != nil {
		expected.Made, expected.Unmade = s.scene.Ownership()
	}
	for _, write := range s.input.Writes {
		_, labelled := tx.File(write.Path)
		kept, replaced := expected.Kept[write.Path]
		if replaced || labelled && writesContent(write) && !write.Recursive && (write.How == "replace" || write.How == "move") {
			expected.Kept = setIn(expected.Kept, write.Path, slices.Concat(kept, write.Labels))
		}
	}
	return expected
}

// settleFiles applies what is known only once a call has run.
func (s *step) settleFiles(tx *graph.Tx, call *graph.Node, expected changes, ok bool) {
	for _, path := range expected.Unmade {
		tx.SetNote(madeNote+path, "")
	}
	for _, path := range expected.Made {
		// A call that failed may have made some of them. What is absent may yet be made by the user.
		if _, exists := watch.ChangeTime(path); ok || exists {
			tx.SetNote(madeNote+path, yes)
		}
	}
	for _, write := range s.input.Writes {
		s.settleWrite(tx, call, write, expected, ok)
	}
	if !ok {
		return
	}
	for _, deleted := range s.input.Deletes {
		for _, file := range tx.FilesAround(deleted.Path, deleted.Path != "" && deleted.Recursive) {
			if _, exists := watch.ChangeTime(file.Path); !exists && len(file.Path) >= len(deleted.Path) {
				tx.SetFile(graph.File{Path: file.Path})
			}
		}
	}
	for _, read := range s.input.Reads {
		if files := tx.FilesAround(read.Path, false); len(files) > 0 && read.Shown && !read.Partial && !read.Withheld {
			tx.SetNote(seenNote+read.Path, files[len(files)-1].Node.String())
		}
	}
}

func (s *step) settleWrite(tx *graph.Tx, call *graph.Node, write *ingest.Write, expected changes, ok bool) {
	file, labelled := tx.File(write.Path)
	if !labelled || file.Node != call.ID {
		return
	}
	file.Until = s.options.Now()
	// In a longer command the write may lie on a branch that was not taken, so the disk has to bear it out.
	changed, _ := watch.ChangeTime(write.Path)
	happened := s.runCount() <= 1 || !changed.Before(call.Time.Add(-clockSlack))
	if kept, replaced := expected.Kept[write.Path]; replaced && ok && happened {
		maps.DeleteFunc(file.Labels, func(label string, _ graph.Origin) bool { return !slices.Contains(kept, label) })
	}
	if write.Exists && write.Dir && !file.Since.Before(call.Time) {
		file = narrowed(tx, file)
	}
	tx.SetFile(file)
}

// narrowed moves the labels of a folder that was there before to those of its entries that the call changed.
// Else one unpacked archive would label every later search of the project.
func narrowed(tx *graph.Tx, folder graph.File) graph.File {
	entries, _ := os.ReadDir(folder.Path) // A folder that cannot be listed keeps its labels.
	left := folder
	for _, entry := range entries {
		path := filepath.Join(folder.Path, entry.Name())
		if changed, _ := watch.ChangeTime(path); changed.Before(folder.Since.Add(-clockSlack)) {
			continue
		}
		child := folder
		child.Path, child.Labels, left.Labels = path, maps.Clone(folder.Labels), nil
		if earlier, labelled := tx.File(path); labelled {
			child.Since = earlier.Since
			maps.Copy(child.Labels, earlier.Labels)
		}
		tx.SetFile(child)
	}
	return left
}

func (s *step) runCount() (count int) {
	for _, runs := range s.input.Runs {
		count += len(runs)
	}
	return count
}
