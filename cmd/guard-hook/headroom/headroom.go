// Package headroom gives the main goroutine all the stack that it will need, in one step and before any other package starts.
//
// Go would double the stack twice, and each small size first touches a whole pool's pages.
// The package imports nothing, since only that puts it ahead of package syscall.
package headroom

// frame leads to a stack that is too large for the pools.
const frame = 20 << 10

func init() { reserve(-1) }

// reserve has a large frame, and touches it only for an index that is not negative.
//
//go:noinline
func reserve(index int) byte {
	if index < 0 {
		return 0
	}
	var room [frame]byte
	room[index] = 1
	return room[index/2]
}
