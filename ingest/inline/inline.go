// Package inline finds what a Python, Node, Ruby, Perl or PHP program would do, without running it.
//
// [Calls] lists the program's process, file, environment, network, SQL, decode and
// eval calls, with the arguments that can be worked out and the flow of data between
// them. Strings and comments that only mention a call have no effect.
package inline

import "guard/ingest/text"

// Language is a language that [Calls] reads.
type Language string

// The languages.
const (
	Python Language = "python"
	Node   Language = "node"
	Ruby   Language = "ruby"
	Perl   Language = "perl"
	PHP    Language = "php"
)

// Options is what the program could learn from its surroundings.
type Options struct {
	// Home is the user's home folder, or "" if it is unknown.
	Home string
	// File is the absolute path of the program, or "" if it is not in a file.
	File string
	// Args are the arguments after the program's text or file.
	Args []Text
	// Getenv returns a variable's value where it is known. It may be nil.
	Getenv func(name string) (value string, known bool)
}

// Text is a string as far as it can be worked out.
type Text struct {
	// Value spells each unknown part as a shell would: ${NAME} for an environment
	// variable, and [Unknown] for anything else.
	Value string
	// Known says that no part is unknown.
	Known bool
}

// Unknown stands in a [Text] for a part that cannot be worked out.
const Unknown = "${unknown}"

// Kind says what a [Call] does, and so what its arguments mean.
type Kind string

// The kinds of call. Paths are relative to the working directory unless they are absolute.
const (
	// Shell runs the command line Args[0].
	Shell Kind = "shell"
	// Exec runs the program Args[0] with the arguments Args[1:].
	Exec Kind = "exec"
	// Read reads the file Args[0].
	Read Kind = "read"
	// Stdin reads standard input.
	Stdin Kind = "stdin"
	// Write replaces the file Args[0] with the text Args[1].
	Write Kind = "write"
	// Append adds the text Args[1] to the file Args[0].
	Append Kind = "append"
	// Mkdir makes the folder Args[0].
	Mkdir Kind = "mkdir"
	// Delete deletes Args[0].
	Delete Kind = "delete"
	// Copy copies Args[0] to Args[1].
	Copy Kind = "copy"
	// Move moves Args[0] to Args[1].
	Move Kind = "move"
	// Link makes Args[1] a link to Args[0].
	Link Kind = "link"
	// Chmod gives the file Args[0] the mode Args[1], in octal or as chmod spells it.
	Chmod Kind = "chmod"
	// Chdir changes the working directory to Args[0].
	Chdir Kind = "chdir"
	// Getenv reads the variable Args[0], or the whole environment if that is "*".
	Getenv Kind = "getenv"
	// Setenv sets the variable Args[0] to Args[1].
	Setenv Kind = "setenv"
	// Send contacts Args[0], a URL or a host, and sends it Args[1:]. It is the source of the response.
	Send Kind = "send"
	// SQL executes the statements in Args[0].
	SQL Kind = "sql"
	// Decode decodes or unpacks text, such as base64.
	Decode Kind = "decode"
	// Eval runs text that cannot be worked out as a program. The calls in known text are listed in its place.
	Eval Kind = "eval"
	// ServeShell joins a shell to a socket: that of the Send in From, or one that listens.
	ServeShell Kind = "serve_shell"
)

// Call is one thing that a program would do.
type Call struct {
	Kind Kind
	// Name is the function as its library spells it, such as "shutil.rmtree".
	Name string
	// Start and End are the call's bytes in the source.
	Start, End int
	Args       []Text
	// From holds the indexes of the earlier calls whose data flows into this one.
	// For a Shell or an Exec that is the data in its command; see also Input.
	From []int
	// Input holds, for a Shell or an Exec, the calls whose data is its standard input.
	Input []int
	// Printed says that the data which the call yields reaches standard output or standard error.
	Printed bool
	// Recursive says that a Read, Delete, Copy or Chmod covers everything below the path.
	Recursive bool
	// Glob says that Args[0] is a pattern, and that the call applies to each match.
	Glob bool

	// Channel is a Send's: "http", "socket", "dns" or "mail".
	Channel string
	// Body says that a Send posts or uploads data.
	Body bool
	// Credentials is the text that a Send only authenticates with, and CredentialsFrom
	// the calls that it comes from. Neither is repeated in Args or From.
	Credentials     []Text
	CredentialsFrom []int
}

// Calls lists what the program would do, in order. It reads any text: what it
// does not understand it skips.
func Calls(language Language, source string, opts Options) []Call {
	m := newMachine(language, opts)
	if m == nil {
		return nil
	}
	m.run(text.Continued(source))
	m.runUncalled()
	m.findServedShell()
	return m.finished()
}
