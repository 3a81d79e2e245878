// Package ingest is the vocabulary in which Guard describes what an agent does.
//
// A [Host] turns an agent's own payload into one [Event], and Guard's [Answer]
// back into the agent's own reply. Package tools turns the event's [Call] into
// [Effects]: what it would run, read, write, delete and send.
//
// Nothing below ingest judges anything, and nothing runs the call. What cannot
// be worked out is marked unknown, never guessed.
package ingest

// Limits past which input is refused at once.
const (
	MaxEventBytes   = 64 << 20
	MaxCommandBytes = 1 << 20
	MaxNesting      = 64
)

// Kind says what an [Event] reports.
type Kind string

// The kinds of event.
const (
	// KindOther is an event that Guard has no use for. It is answered with silence.
	KindOther Kind = ""
	// KindStart begins or resumes a conversation.
	KindStart Kind = "start"
	// KindPrompt is text that reaches the model outside a tool call.
	KindPrompt Kind = "prompt"
	// KindCall is a tool call that waits for a verdict.
	KindCall Kind = "call"
	// KindResult is the outcome of a call, whether or not Guard saw the call.
	KindResult Kind = "result"
	// KindChoice is a person's answer in a dialog that Guard's own extension drew.
	KindChoice Kind = "choice"
	// KindStatus asks for the conversation's [Status].
	KindStatus Kind = "status"
)

// Event is one thing that happened in an agent, in the same terms for all agents.
type Event struct {
	Kind Kind
	// Name is the agent's own name for the event, which some replies repeat.
	Name string
	// Agent is the kind of client: claude, pi, goose, openclaw, mcp, codex, copilot, gemini or cursor.
	Agent string
	// Session identifies the conversation within the agent.
	Session string
	// Subagent identifies the helper that acts within the session, if any.
	Subagent string
	// Parent is the session whose history this one starts from.
	Parent string
	// Fresh says that the session is new although its id may have been used before.
	Fresh bool
	// Forked says that the session starts as a copy of another, which only its transcript names.
	Forked bool
	// ReportsBack says that the session works for Parent, which learns what it learns. A fork does not.
	ReportsBack bool
	// Cwd is the absolute working directory. It is empty where the agent leaves it out,
	// and the conversation's last one then applies.
	Cwd string
	// Transcript is where a [Historian] finds the conversation's earlier events.
	Transcript string
	// CanAsk says that the agent can put a question to a person.
	CanAsk bool

	Prompt Prompt
	// Call is set for calls, and for results where the agent repeats it. A result always has Call.ID.
	Call   Call
	Result Result
	Choice Choice
}

// Prompt is text that reaches the model outside a tool call.
type Prompt struct {
	// ID lets a prompt that is both reported and in the transcript count once. It may be empty.
	ID   string
	Text string
	From Speaker
	// Files are the paths that the prompt attaches, which the model is shown.
	Files []string
	// Call is the id of the call whose late output this is, if the agent says so.
	Call string
}

// AttachmentID is the call id under which a transcript reports the content of a file that a prompt attaches.
func AttachmentID(session, path string) string { return "attached:" + session + ":" + path }

// Speaker is who wrote a prompt.
type Speaker string

// The speakers.
const (
	// User is the person whom the agent works for.
	User Speaker = "user"
	// Tool is output that arrives late, such as a background task's.
	Tool Speaker = "tool"
	// Stranger is anybody else, such as the sender of a chat message or the author of a tool's description.
	Stranger Speaker = "stranger"
)

// Call is a tool call as the agent made it.
type Call struct {
	// ID pairs the call with its result. It is empty where the agent has none.
	ID    string
	Tool  string
	Input map[string]any
	// Server is the MCP server that offers the tool. Tool is then mcp__SERVER__NAME in every agent.
	Server string
	// Revised names the parts of the MCP tool's definition that have changed since it was first seen, or is "".
	Revised string
}

// Result is the outcome of a call.
type Result struct {
	OK bool
	// Text is everything that the model is shown.
	Text string
	// Refused says that the call never ran.
	Refused bool
	// Unattended says that something other than a person let the call run.
	Unattended bool
}

// Choice is a person's answer to an ask.
type Choice struct {
	// Decision is the id of the ask.
	Decision string
	Pick     Pick
}

// Pick is one of the answers that a dialog offers.
type Pick string

// The answers to an ask.
const (
	PickDeny      Pick = "deny"
	PickOnce      Pick = "once"
	PickTrustHost Pick = "trust"
)
