//go:build !linux

package watch

// events stands for a queue of changes. Only Linux has one that needs no open descriptor
// per file, so elsewhere every path is looked at.
type events struct{ complete bool }

func listen([]stamp) *events { return nil }

func (*events) waiting() bool { return true }

func (*events) close() {}
