package faults

// Sandboxes and small disks are made with Linux's namespaces and seccomp.
func enterSandboxIfAsked() {}
