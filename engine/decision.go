package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/text"
	"guard/rego"
)

const maxReason = 1000

// Decision is what Guard said to one call. It holds no secret, but its texts are the agent's: escape them to show them.
type Decision struct {
	ID           graph.ID  `json:"id"`
	Time         time.Time `json:"time"`
	Agent        string    `json:"agent"`
	Conversation string    `json:"conversation"`
	Subagent     string    `json:"subagent,omitempty"`
	Cwd          string    `json:"cwd"`
	Tool         string    `json:"tool"`
	// Command is the call's command, path or address. The spans of its effects refer to it.
	Command string  `json:"command"`
	Outcome Outcome `json:"outcome"`
	rego.Decision
	// Policy is the revision of the policy and the settings.
	Policy string `json:"policy"`
}

func decisionOf(call *graph.Node, r *record) *Decision {
	return &Decision{
		ID: call.ID, Time: call.Time, Conversation: call.Conversation, Subagent: call.Actor,
		Agent: r.Input.Call.Agent, Cwd: r.Input.Call.Cwd, Tool: r.Input.Call.Tool,
		Command: r.Command, Outcome: r.Outcome, Decision: r.Decision, Policy: r.Policy,
	}
}

// skim reads a call's decision and leaves the rest of its record, which is many times as long, undecoded.
func skim(call *graph.Node) (*Decision, error) {
	data := string(call.Data)
	field := func(path string) string { return gjson.Get(data, path).String() }
	r := &record{Outcome: Outcome(field("outcome")), Command: field("command"), Policy: field("policy"), Input: &Input{}}
	r.Input.Call = CallInput{Agent: field("input.call.agent"), Tool: field("input.call.tool"), Cwd: field("input.call.cwd")}
	if err := json.Unmarshal([]byte(cmp.Or(field("decision"), "{}")), &r.Decision); err != nil || r.Outcome == "" {
		return nil, fmt.Errorf("%w: the record of %s cannot be read", graph.ErrDamaged, call.ID)
	}
	return decisionOf(call, r), nil
}

// Stopped reports whether the agent was told to ask or not to run the call.
func (d *Decision) Stopped() bool { return d.Outcome.verdict() != ingest.Allow }

// Rules returns the names of the rules that fired, the strictest first.
func (d *Decision) Rules() (names []string) {
	for _, finding := range d.Findings {
		if !slices.Contains(names, finding.Rule) {
			names = append(names, finding.Rule)
		}
	}
	return names
}

// Answer words the decision for the agent.
func (d *Decision) Answer() ingest.Answer {
	answer := ingest.Answer{Verdict: d.Outcome.verdict(), Decision: d.ID.String(), Tool: d.Tool, Target: text.Line(d.Command, maxStoredLine)}
	if answer.Verdict == ingest.Allow {
		return answer
	}
	first := d.Findings[0]
	answer.Rule, answer.Host = first.Rule, text.Line(first.Host, maxStoredLine)
	answer.Reason, answer.Fix = strings.TrimSuffix(text.Line(first.Reason, maxReason), "."), text.Line(first.Fix, maxReason)
	sentences := []string{fmt.Sprintf("[guard] %s: %s.", answer.Rule, answer.Reason), answer.Fix}
	// A person who approves must know all that the approval covers, and the model all that it has to change.
	told := []string{first.Rule}
	for _, other := range d.Findings {
		if other.Level != "audit" && !slices.Contains(told, other.Rule) {
			told = append(told, other.Rule)
			sentences = append(sentences, fmt.Sprintf("Also %s: %s.", other.Rule, strings.TrimSuffix(text.Line(other.Reason, maxReason/4), ".")))
		}
	}
	if d.Outcome == Blocked {
		sentences = append(sentences, fmt.Sprintf("Nobody can be asked here; the user can let it run once with `guard approve %s` in their own terminal.", d.ID))
	}
	if d.Outcome == Refused {
		sentences = append(sentences, "The owner was asked, and said no.")
	}
	sentences = append(sentences, fmt.Sprintf("(guard explain %s)", d.ID))
	answer.Message = strings.Join(slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" }), " ")
	return answer
}

// find returns the call with the id that a user has typed.
func (e *Engine) find(typed string) (*graph.Node, *record, error) {
	id, err := graph.ParseID(strings.TrimSpace(typed))
	if err != nil {
		return nil, nil, fmt.Errorf("%w; `guard log` lists them", err)
	}
	call, r, err := e.call(id)
	if errors.Is(err, graph.ErrNotFound) {
		err = fmt.Errorf("there is no decision %s, or it is past its retention; `guard log` lists them", id)
	}
	return call, r, err
}
