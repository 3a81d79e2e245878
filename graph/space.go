package graph

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// reserve is the free space below which nothing is written: Badger writes through
// memory maps, and on a full disk it dies of SIGBUS, then again on reopening.
const reserve = 32 << 20

// spaceCheck looks at the free space now and then.
type spaceCheck struct {
	folder  string
	checked time.Time
	written int
}

func (c *spaceCheck) allow(size int) error {
	c.written += size
	if c.folder == "" || c.written < reserve/32 && time.Since(c.checked) < 10*time.Millisecond {
		return nil
	}
	var disk unix.Statfs_t
	if err := unix.Statfs(c.folder, &disk); err != nil {
		return fmt.Errorf("%s: %w", c.folder, err)
	}
	if free := int(disk.Bavail) * int(disk.Bsize); free < reserve+size {
		return fmt.Errorf("%w: %s has %d MiB free and needs %d", ErrFull, c.folder, free>>20, (reserve+size)>>20)
	}
	c.checked, c.written = time.Now(), 0
	return nil
}
