package engine

import (
	"maps"
	"os"
	"slices"
	"strings"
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
		files := s.labelledIn(tx, read.Machine, read.File)
		if len(files) > 0 {
			read.Seen = tx.Note(seenNote+read.Path) == lastWrite(files).String()
		}
		for _, file := range files {
			s.node.Link(graph.FileEdge, file.Node)
			for _, label := range slices.Sorted(maps.Keys(file.Labels)) {
				// At its result a call finds its own labels on the files that it wrote. Its effects already say where those went.
				if origin := file.Labels[label]; read.Recursive || !s.wrote(origin) {
					s.addSource(read.ID, source{label: label, how: byFile, file: file.Path, Origin: origin})
				}
			}
		}
	}
}

// wrote reports whether the step is the result of the call that last passed a label on.
func (s *step) wrote(origin graph.Origin) bool {
	return len(origin.Path) > 0 && origin.Path[len(origin.Path)-1] == s.node.Linked(graph.AnswerEdge)
}

// labelledIn returns the labels that apply to a file: its own, those of the folder that it came with, and those of what it holds.
func (s *step) labelledIn(tx *graph.Tx, machine string, file ingest.File) []graph.File {
	if file.Path == "" || machine != "" {
		return nil
	}
	files := tx.FilesAround(file.Path, file.Recursive)
	if stored := s.vault.masked(file.Path); stored != file.Path {
		files = append(files, tx.FilesAround(stored, file.Recursive)...)
	}
	return slices.DeleteFunc(files, func(labelled graph.File) bool {
		return len(labelled.Path) < len(file.Path) && !cameWith(labelled, file) || len(labelled.Path) > len(file.Path) && vanished(labelled)
	})
}

func lastWrite(files []graph.File) (node graph.ID) {
	for _, file := range files {
		node = max(node, file.Node)
	}
	return node
}

// cameWith reports whether a file in a labelled folder may have come from the call that labelled it.
// An archive unpacked into the project does not label what was there before, or what is written later.
func cameWith(folder graph.File, file ingest.File) bool {
	info, err := os.Lstat(file.Path)
	if err != nil || file.Dir {
		return true
	}
	until := folder.Until
	if until.IsZero() {
		until = folder.Since.Add(longestCall)
	}
	// A chmod moves only the time of change, and an archive can set only that of modification.
	changed, _ := watch.ChangeTime(file.Path)
	return !changed.Before(folder.Since.Add(-clockSlack)) && (!changed.After(until) || !info.ModTime().After(until))
}

// vanished reports whether a labelled file has been deleted behind Guard's back.
func vanished(file graph.File) bool {
	if !file.Found {
		return false
	}
	_, err := os.Lstat(file.Path)
	return os.IsNotExist(err)
}

func changedSince(path string, since time.Time) bool {
	changed, exists := watch.ChangeTime(path)
	return exists && !changed.Before(since.Add(-clockSlack))
}

// labelFiles adds the labels of what a call writes to the files, and returns those that each did not have.
// It does so before the call runs, because a parallel call may read them before any result arrives.
func (s *step) labelFiles(tx *graph.Tx, node graph.ID, at time.Time) (added map[string][]string) {
	for _, write := range s.input.Writes {
		if !writesContent(write) {
			continue
		}
		if write.How == "move" && write.Source != "" && write.Recursive {
			s.moveLabels(tx, write, node)
		}
		if fresh := s.labelFile(tx, write, node, at); len(fresh) > 0 {
			path := s.vault.masked(write.Path)
			added = setIn(added, path, append(added[path], fresh...))
		}
	}
	return added
}

func (s *step) labelFile(tx *graph.Tx, write *ingest.Write, node graph.ID, at time.Time) (added []string) {
	// Even a file's name can be a secret.
	path := s.vault.masked(write.Path)
	file, found := tx.File(path)
	if !found {
		file = graph.File{Path: path, Since: at, Labels: s.fromFolder(tx, write)}
	}
	for label, origin := range s.carried[write.ID] {
		if _, have := file.Labels[label]; !have {
			added = append(added, label)
		}
		file.Labels = setIn(file.Labels, label, through(origin, node))
	}
	if len(file.Labels) > 0 {
		file.Node, file.Until, file.Found = node, time.Time{}, false
		tx.SetFile(file)
	}
	return added
}

// fromFolder returns the labels that a file has from its folder, and must keep although an edit makes it look new.
func (s *step) fromFolder(tx *graph.Tx, write *ingest.Write) (kept labels) {
	if write.How != "append" && write.How != "edit" || !write.Exists || write.Recursive {
		return nil
	}
	for _, folder := range s.labelledIn(tx, write.Machine, write.File) {
		for label, origin := range folder.Labels {
			kept = setIn(kept, label, origin)
		}
	}
	return kept
}

// moveLabels gives the files in a moved folder their labels at the new place. Their times do not show the move.
func (s *step) moveLabels(tx *graph.Tx, move *ingest.Write, node graph.ID) {
	from, to := s.vault.masked(move.Source), s.vault.masked(move.Path)
	for _, file := range tx.FilesAround(from, true) {
		if rest, within := strings.CutPrefix(file.Path+"/", from+"/"); within {
			file.Path, file.Found = strings.TrimSuffix(to+"/"+rest, "/"), false
			for label, origin := range file.Labels {
				file.Labels[label] = through(origin, node)
			}
			tx.SetFile(file)
		}
	}
}

// through adds a node to the way of some data.
func through(origin graph.Origin, node graph.ID) graph.Origin {
	origin.Path = slices.Compact(append(slices.Clone(origin.Path), node))
	if extra := len(origin.Path) - maxOriginPath; extra > 0 {
		origin.Path = slices.Delete(origin.Path, 1, 1+extra)
	}
	return origin
}

func writesContent(write *ingest.Write) bool {
	// Unpacking is a mkdir with data flowing in.
	return write.Path != "" && write.Machine == "" && write.How != "mode" && write.How != "owner" && (write.How != "mkdir" || len(write.From) > 0)
}
