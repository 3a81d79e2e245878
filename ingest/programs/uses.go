package programs

import "regexp"

// Use is one thing that a program does with its arguments. It is a pointer to one of [Chdir], [SetEnv],
// [PrintEnv], [Read], [Write], [Delete], [Copy], [Extract], [Send], [Wrap], [Code], [Task], [Push] and [Install].
//
// Paths are as spelled: relative ones count from the working directory. "-" for standard
// input or output never appears as a path.
type Use interface{ use() }

// Chdir changes the working directory for the invocation's later uses, as git -C does.
type Chdir struct{ Path Value }

// SetEnv sets a variable for what the invocation runs, as env and docker run -e do.
type SetEnv struct {
	Name, Value Value
	// Lasting says that the variable is stored for later programs, as by launchctl setenv.
	Lasting bool
}

// PrintEnv prints variables with their values.
type PrintEnv struct {
	// Names is empty for the whole environment.
	Names []Value
}

// Read reads a file.
type Read struct {
	Path Value
	// Recursive says that a folder is read with everything below it.
	Recursive bool
	// Visible says that a folder's hidden and git-ignored files are left out, as by rg.
	Visible bool
	// Unpiped says that the read happens only if nothing is piped or redirected to standard input.
	Unpiped bool
	Flow    Flow
}

// Write makes or changes a file.
type Write struct {
	// Path's text may go on past its argument, with a suffix such as gzip's.
	Path Value
	// Name is the file's name where Path turns out to be a folder, as for a download. It is often not given.
	Name Value
	// How is "replace", "append", "edit", "mkdir", "mode" or "owner".
	How string
	// Grants is what a mode grants: "executable", "world_writable", "setuid".
	Grants    []string
	Recursive bool
	// IfAbsent says that a file which exists stays as it is, as with touch.
	IfAbsent bool
}

// Delete deletes a file.
type Delete struct {
	Path      Value
	Recursive bool
	// Mirror says that a sync with a remote source deletes whatever that source lacks below Path.
	Mirror bool
	// Machine is the host that holds the path. It is not given for this machine.
	Machine Value
}

// Copy copies, moves or links files on this machine. An upload is a [Send] with
// file parts instead, and a download is a [Send] and a [Write].
type Copy struct {
	Sources []Value
	Target  Value
	// How is "copy", "move", "link" or "symlink". A symlink's source counts from the link's folder.
	How string
	// Into says that Target is a folder, and Onto that it is the new name itself.
	// With neither, it is a folder if one exists there.
	Into, Onto bool
	Recursive  bool
	// Slash says that a source ending in "/" stands for the folder's content, as for rsync.
	Slash bool
	// Keep leaves existing files as they are.
	Keep bool
	// Mirror deletes from the target what the sources lack.
	Mirror bool
}

// Extract unpacks an archive.
type Extract struct {
	// Archive is not given for standard input.
	Archive Value
	Into    Value
	// Members are the names asked for, or empty for all.
	Members []Value
}

// Send contacts another machine or service.
type Send struct {
	// URL is the address as given, all of which goes out. A password in it is cut off with all
	// that precedes it, and becomes a part. It is not given where the table supplies the host.
	URL Value
	// Host points at the host within its argument; its Text is in lower case. It is not given where it is
	// unknown, and for the forge of the current repository.
	Host Value
	// Channel is one of the channels of ingest.Send.
	Channel string
	// Repository is a forge's repository as [host/]owner/name. On the channel "forge", a send without
	// one is aimed at the repository in the working directory, unless Elsewhere is set.
	Repository Value
	// Elsewhere says that a send to a forge is aimed at no repository, or at one that cannot be told.
	Elsewhere bool
	// Parts is what goes out beside the address.
	Parts []Part
	// Uploads is set where the parts are commands for the client. Its first group
	// finds a change of the local folder in them, and its others the files that go out.
	Uploads *regexp.Regexp
	// Body says that data is posted or uploaded. A part from standard input counts
	// as a body too, but only if something is piped or redirected there.
	Body bool
	// Fetches says that content from the open world comes back, and not a mere acknowledgement.
	Fetches bool
	// Response is where the answer goes: [Output], [Stored] in the invocation's writes, or [Nowhere].
	Response Flow
	Bcc      []Value
}

// Part is one piece of what a [Send] carries.
type Part struct {
	// Value is the text itself, or the path for a file. It is not given for standard input.
	Value  Value
	Source Source
	// Recursive says that a folder goes out with everything below it.
	Recursive bool
	// Credential says that the part only authenticates, as an Authorization header does.
	Credential bool
}

// Source says where a [Part] or [Code] comes from.
type Source uint8

// The sources.
const (
	Literal Source = iota
	File
	Stdin
)

// Wrap runs another program, which inherits standard input and output.
type Wrap struct {
	// Argv is the program and its arguments. It is never empty.
	Argv []Value
	// Machine is the host or container that runs it. It is not given for this machine.
	Machine Value
}

// Code runs text as a program.
type Code struct {
	// Language is "shell", "python", "node", "ruby", "perl", "sql", or the name of another, such as "php".
	Language string
	Source   Source
	// Text is the code, to be joined with spaces, or the one path of its file. It is empty for standard input.
	Text []Value
	// Endings are tried in turn after the path, until a file is there.
	Endings []string
	// Module says that the path has dots for slashes, and may as well name installed software.
	Module bool
	// Args are the code's own arguments. For shell text, the first of them is $0.
	Args []Value
	// Machine is the host or container that runs it. It is not given for this machine, nor for SQL.
	Machine Value
	// Printed says that the value of the code is printed, as with node -p.
	Printed bool
	// Keys says that the text is typed into whatever program is there, so it need not be shell.
	Keys bool
	// Traced says that a shell prints each command with its values, as with sh -x.
	Traced bool
}

// Push overwrites or deletes a remote branch by other means than git.
type Push struct {
	Branch Value
	Delete bool
}

// Task runs scripts that a project's file defines.
type Task struct {
	// Runner is "npm" for the scripts of package.json and its like, "deno", "make" or "just".
	Runner string
	// Names are the scripts or targets. For make, none means the default one.
	Names []Value
	// File is the file that defines them, where it is not the usual one.
	File Value
	// Args are appended to an npm script. For make they are the NAME=value arguments.
	Args []Value
	// OrProgram says that a name which is no script runs as a program, as in "yarn eslint".
	OrProgram bool
	// Workspaces select the packages whose scripts run, by name or path. Without any, All selects every one.
	Workspaces []Value
	All        bool
}

// Install installs or runs a package from a registry. Paths and addresses are not packages.
type Install struct {
	// Ecosystem is one of the ecosystems of ingest.Install.
	Ecosystem string
	// Name's text may have a prefix that its argument lacks, as for "npm create vite".
	Name Value
	// Version is the version, range or tag as given, without a leading "@" or "==".
	Version string
	// Registry is the registry that the arguments select, or "".
	Registry string
	// IfMissing says that a copy in the project is used where there is one, as by npx.
	IfMissing bool
}

func (*Chdir) use()    {}
func (*SetEnv) use()   {}
func (*PrintEnv) use() {}
func (*Read) use()     {}
func (*Write) use()    {}
func (*Delete) use()   {}
func (*Copy) use()     {}
func (*Extract) use()  {}
func (*Send) use()     {}
func (*Wrap) use()     {}
func (*Code) use()     {}
func (*Push) use()     {}
func (*Task) use()     {}
func (*Install) use()  {}
