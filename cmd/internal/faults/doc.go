// Package faults holds the tests that put the built programs through crashes, races, sandboxes and failing disks.
// In all of them no harmful call is allowed, no answered event is lost and no hook hangs.
//
// They are short by default. make soak runs them at full length, and -seed varies them.
package faults
