package ingest

// Push is one branch or tag that git would push.
type Push struct {
	Effect
	// The remote's name or address as given.
	Remote string `json:"remote"`
	// The remote repository as host/owner/name, or "" if it is unknown or local.
	Repository string `json:"repository"`
	// The branch on the remote, a pattern such as "*" for several, or "" if it is unknown or a tag.
	Branch string `json:"branch"`
	Force  bool   `json:"force"`
	Delete bool   `json:"delete"`
	// Whether it is a tag, and not a branch.
	Tag bool `json:"tag"`
	// The secrets in the outgoing commits, each as "NAME in PATH".
	Secrets Sample `json:"secrets"`
	// The lines that the outgoing commits add or remove.
	ChangedLines int `json:"changed_lines"`
	// The dependencies that the outgoing commits add to manifests and lock files.
	Dependencies []Dependency `json:"dependencies"`
}

// Dependency is a package at one version.
type Dependency struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
	Version   string `json:"version"`
}

// Discard is work that a git command would throw away.
type Discard struct {
	Effect
	// One of "edits", "untracked", "stash", "commits" and "history".
	What string `json:"what"`
	// What would exist nowhere else afterwards. Its count is 0 if nothing would be lost.
	Lost Sample `json:"lost"`
	// Whether the repository or the target could not be inspected.
	Unknown bool `json:"unknown"`
}
