package engine

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"guard/engine/internal/watch"
	"guard/graph"
	"guard/ingest"
)

// maxNarrowed bounds the entries of a folder that are looked at to find those that a call changed.
const maxNarrowed = 5000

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
		if kept, replaced := expected.Kept[write.Path]; replaced || s.replacesLabelled(tx, write) {
			expected.Kept = setIn(expected.Kept, write.Path, slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, write.Labels)))))
		}
	}
	return expected
}

func (s *step) replacesLabelled(tx *graph.Tx, write *ingest.Write) bool {
	if !writesContent(write) || write.Recursive || write.How != "replace" && write.How != "move" {
		return false
	}
	file, labelled := tx.File(write.Path)
	// A call from a transcript may be older than what another conversation has written there.
	return labelled && (!s.recalled || s.stepNode(file.Node).Conversation == s.conversation)
}

// labelLate gives files the labels that only the result brought about.
func (s *step) labelLate(tx *graph.Tx, call *graph.Node) {
	for _, write := range s.input.Writes {
		if len(write.Labels) == 0 || !writesContent(write) {
			continue
		}
		tx.NextID() // No other conversation changes a file from here on.
		file, _ := tx.File(write.Path)
		if slices.ContainsFunc(write.Labels, func(label string) bool { _, have := file.Labels[label]; return !have }) {
			s.labelFile(tx, write, call.ID, call.Time)
		}
	}
}

// unlabelFiles takes back the labels that files got from a call that did not run.
func unlabelFiles(tx *graph.Tx, call *graph.Node, added map[string][]string) {
	for path, fresh := range added {
		if file, labelled := tx.File(path); labelled && file.Node == call.ID && !changedSince(path, call.Time.Add(clockSlack)) {
			maps.DeleteFunc(file.Labels, func(label string, _ graph.Origin) bool { return slices.Contains(fresh, label) })
			tx.SetFile(file)
		}
	}
}

// settleFiles applies what is known only once a call has run.
func (s *step) settleFiles(tx *graph.Tx, call *graph.Node, expected changes, ok bool) {
	tx.NextID() // No other conversation changes a file from here on.
	for _, path := range expected.Unmade {
		tx.SetNote(madeNote+path, "")
	}
	for _, path := range expected.Made {
		// A call that failed may have made some of them. What is absent may yet be made by the user.
		if _, exists := watch.ChangeTime(path); ok || exists {
			tx.SetNote(madeNote+path, yes)
		}
	}
	if s.input.Call.Input["run_in_background"] == true {
		return // Its result only says that it has started.
	}
	for _, write := range s.input.Writes {
		s.settleWrite(tx, call, write, expected, ok)
	}
	if !ok {
		return
	}
	for _, deleted := range s.input.Deletes {
		forgetDeleted(tx, deleted)
	}
	for _, read := range s.input.Reads {
		if !read.Shown || read.Partial || read.Withheld {
			continue
		}
		// What was written after the read began has not been seen.
		if written := lastWrite(s.labelledIn(tx, read.Machine, read.File)); written != 0 && written <= call.ID {
			tx.SetNote(seenNote+read.Path, written.String())
		}
	}
}

func forgetDeleted(tx *graph.Tx, deleted *ingest.Delete) {
	if deleted.Path == "" || deleted.Machine != "" {
		return
	}
	for _, file := range tx.FilesAround(deleted.Path, deleted.Recursive) {
		if _, exists := watch.ChangeTime(file.Path); !exists && len(file.Path) >= len(deleted.Path) {
			tx.SetFile(graph.File{Path: file.Path})
		}
	}
}

func (s *step) settleWrite(tx *graph.Tx, call *graph.Node, write *ingest.Write, expected changes, ok bool) {
	file, labelled := tx.File(write.Path)
	if !labelled || file.Node != call.ID || !writesContent(write) {
		return
	}
	file.Until = s.options.Now()
	_, file.Found = watch.ChangeTime(write.Path)
	// In a longer command the write may lie on a branch that was not taken, so the disk has to bear it out.
	if kept, replaced := expected.Kept[write.Path]; replaced && ok && (s.runCount() <= 1 || changedSince(write.Path, call.Time)) {
		maps.DeleteFunc(file.Labels, func(label string, _ graph.Origin) bool { return !slices.Contains(kept, label) })
	}
	if write.Exists && write.Dir && !file.Since.Before(call.Time) && narrow(tx, file) {
		file.Labels = nil
	}
	tx.SetFile(file)
}

// narrow passes the labels of a folder that was there before on to what the call changed in it, and reports
// whether that is anything. Else one unpacked archive would label every later search of the project.
func narrow(tx *graph.Tx, folder graph.File) (found bool) {
	looked := 0
	for waiting := []string{folder.Path}; len(waiting) > 0 && looked < maxNarrowed; waiting = waiting[1:] {
		entries, _ := os.ReadDir(waiting[0]) // A folder that cannot be listed keeps its labels.
		looked += len(entries)
		for _, entry := range entries {
			path := filepath.Join(waiting[0], entry.Name())
			if changedSince(path, folder.Since) {
				found = true
				labelEntry(tx, folder, path)
			} else if entry.IsDir() {
				waiting = append(waiting, path)
			}
		}
	}
	return found
}

func labelEntry(tx *graph.Tx, folder graph.File, path string) {
	entry := folder
	entry.Path, entry.Labels = path, maps.Clone(folder.Labels)
	if earlier, labelled := tx.File(path); labelled {
		entry.Since = earlier.Since
		maps.Copy(entry.Labels, earlier.Labels)
	}
	tx.SetFile(entry)
}

func (s *step) runCount() (count int) {
	for _, runs := range s.input.Runs {
		count += len(runs)
	}
	return count
}
