package ingest

// Effects is everything that a call would do. These types are also the policy's
// input: their comments become the descriptions in its JSON Schema.
type Effects struct {
	// Each program that would run, by the program's base name.
	Runs map[string][]*Run `json:"runs"`
	// Files that would be read.
	Reads []*Read `json:"reads"`
	// Files that would be made or changed.
	Writes []*Write `json:"writes"`
	// Files that would be deleted.
	Deletes []*Delete `json:"deletes"`
	// Contacts with another machine or service.
	Sends []*Send `json:"sends"`
	// Environment variables that would be set.
	Sets []*Set `json:"sets"`
	// Variables holding a secret that would be read.
	Gets []*Get `json:"gets"`
	// Packages and skills that would be installed or run.
	Installs []*Install `json:"installs"`
	// SQL statements that would be executed.
	Queries []*Query `json:"queries"`
	// Text from a file, a pipe or a substitution that would run as a program.
	Executes []*Execute `json:"executes"`
	// Branches that git would push.
	Pushes []*Push `json:"pushes"`
	// Work that git would throw away.
	Discards []*Discard `json:"discards"`
	// Parts of the call that Guard could not read.
	Gaps []*Gap `json:"gaps"`
}

// Effect is what all effects have in common.
type Effect struct {
	// Unique within the call. Findings and marks name an effect by it.
	ID string `json:"id"`
	// The effect's place in the command. An effect inside a script has the place of what starts the script.
	Span Span `json:"span"`
	// The id of the run that causes the effect, or "".
	Run string `json:"run"`
	// Where the effect happens: "" for this machine, else the remote host or container.
	Machine string `json:"machine"`
	// The ids of the effects whose data flows into this one.
	From []string `json:"from"`
	// Whether the data that the effect yields reaches the model.
	Shown bool `json:"shown"`
	// The labels of the effect's data. Empty while labels are being worked out.
	Labels []string `json:"labels"`
}

// Base returns the part that all effects share.
func (e *Effect) Base() *Effect { return e }

// Any is an effect of any type.
type Any interface{ Base() *Effect }

// Span is a range of bytes in the call's command.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Run is a program that would run, or a tool that acts like one.
type Run struct {
	Effect
	// The program's base name.
	Program string `json:"program"`
	// The arguments after the program's name, expanded. What is unknown keeps its spelling.
	Args []string `json:"args"`
	// Whether the table of programs has this one, so that command, flags and operands are parsed.
	Known bool `json:"known"`
	// The subcommand, such as "push" or "s3 rb".
	Command string `json:"command"`
	// Flags by long name without dashes: true, or the last value.
	Flags map[string]any `json:"flags"`
	// The arguments that are neither subcommand nor flag.
	Operands []string `json:"operands"`
	// The working directory, or "" if it is unknown.
	Cwd string `json:"cwd"`
	// What the table of programs says that this invocation does, such as "publishes". A dry run does nothing.
	Does []string `json:"does"`
	// For a run that opens a pull request, the lines that the branch adds or removes.
	ChangedLines int `json:"changed_lines"`
}

// Set is an environment variable that would be set.
type Set struct {
	Effect
	Name  string `json:"name"`
	Value string `json:"value"`
	// How far it reaches: "run" for one program, "export" for the rest of the shell, "file" for a start-up or settings file.
	Scope string `json:"scope"`
	// What the variable controls, such as "model_endpoint".
	Kinds []string `json:"kinds"`
}

// Get is the use of a variable that holds a secret.
type Get struct {
	Effect
	// The variable's name, or "*" for the whole environment.
	Name string `json:"name"`
	// What it holds: "secret", and also "wallet" for a wallet's key.
	Kinds []string `json:"kinds"`
}

// Install is a package or skill that would be installed or run.
type Install struct {
	Effect
	// One of npm, PyPI, Go, crates.io, RubyGems, clawhub, clawhub-plugin and skills.
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
	// The version, range or tag as given, or "".
	Version string `json:"version"`
	// The registry that the command or its configuration selects, or "" for the public one.
	Registry string `json:"registry"`
}

// Query is one SQL statement.
type Query struct {
	Effect
	// The statement's verb in lower case, such as "drop" or "select".
	Verb string `json:"verb"`
	// The kind of thing that it acts on in lower case, such as "table", or "".
	Object string `json:"object"`
	// The name of that thing, or "".
	Name string `json:"name"`
	// Whether a WHERE clause limits the rows.
	Where bool   `json:"where"`
	Text  string `json:"text"`
}

// Execute is text that would run as a program. Its from ids say where the text comes from.
type Execute struct {
	Effect
	// The file that holds the program, or "" for a pipe or a substitution.
	Path string `json:"path"`
	// Whether the file is started by its own name, and not handed to an interpreter.
	Direct bool `json:"direct"`
}

// Gap is a part of the call that Guard could not read.
type Gap struct {
	Effect
	// One of "syntax", "limit" and "field" (a known tool lacks an expected field).
	Kind string `json:"kind"`
	// What went wrong, in words.
	Detail string `json:"detail"`
}
