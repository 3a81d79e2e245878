package engine

import (
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// Outcome says what became of a call.
type Outcome string

// The outcomes. The first three are the policy's own verdicts.
const (
	Allowed Outcome = "allow"
	Asked   Outcome = "ask"
	Denied  Outcome = "deny"
	// Blocked is an ask where nobody could be asked.
	Blocked Outcome = "blocked"
	// Waved is an ask where nobody could be asked and the unattended setting is allow.
	Waved Outcome = "unattended"
	// Approved is an ask that a person had approved beforehand.
	Approved Outcome = "approved"
	// Held is an ask that went to the owner. What became of the call is a decision of its own.
	Held Outcome = "held"
	// Refused is an ask to which the owner said no.
	Refused Outcome = "refused"
	// Observed is a call that Guard learned of only after it ran.
	Observed Outcome = "observed"
)

// verdict is what the agent is told.
func (o Outcome) verdict() ingest.Verdict {
	switch o {
	case Asked, Held:
		return ingest.Ask
	case Denied, Blocked, Refused:
		return ingest.Deny
	default:
		return ingest.Allow
	}
}

// record is the data of a call's or a prompt's node. It holds no secret.
type record struct {
	Outcome  Outcome       `json:"outcome"`
	Decision rego.Decision `json:"decision,omitzero"`
	// Command is the text that spans refer to.
	Command string `json:"command,omitempty"`
	// Policy is the revision of the policy and the settings, under which a snapshot of them is stored.
	Policy string `json:"policy,omitempty"`
	// Signature identifies an ask's call with its findings.
	Signature string `json:"signature,omitempty"`
	// Carried holds, for each effect at fault, where its labels came from.
	Carried map[string]labels `json:"carried,omitempty"`
	Changes changes           `json:"changes,omitzero"`
	Input   *Input            `json:"input"`
}

func recordOf(node *graph.Node) (*record, error) {
	stored := &record{}
	// Two names can be the same once they are masked.
	if err := json.Unmarshal(node.Data, stored, jsontext.AllowDuplicateNames(true)); err != nil || stored.Input == nil {
		return nil, fmt.Errorf("%s is a %s, not a decision", node.ID, node.Kind)
	}
	return stored, nil
}
