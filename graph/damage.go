package graph

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// verifiedOnOpen is the size of tables up to which opening checks them. A larger store is the caller's to verify, off the way of a call.
	verifiedOnOpen = 4 << 20
	// damageNote keeps damage known, since Badger reads a bad block as absent and drops it at the next compaction.
	damageNote = "DAMAGED"
)

// Verify compares every table with its checksums. Once it has failed, so does every change and every later [Open].
func (s *Store) Verify() error {
	if s.damage.Load() == nil {
		if cause := s.verifyTables(); cause != nil {
			damage := errors.Join(fmt.Errorf("%w: %w", ErrDamaged, cause), os.WriteFile(filepath.Join(s.space.folder, damageNote), []byte(cause.Error()), 0o600))
			s.damage.Store(&damage)
		}
	}
	return s.damaged()
}

func (s *Store) verifyTables() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a table cannot be read: %v", cause)
		}
	}()
	return s.db.VerifyChecksum()
}

func (s *Store) damaged() error {
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	return nil
}

func knownDamage(folder string) error {
	if cause, err := os.ReadFile(filepath.Join(folder, damageNote)); err == nil {
		return fmt.Errorf("%w: %s", ErrDamaged, cause)
	}
	return nil
}

// removeEmptyLogs clears what a crash between making a log and sizing it leaves behind, which fails the open.
func removeEmptyLogs(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".mem" || extension == ".vlog" {
			if info, statErr := entry.Info(); statErr == nil && info.Size() == 0 {
				err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
			}
		}
	}
	return err
}

// classified tells a damaged store from one that cannot be written. Badger flattens its errors to text.
func classified(folder string, err error) error {
	probe, probeErr := os.CreateTemp(folder, "probe")
	if probeErr != nil {
		return probeErr
	}
	if cleanupErr := errors.Join(probe.Close(), os.Remove(probe.Name())); cleanupErr != nil || errors.Is(err, fs.ErrPermission) {
		return errors.Join(err, cleanupErr)
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}
