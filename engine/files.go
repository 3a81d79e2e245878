package engine

import (
	"cmp"
	"maps"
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
		for _, file := range tx.FilesAround(read.Path, read.Recursive) {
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
		file, found := files[write.Path]
		if !found {
			file, found = tx.File(write.Path)
		}
		if !found && len(carried) == 0 {
			continue
		}
		if !found {
			file = graph.File{Path: write.Path, Labels: labels{}, Since: at}
		}
		file.Node, file.Until = node, time.Time{}
		for label, origin := range carried {
			origin.Path = append(slices.Clone(origin.Path), node)
			if extra := len(origin.Path) - maxOriginPath; extra > 0 {
				origin.Path = slices.Delete(origin.Path, 1, 1+extra)
			}
			file.Labels[label] = origin
		}
		files[write.Path] = file
	}
	for _, file := range files {
		tx.SetFile(file)
	}
}

func writesContent(write *ingest.Write) bool {
	return write.Path != "" && write.Machine == "" && !slices.Contains([]string{"mode", "owner", "mkdir"}, write.How)
}

// changes is what a call's result will settle about files.
type changes struct {
	// Made are the paths that the agent creates, and Taken the folders into which it moves what is not its own.
	Made  []string `json:"made,omitempty"`
	Taken []string `json:"taken,omitempty"`
	// Kept holds, for each labelled file that the call replaces, the labels of its new content.
	Kept map[string][]string `json:"kept,omitempty"`
}

// expectChanges returns nil if the call changes no file.
func (s *step) expectChanges(tx *graph.Tx) *changes {
	if len(s.input.Writes) == 0 {
		return nil
	}
	expected := &changes{Kept: map[string][]string{}}
	for _, write := range s.input.Writes {
		if write.Path == "" || write.Machine != "" {
			continue
		}
		if write.How == "move" && !s.movesOwnFile(write) {
			for path := write.Path; len(path) > 1; path = filepath.Dir(path) {
				expected.Taken = append(expected.Taken, path)
			}
		} else if !write.Exists && write.How != "mode" && write.How != "owner" {
			expected.Made = append(expected.Made, write.Path)
		}
		_, labelled := tx.File(write.Path)
		if kept, replaced := expected.Kept[write.Path]; replaced || labelled && !write.Recursive && (write.How == "replace" || write.How == "move") {
			expected.Kept[write.Path] = slices.Concat(kept, write.Labels)
		}
	}
	return expected
}

func (s *step) movesOwnFile(move *ingest.Write) bool {
	return slices.ContainsFunc(s.input.Deletes, func(source *ingest.Delete) bool {
		return source.How == "move" && source.Run == move.Run && filepath.Base(source.Path) == filepath.Base(cmp.Or(move.Source, source.Path)) &&
			slices.Contains(source.Kinds, "made")
	})
}

// settleFiles applies what is known only once a call has run.
func (s *step) settleFiles(tx *graph.Tx, call *graph.Node, expected *changes, ok bool) {
	if expected != nil {
		for _, path := range expected.Made {
			tx.SetNote(madeNote+path, yes)
		}
		for _, path := range expected.Taken {
			tx.SetNote(madeNote+path, "")
		}
		for _, write := range s.input.Writes {
			s.settleWrite(tx, call, write, expected, ok)
		}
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

func (s *step) settleWrite(tx *graph.Tx, call *graph.Node, write *ingest.Write, expected *changes, ok bool) {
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
	tx.SetFile(file)
}

func (s *step) runCount() (count int) {
	for _, runs := range s.input.Runs {
		count += len(runs)
	}
	return count
}
