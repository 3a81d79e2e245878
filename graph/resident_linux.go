package graph

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
	"golang.org/x/sys/unix"
)

// Shed takes the tables out of this process's resident memory. Badger maps each of them for good, so
// that it would grow with the store. The pages stay in the system's cache, and come back when they are read.
func (s *Store) Shed() error {
	folder, err := filepath.EvalSymlinks(s.space.folder)
	if s.space.folder == "" || err != nil {
		return nil
	}
	// An iterator holds on to its tables. The address of any other may be in new use by the time it is shed.
	before := s.tableNames()
	txn := s.db.NewTransaction(false)
	defer txn.Discard()
	defer txn.NewIterator(badger.IteratorOptions{}).Close()
	held := slices.DeleteFunc(s.tableNames(), func(name string) bool { _, was := slices.BinarySearch(before, name); return !was })

	mappings, err := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(mappings)) {
		_, name, _ := strings.Cut(strings.TrimSpace(line), " "+folder+"/")
		var start, end uintptr
		if _, isHeld := slices.BinarySearch(held, name); !isHeld {
			continue
		}
		if _, err := fmt.Sscanf(line, "%x-%x", &start, &end); err != nil {
			return err
		}
		if _, _, failure := unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED); failure != 0 {
			return failure
		}
	}
	return err
}

func (s *Store) tableNames() (names []string) {
	for _, info := range s.db.Tables() {
		names = append(names, table.IDToFilename(info.ID))
	}
	slices.Sort(names)
	return names
}
