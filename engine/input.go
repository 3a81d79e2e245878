package engine

import (
	"guard/engine/settings"
	"guard/ingest"
)

// Input is the document that labels and rules see. The comments on its types
// become the descriptions in the policy's JSON Schema.
type Input struct {
	// The call as the agent made it.
	Call CallInput `json:"call"`
	ingest.Effects
	// What the model has met in this conversation, by label. A label that it has not met is absent.
	Ancestry map[string]Lineage `json:"ancestry"`
	// The remember values of the findings that a person has approved in this conversation.
	Approved []string `json:"approved"`
	// The call's outcome. Only labels see it, once the call has run.
	Result *ResultInput `json:"result,omitempty"`
	Facts  Facts        `json:"facts"`
	// The time in RFC 3339 form.
	Now string `json:"now"`
	// The merged settings.
	Config *settings.Config `json:"config,omitempty"`
	// The rules that have found something. Guard sets it for the router; without it all are evaluated.
	Candidates []string `json:"candidates,omitempty"`
}

// CallInput is the call as the agent made it.
type CallInput struct {
	// Always "call". A finding or a mark about the call as a whole names this id.
	ID string `json:"id"`
	// The kind of client, such as "claude".
	Agent string `json:"agent"`
	// The tool's name. Text that reaches the model outside a call is labelled as the tool "prompt".
	Tool string `json:"tool"`
	// The tool's own input.
	Input map[string]any `json:"input"`
	Cwd   string         `json:"cwd"`
	// The call's position in the conversation, from 1.
	Position int `json:"position"`
	// The secrets that the tool's input spells out.
	Secrets []Detected `json:"secrets"`
}

// Detected is a secret found in some text.
type Detected struct {
	// The variable's or the detecting rule's name. Never the value.
	Name string `json:"name"`
	// One of "token", "private_key", "wallet_key" and "seed_phrase".
	Kind string `json:"kind"`
}

// ResultInput is what came of a call.
type ResultInput struct {
	OK bool `json:"ok"`
	// The secrets that the model was shown.
	Secrets []Detected `json:"secrets"`
	// Text that was hidden in invisible characters, decoded, or "".
	Hidden string `json:"hidden"`
	// Whether the text is a stranger's message.
	Stranger bool `json:"stranger"`
	// How many plain words the text has, counted up to 100. Ids, addresses and the keys of JSON are none.
	Words int `json:"words"`
}

// Lineage sums up one label in a conversation.
type Lineage struct {
	// How many effects brought the label in.
	Count int `json:"count"`
	// The position of the first of them.
	First int `json:"first"`
	// The position of the last of them.
	Last int `json:"last"`
	// The nearest of them, the newest first.
	Sources []Source `json:"sources"`
}

// Source is one place where a label entered the conversation.
type Source struct {
	// The id of the node in the graph.
	Node     string `json:"node"`
	Position int    `json:"position"`
	Tool     string `json:"tool"`
	// The file, host or program that the data came from.
	Target string `json:"target"`
	// The names of the secrets, or the hidden text, or "".
	Detail string `json:"detail"`
	// The ids of the earlier nodes that the data passed through, the origin first.
	Path []string `json:"path"`
}

// Facts is what Guard looked up about the call's surroundings.
type Facts struct {
	// The user's home folder.
	Home string `json:"home"`
	// The root of the repository around the working directory, or else that directory.
	Project string   `json:"project"`
	Git     GitFacts `json:"git"`
	// What is known of each package that the call installs or, for dep_scan, pushes.
	Packages []PackageFacts `json:"packages"`
}

// GitFacts is the state of the project's repository.
type GitFacts struct {
	// The current branch, or "" if there is none.
	Branch string `json:"branch"`
}

// PackageFacts is the result of looking a package up.
type PackageFacts struct {
	// The id of the install or push that names the package.
	At string `json:"at"`
	ingest.Dependency
	// One of "clean", "malicious", "caution", "missing", "unreachable" and "skipped" (offline or private).
	Status string `json:"status"`
	// The record or the scan result behind the status, or "".
	Detail string `json:"detail"`
	// The version's age in hours, or -1 if it is unknown.
	AgeHours int `json:"age_hours"`
	// The ids of its known vulnerabilities.
	Vulnerabilities []string `json:"vulnerabilities"`
}
