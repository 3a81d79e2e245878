package engine

import (
	"encoding/json"
	"fmt"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/text"
	"guard/rego"
)

// How much text a record keeps.
const (
	maxStoredCommand = 16 << 10
	maxStoredString  = 2 << 10
	maxStoredLine    = 160
	// maxStoredList bounds the lists in a tool's own input.
	maxStoredList = 1000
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
	if err := json.Unmarshal(node.Data, stored); err != nil || stored.Input == nil {
		return nil, fmt.Errorf("%s is a %s, not a decision", node.ID, node.Kind)
	}
	return stored, nil
}

// seal masks the record and makes it the node's data. Afterwards the record's own texts are fit to show.
func (s *step) seal(r *record) error {
	input := *s.input
	input.Call.Input, _ = s.mask.tree(input.Call.Input, false).(map[string]any)
	r.Input, r.Policy = &input, s.active.Revision
	r.Command = text.Clip(s.mask.apply(s.command), maxStoredCommand)
	s.node.Text = text.Line(r.Command, maxStoredLine)
	for _, findings := range [][]rego.Finding{r.Decision.Findings, r.Decision.Lifted} {
		for i := range findings {
			for _, field := range []*string{&findings[i].Reason, &findings[i].Fix, &findings[i].Host, &findings[i].Remember} {
				*field = s.mask.apply(*field)
			}
		}
	}
	data, err := json.Marshal(r)
	if err == nil && (!s.mask.empty() || len(s.command) > maxStoredString || len(data) > 4*maxStoredCommand) {
		data, err = s.maskEffects(data, r)
	}
	s.node.Data = data
	return err
}

// maskEffects goes over every string of the record. Few calls need it, so it can afford a trip through JSON.
func (s *step) maskEffects(data []byte, r *record) ([]byte, error) {
	var document map[string]any
	if err := json.Unmarshal(data, &document); err != nil {
		return nil, err
	}
	for _, part := range []string{"input", "changes"} {
		if document[part] != nil {
			document[part] = s.mask.tree(document[part], true)
		}
	}
	data, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	*r = record{}
	return data, json.Unmarshal(data, r)
}
