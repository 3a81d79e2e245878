package ingest

// Host speaks one agent's hook protocol.
type Host interface {
	// Decode reads one payload. It accepts unknown fields and events, and its
	// errors name what is wrong with the payload.
	Decode(payload []byte) (Event, error)
	// Encode writes the answer to an event. Where Decode failed, the event is
	// what Decode returned beside its error, or the zero value.
	Encode(Event, Answer) Reply
}

// Historian is a [Host] whose agent keeps a record of the conversation.
type Historian interface {
	// History reads the prompts, calls and results recorded after the cursor, which
	// is empty at first. It runs before every check, so it is quick when nothing is new.
	// A row that it cannot read becomes a warning.
	History(live Event, userHome, cursor string) History
}

// Launcher is a [Host] whose agent shows only by its command line that nobody is there.
type Launcher interface {
	// Headless reports whether an agent that was started this way can ask nobody.
	Headless(command []string) bool
}

// History is a stretch of an agent's own record.
type History struct {
	Events   []Event
	Cursor   string
	Warnings []string
}

// Verdict is what Guard says to a call.
type Verdict string

// The verdicts, from the mildest to the strictest.
const (
	Allow Verdict = "allow"
	Ask   Verdict = "ask"
	Deny  Verdict = "deny"
)

// Answer is Guard's response to an event. It is only ever [Ask] where [Event.CanAsk] is set.
type Answer struct {
	Verdict Verdict `json:"verdict"`
	// Message is the whole "[guard] RULE: ..." text, and empty for an allow.
	Message string `json:"message,omitempty"`
	// Decision is the id that guard explain takes.
	Decision string `json:"decision,omitempty"`
	Tool     string `json:"tool,omitempty"`
	// Target is the call's command, path or address on one redacted line.
	Target string `json:"target,omitempty"`
	Rule   string `json:"rule,omitempty"`
	Reason string `json:"reason,omitempty"`
	Fix    string `json:"fix,omitempty"`
	// Host is the host that the user could trust to lift the finding.
	Host string `json:"host,omitempty"`
	// Warning says what is wrong with the settings, the policy or the transcript. It goes to standard error.
	Warning string `json:"warning,omitempty"`
	// Status answers a [KindStatus] event.
	Status *Status `json:"status,omitempty"`
}

// Status is what an agent's extension shows of a conversation.
type Status struct {
	Checked  int    `json:"checked"`
	Denied   int    `json:"denied"`
	Asked    int    `json:"asked"`
	PID      int    `json:"pid"`
	Revision string `json:"revision"`
	FailOpen bool   `json:"fail_open"`
	// Recent holds the last five decisions, the newest first.
	Recent []Answer `json:"recent"`
}

// Reply is what the hook process prints and exits with.
type Reply struct {
	Stdout []byte
	Stderr []byte
	Exit   int
}
