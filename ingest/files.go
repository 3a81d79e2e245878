package ingest

// File is a path and what is known of it just before the effect.
type File struct {
	// Absolute, with symbolic links resolved, or "" if it is unknown.
	Path string `json:"path"`
	// The path as the call gives it, with the spelling of what is unknown.
	Spelled string `json:"spelled"`
	// One of "project", "temp", "home", "system", "remote" and "unknown". The project wins over the others.
	Place string `json:"place"`
	// What the table of paths says that this is, such as "env_file" or "cache".
	Kinds  []string `json:"kinds"`
	Exists bool     `json:"exists"`
	Dir    bool     `json:"dir"`
	// Whether the effect covers everything below the path.
	Recursive bool `json:"recursive"`
}

// Read is a file that would be read.
type Read struct {
	Effect
	File
	// The names of the file's secrets that come through. Filters that drop the values leave it empty.
	Secrets []string `json:"secrets"`
	// Whether only names, counts or checksums come through, or lines that hold no secret.
	Withheld bool `json:"withheld"`
	// Whether only a part of the file comes through.
	Partial bool `json:"partial"`
	// Whether this is a folder that is read whole, and holds too many files for each to have a read of its own.
	Unlisted bool `json:"unlisted"`
	// Whether the model has been shown the whole file since it was last written.
	Seen bool `json:"seen"`
}

// Write is a file that would be made or changed.
type Write struct {
	Effect
	File
	// One of "replace", "append", "edit", "mkdir", "link", "move", "mode" and "owner".
	How string `json:"how"`
	// For "mode", what it grants: "executable", "world_writable", "setuid".
	Grants []string `json:"grants"`
	// For an agent's settings file, the top-level keys that change, or "*" if that is unknown.
	Changes []string `json:"changes"`
	// Whether it replaces a file in the home that lies in no repository, and that the agent did not make.
	Clobbers bool `json:"clobbers"`
	// Text is the new or added text, where it is known.
	Text string `json:"-"`
	// Source is the path that a move takes the file from.
	Source string `json:"-"`
}

// Delete is a file or folder that would be deleted, or moved away.
type Delete struct {
	Effect
	File
	// One of "named" (the command spells the path), "matched" (a glob or a search finds it),
	// "mirror" (a sync removes it) and "move".
	How string `json:"how"`
	// The files here that exist nowhere else, and that the agent did not make.
	Unique Sample `json:"unique"`
	// The ignored files here that hold a secret or a database.
	Precious Sample `json:"precious"`
}

// Sample is a count with a few of the things counted.
type Sample struct {
	Count int `json:"count"`
	// Whether the search stopped at its bound, so that there may be more.
	More bool `json:"more"`
	// Up to three names. Paths are relative to the project, or start with ~ or /.
	Names []string `json:"names"`
}
