package graph

// Shed has nothing to do: macOS does not count mapped files as a process's memory.
func (*Store) Shed() error { return nil }
