package engine

import (
	"cmp"
	"slices"

	"guard/ingest/text"
	"guard/rego"
)

const keptExamples = 3

// ReplayReport is how the verdicts of a replay differ from those before.
type ReplayReport struct {
	Calls         int `json:"calls"`
	Conversations int `json:"conversations"`
	// Stopped counts the calls that are asked about or denied, and StoppedBefore those that were.
	Stopped       int `json:"stopped"`
	StoppedBefore int `json:"stopped_before"`
	// NewlyStopped and LetThrough count calls. Under Rules a call counts for each rule that takes part.
	NewlyStopped int `json:"newly_stopped"`
	LetThrough   int `json:"let_through"`
	// Rules are in the order of their names.
	Rules    []*RuleChange `json:"rules"`
	Warnings []string      `json:"warnings,omitempty"`

	conversations map[string]bool
}

// RuleChange is the calls on which one rule makes a difference.
type RuleChange struct {
	Rule string `json:"rule"`
	// NewlyAsked and NewlyDenied count the calls that had a milder verdict.
	NewlyAsked  int `json:"newly_asked"`
	NewlyDenied int `json:"newly_denied"`
	// NewlyAudited counts the calls on which the rule, at the level audit, finds something for the first time.
	NewlyAudited int `json:"newly_audited"`
	// Eased counts the denied calls that become asks, and LetThrough the stopped ones that now run.
	Eased      int `json:"eased"`
	LetThrough int `json:"let_through"`
	// Conversations counts those with any such call.
	Conversations int             `json:"conversations"`
	Examples      []ReplayExample `json:"examples"`

	conversations map[string]bool
}

// ReplayExample is one call whose verdict differs. It holds no secret.
type ReplayExample struct {
	// Source is the decision's id, or the transcript's path.
	Source  string `json:"source"`
	Cwd     string `json:"cwd"`
	Command string `json:"command"`
	Before  string `json:"before"`
	After   string `json:"after"`
	Reason  string `json:"reason"`
}

// judgedCall is what a report needs of a step.
type judgedCall struct {
	source, conversation, cwd, command string
	mask                               mask
	decision                           rego.Decision
}

func (s *step) judged(source string, decision rego.Decision) *judgedCall {
	return &judgedCall{source, s.conversation, s.input.Call.Cwd, s.command, s.mask, decision}
}

func (r *ReplayReport) add(before rego.Decision, call *judgedCall) {
	after := call.decision
	r.conversations = setIn(r.conversations, call.conversation, true)
	r.Calls, r.Conversations = r.Calls+1, len(r.conversations)
	was, is := before.Verdict != string(Allowed), after.Verdict != string(Allowed)
	r.StoppedBefore, r.Stopped = r.StoppedBefore+countIf(was), r.Stopped+countIf(is)
	r.NewlyStopped, r.LetThrough = r.NewlyStopped+countIf(is && !was), r.LetThrough+countIf(was && !is)
	var counted []string
	for _, finding := range differences(before, after) {
		if slices.Contains(counted, finding.Rule) {
			continue
		}
		counted = append(counted, finding.Rule)
		change := r.rule(finding.Rule)
		*change.counter(finding.Level, before.Verdict, after.Verdict)++
		change.conversations = setIn(change.conversations, call.conversation, true)
		change.Conversations = len(change.conversations)
		command := call.mask.line(call.command)
		if len(change.Examples) < keptExamples && !slices.ContainsFunc(change.Examples, func(known ReplayExample) bool { return known.Command == command }) {
			change.Examples = append(change.Examples, ReplayExample{
				Source: call.source, Cwd: call.cwd, Command: command, Before: before.Verdict, After: after.Verdict,
				Reason: text.Line(call.mask.apply(finding.Reason), maxReason),
			})
		}
	}
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// differences returns the findings behind the stricter of two verdicts that differ, and the new ones that only audit.
func differences(before, after rego.Decision) (findings []rego.Finding) {
	stricter := after
	if strictness(before.Verdict) > strictness(after.Verdict) {
		stricter = before
	}
	for _, finding := range stricter.Findings {
		if finding.Level == stricter.Verdict && before.Verdict != after.Verdict {
			findings = append(findings, finding)
		}
	}
	for _, finding := range after.Findings {
		if finding.Level == "audit" && !slices.ContainsFunc(before.Findings, func(earlier rego.Finding) bool { return earlier.Rule == finding.Rule }) {
			findings = append(findings, finding)
		}
	}
	return findings
}

func (r *ReplayReport) rule(name string) *RuleChange {
	i, found := slices.BinarySearchFunc(r.Rules, name, func(change *RuleChange, name string) int { return cmp.Compare(change.Rule, name) })
	if !found {
		r.Rules = slices.Insert(r.Rules, i, &RuleChange{Rule: name})
	}
	return r.Rules[i]
}

func (c *RuleChange) counter(level, before, after string) *int {
	switch {
	case level == "audit":
		return &c.NewlyAudited
	case after == string(Allowed):
		return &c.LetThrough
	case after == string(Denied):
		return &c.NewlyDenied
	case before == string(Denied):
		return &c.Eased
	}
	return &c.NewlyAsked
}
