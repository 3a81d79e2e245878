package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/google/renameio/v2"

	"guard/ingest/claude"
)

// Change is a file that was changed, or would be in a dry run.
type Change struct {
	Path string `json:"path"`
	// Action is "create", "update" or "delete".
	Action string `json:"action"`
	Backup string `json:"backup,omitempty"`
}

// A step is an edit that has been worked out and not yet made.
type step struct {
	edit
	adding        bool
	before, after []byte
	// backup says that the content before is without Guard, and so worth keeping.
	backup bool
}

// A disk makes edits, and remembers what it takes to undo them exactly.
type disk struct {
	Setup
	receipt
	dirty bool
}

type receipt struct {
	// Folders were made by Guard, and go once they are empty.
	Folders map[string]bool `json:"folders"`
	// Empty files were there before Guard, and stay.
	Empty map[string]bool `json:"empty"`
	// Projects have been given a Guard of their own.
	Projects []string `json:"projects,omitempty"`
	// Wrapped are the MCP clients' files whose servers run behind Guard.
	Wrapped []string `json:"wrapped,omitempty"`
}

func (s Setup) receiptPath() string { return filepath.Join(s.State, "install.json") }

func openDisk(s Setup) *disk {
	d := &disk{Setup: s}
	// Uninstalling has to work with a broken state folder: it then only leaves empty folders behind.
	raw, _ := os.ReadFile(s.receiptPath())
	if json.Unmarshal(raw, &d.receipt) != nil || d.Folders == nil || d.Empty == nil {
		d.receipt = receipt{Folders: map[string]bool{}, Empty: map[string]bool{}}
	}
	return d
}

func (d *disk) noteProject() {
	if d.Project != "" && !slices.Contains(d.Projects, d.Project) {
		d.Projects, d.dirty = append(d.Projects, d.Project), true
	}
}

// noteWrapped lets the doctor and a plain `guard uninstall` find the file again.
func (d *disk) noteWrapped(path string, wrapped bool) {
	switch at := slices.Index(d.Wrapped, path); {
	case wrapped && at < 0:
		d.Wrapped, d.dirty = append(d.Wrapped, path), true
	case !wrapped && at >= 0:
		d.Wrapped, d.dirty = slices.Delete(d.Wrapped, at, at+1), true
	}
}

func (d *disk) close() error {
	if !d.dirty {
		return nil
	}
	err := os.MkdirAll(d.State, 0o700)
	if err == nil {
		err = renameio.WriteFile(d.receiptPath(), marshal(d.receipt, "", "  "), 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot write Guard's state folder (name another with --home): %w", err)
	}
	return nil
}

// apply makes an agent's edits, or none if one of them cannot be worked out.
func (d *disk) apply(edits []edit, adding bool) ([]Change, error) {
	changes := []Change{}
	if path := foreign(edits); path != "" && adding {
		return changes, fmt.Errorf("left %s untouched: it is not Guard's. Move it away and run this again", path)
	} else if path != "" {
		return changes, nil
	}
	var steps []step
	for _, edit := range edits {
		step, err := d.plan(edit, adding && !edit.unwanted)
		if err != nil {
			return changes, err
		}
		if !bytes.Equal(step.before, step.after) || step.before != nil && step.after == nil {
			steps = append(steps, step)
		} else if edit.shared && !step.adding && !d.DryRun {
			_ = os.Remove(edit.path + claude.BackupSuffix) // Left over, if it is there at all.
		}
	}
	for _, step := range steps {
		if !d.DryRun {
			if err := d.make(step); err != nil {
				return changes, fmt.Errorf("cannot change %s: %w%s", step.path, err, step.byHand())
			}
		}
		changes = append(changes, step.change())
	}
	return changes, nil
}

func (d *disk) plan(e edit, adding bool) (step, error) {
	s := step{edit: e, adding: adding}
	info, err := os.Stat(e.path)
	if !adding && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)) {
		return s, nil
	}
	readOnly := err == nil && info.Mode()&0o200 == 0
	if s.before, err = read(e.path); err != nil {
		return s, fmt.Errorf("%w%s", err, s.byHand())
	}
	if !adding && !bytes.Contains(s.before, []byte("guard")) && e.shared {
		s.after = s.before // Even a file that cannot be parsed is then as it should be.
		return s, nil
	}
	without, err := e.remove(s.before)
	if err == nil && adding {
		s.after, err = e.add(s.before)
		s.backup = e.shared && (bytes.Equal(without, s.before) || !exists(e.path+claude.BackupSuffix))
	} else if err == nil {
		s.after = d.original(e, without)
	}
	if err != nil {
		return s, fmt.Errorf("left %s untouched: %w. Mend it and run this again%s", e.path, err, s.byHand())
	}
	if readOnly && !bytes.Equal(s.before, s.after) {
		return s, fmt.Errorf("left %s untouched: it is read-only%s", e.path, s.byHand())
	}
	return s, nil
}

// original is the backup if only Guard has changed the file since, and else the file without Guard.
func (d *disk) original(e edit, without []byte) []byte {
	backup, err := read(e.path + claude.BackupSuffix)
	if err != nil || backup == nil {
		return without
	}
	added, _ := e.add(backup)
	undone, _ := e.remove(added)
	clean, _ := e.remove(backup)
	switch {
	case !bytes.Equal(undone, without), !bytes.Equal(clean, backup):
		return without
	case len(backup) == 0 && !d.Empty[e.path]:
		return nil
	default:
		return backup
	}
}

func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && exists(path):
		return nil, fmt.Errorf("left %s untouched: it is a link that leads nowhere", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("left %s untouched: it is not a file", path)
	}
	return os.ReadFile(path)
}

func (s step) byHand() string {
	switch {
	case !s.shared:
		return ""
	case s.manual != "":
		return ".\n" + s.manual
	case !s.adding:
		return ".\nTo do it by hand, delete the entries that name guard-hook"
	}
	entry, _ := s.add(nil)
	return ".\nTo do it by hand, add this to the file:\n" + string(bytes.TrimSpace(entry))
}

func (s step) change() Change {
	switch {
	case s.before == nil:
		return Change{Path: s.path, Action: "create"}
	case s.after == nil:
		return Change{Path: s.path, Action: "delete"}
	case s.backup:
		return Change{Path: s.path, Action: "update", Backup: s.path + claude.BackupSuffix}
	default:
		return Change{Path: s.path, Action: "update"}
	}
}

func (d *disk) make(s step) error {
	backup := s.path + claude.BackupSuffix
	if s.shared && !s.adding {
		// The backup goes first: while it is there, a running Claude Code refuses to drop the hooks.
		if err := os.Remove(backup); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if s.after == nil {
		return d.delete(s.path)
	}
	if err := d.makeFolder(filepath.Dir(s.path)); err != nil {
		return err
	}
	if s.backup {
		if err := write(backup, s.before, 0o600); err != nil {
			return err
		}
		if s.before != nil && len(s.before) == 0 {
			d.Empty[s.path], d.dirty = true, true
		}
	}
	return write(s.path, s.after, 0o644)
}

// write replaces the file at the end of any links in one step, and keeps its mode.
func write(path string, content []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return renameio.WriteFile(path, content, mode, renameio.WithTempDir(filepath.Dir(path)))
}

func (d *disk) makeFolder(folder string) error {
	for missing := folder; !exists(missing); missing = filepath.Dir(missing) {
		d.Folders[missing], d.dirty = true, true
	}
	return os.MkdirAll(folder, 0o755)
}

func (d *disk) delete(path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	for folder := filepath.Dir(path); d.Folders[folder] && os.Remove(folder) == nil; folder = filepath.Dir(folder) {
		delete(d.Folders, folder)
		d.dirty = true
	}
	return nil
}
