package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"guard/engine/layers"
	"guard/engine/settings"
	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// Explanation traces a decision. It is made of what was stored with it, and so stays true when the policy changes.
type Explanation struct {
	*Decision
	Home    string       `json:"home"`
	Effects []EffectView `json:"effects"`
	// Faults are the findings in force, and then the lifted ones.
	Faults []Fault `json:"faults"`
	// Trails lead from the sources of the labels that mattered to the call.
	Trails []Trail `json:"trails"`
	// Met names the labels that the conversation had met, and Off the rules that were switched off.
	Met []string `json:"met"`
	Off []string `json:"off"`
	// Next lists the ways forward.
	Next     []string `json:"next"`
	Warnings []string `json:"warnings,omitempty"`
}

// Fault is a finding with its place in the command and in the policy.
type Fault struct {
	rego.Finding
	Span ingest.Span `json:"span"`
	// Rego is the body that made the finding.
	Rego string `json:"rego"`
	// Exception is the narrowest lasting exception that would lift it, or nil if there can be none.
	Exception *settings.Exception `json:"exception,omitempty"`
}

// Explain traces the decision with an id or, given "", the last ask or deny.
func (e *Engine) Explain(id string) (*Explanation, error) {
	call, r, err := e.findOrLast(id)
	if err != nil {
		return nil, err
	}
	snapshot, err := e.snapshot(r.Policy)
	if err != nil {
		return nil, err
	}
	return e.explain(call, r, snapshot), nil
}

func (e *Engine) findOrLast(id string) (*graph.Node, *record, error) {
	if id != "" {
		return e.find(id)
	}
	page, err := e.Log(Filter{Stopped: true, Limit: 1})
	if err != nil {
		return nil, nil, err
	}
	if len(page.Decisions) == 0 {
		return nil, nil, errors.New("no call has been asked about or denied yet; `guard log` lists the ids of the allowed ones")
	}
	return e.call(page.Decisions[0].ID)
}

func (e *Engine) explain(call *graph.Node, r *record, snapshot *layers.Snapshot) *Explanation {
	x := &Explanation{Decision: decisionOf(call, r), Home: r.Input.Facts.Home, Met: slices.Sorted(maps.Keys(r.Input.Ancestry))}
	s := (&visit{}).stepOf(r.Input)
	for _, effect := range s.effects {
		x.Effects = append(x.Effects, describe(effect))
	}
	for _, finding := range slices.Concat(r.Decision.Findings, r.Decision.Lifted) {
		fault := Fault{Finding: finding, Rego: bodyAt(sourceOf(snapshot, finding), finding.Line)}
		if effect := s.effect(finding.At); effect != nil {
			fault.Span = effect.Base().Span
		}
		if finding.Why == "" && finding.Line != 0 && !slices.Contains(snapshot.Config.LockedRules, finding.Rule) {
			fault.Exception = s.exceptionFor(finding)
		}
		x.Faults = append(x.Faults, fault)
	}
	for _, rule := range slices.Sorted(maps.Keys(snapshot.Config.Rules)) {
		if snapshot.Config.Rules[rule] == "off" {
			x.Off = append(x.Off, rule)
		}
	}
	x.Trails, x.Next = e.trails(call, r), x.waysForward()
	return x
}

// bodyAt returns the rule that begins on a line: all up to the next blank line that is followed by an unindented one.
func bodyAt(source string, line int) string {
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	lines = lines[line-1:]
	for i := 1; i < len(lines); i++ {
		if lines[i-1] == "" && !strings.HasPrefix(lines[i], "\t") && !strings.HasPrefix(lines[i], " ") {
			lines = lines[:i]
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (x *Explanation) waysForward() (ways []string) {
	if !x.Stopped() || x.ID == 0 {
		return nil
	}
	first := x.Faults[0]
	if x.Outcome == Blocked {
		ways = append(ways, fmt.Sprintf("let it run once: guard approve %s", x.ID))
	}
	if slices.ContainsFunc(first.Ancestry, func(label string) bool { return slices.Contains(x.Met, label) }) {
		ways = append(ways, "start a new conversation")
	}
	if first.Host != "" {
		ways = append(ways, "trust the host in this conversation: guard trust "+first.Host)
	}
	if first.Exception != nil {
		ways = append(ways, fmt.Sprintf("make a lasting exception: guard allow %s", x.ID))
	}
	return ways
}

// CheckRequest is a shell command to try.
type CheckRequest struct {
	Command string `json:"command"`
	Cwd     string `json:"cwd"`
}

// Check judges a shell command as the first call of a new conversation, and records nothing.
func (e *Engine) Check(ctx context.Context, request CheckRequest) (x *Explanation, err error) {
	defer recovered(&err)
	event := ingest.Event{Kind: ingest.KindCall, Agent: "claude", Cwd: request.Cwd, Call: ingest.Call{Tool: "Bash", Input: map[string]any{"command": request.Command}}}
	in := &visit{Engine: e, event: event, conversation: "check", cwd: request.Cwd}
	if in.active, err = e.loader.For(request.Cwd); err != nil {
		return nil, err
	}
	s := in.analyse(event)
	s.lookUpPackages(ctx)
	var r *record
	err = e.update(in.conversation, func(tx *graph.Tx) error {
		if r, err = s.judge(tx); err != nil {
			return err
		}
		if err = s.seal(r); err == nil {
			r, err = recordOf(&s.node)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	s.node.Time = e.options.Now()
	x = e.explain(&s.node, r, &layers.Snapshot{Config: in.active.Config, Layers: in.active.Layers()})
	x.Warnings = in.active.Warnings
	return x, nil
}

// Input returns the document that the policy saw, with secrets masked and long texts clipped.
func (e *Engine) Input(id string) (any, error) {
	_, r, err := e.findOrLast(id)
	if err != nil {
		return nil, err
	}
	snapshot, err := e.snapshot(r.Policy)
	if err != nil {
		return nil, err
	}
	r.Input.Config = &snapshot.Config
	return rego.Document(r.Input)
}

// Trace evaluates a decision again, under the policy of its time, and returns OPA's trace.
func (e *Engine) Trace(id string) (string, error) {
	_, r, err := e.findOrLast(id)
	if err != nil {
		return "", err
	}
	snapshot, err := e.snapshot(r.Policy)
	if err != nil {
		return "", err
	}
	policy, err := rego.Rebuild(snapshot.Layers)
	if err != nil {
		return "", err
	}
	var trace strings.Builder
	policy.WithConfig(&snapshot.Config).Trace(&trace, r.Input)
	return trace.String(), nil
}
