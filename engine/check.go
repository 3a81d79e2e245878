package engine

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

const (
	recentCalls = 5
	// maxFindings bounds what is kept of a command that offends thousands of times.
	maxFindings = 50
)

// check decides on the visit's call and records it. A call that has waited for the owner is judged anew,
// since an approval holds only while the findings are unchanged.
func (v *visit) check(ctx context.Context) (ingest.Answer, error) {
	decision, wait, first, err := v.decide(ctx)
	if err == nil && wait != nil {
		v.awaitOwner(ctx, decision, wait, first)
		v.waited = wait
		decision, _, _, err = v.decide(ctx)
	}
	if err != nil {
		return ingest.Answer{}, err
	}
	return decision.Answer(), nil
}

// decide also returns the wait of a call that is held. First is false if another hook has just reported the same call.
func (v *visit) decide(ctx context.Context) (decision *Decision, wait *hold, first bool, err error) {
	s := v.analyse(v.event)
	s.lookUpPackages(ctx)
	err = s.commit(func(tx *graph.Tx) error {
		r, err := s.judge(tx)
		if err != nil {
			return err
		}
		s.findEarlier(tx)
		if decision = s.repeated(r); decision != nil {
			if wait = v.holds.get(decision.ID); wait != nil && v.waited == nil || decision.Outcome != Held {
				return nil
			}
		}
		if r.Outcome == Asked {
			s.resolveAsk(ctx, tx, r)
		}
		if err := s.recordCall(tx, v.event, r); err != nil {
			return err
		}
		if decision, first = decisionOf(&s.node, r), true; r.Outcome == Held {
			wait = v.holds.add(s.node.ID, r.Signature)
		} else {
			tally(tx, &s.node, r.Outcome)
		}
		return nil
	})
	if first && err == nil {
		v.announce(decision)
	} else if first && wait != nil {
		v.holds.end(wait)
	}
	return decision, wait, first, err
}

// judge runs the labels and the rules.
func (s *step) judge(tx *graph.Tx) (*record, error) {
	s.situate(tx)
	s.label(tx, nil)
	return s.decide()
}

// decide runs the rules on an input that has its labels.
func (s *step) decide() (*record, error) {
	var decision rego.Decision
	for _, policy := range s.active.Policies {
		own, failures, err := policy.Decide(s.input)
		if err != nil {
			return nil, err
		}
		s.failures = append(s.failures, failures...)
		decision.Findings, decision.Lifted = append(decision.Findings, own.Findings...), append(decision.Lifted, own.Lifted...)
		decision.Evaluated = append(decision.Evaluated, own.Evaluated...)
		decision.Verdict = strictest(decision.Verdict, own.Verdict)
	}
	for _, failed := range s.failures {
		finding := failureFinding(failed, s.active.FailOpen)
		decision.Findings, decision.Verdict = append(decision.Findings, finding), strictest(decision.Verdict, finding.Level)
	}
	slices.SortStableFunc(decision.Findings, func(a, b rego.Finding) int { return strictness(b.Level) - strictness(a.Level) })
	r := &record{Outcome: Outcome(decision.Verdict), Decision: decision}
	if r.Outcome == Asked {
		r.Signature = s.signature(decision.Findings)
	}
	r.Decision.Findings, r.Decision.Lifted = capped(decision.Findings), capped(decision.Lifted)
	for _, finding := range r.Decision.Findings {
		if carried := s.carried[finding.At]; len(carried) > 0 {
			r.Carried = setIn(r.Carried, finding.At, carried)
		}
	}
	return r, nil
}

func setIn[K comparable, V any](values map[K]V, key K, value V) map[K]V {
	if values == nil {
		values = map[K]V{}
	}
	values[key] = value
	return values
}

// capped keeps the first findings, and the first of each rule after those.
func capped(findings []rego.Finding) []rego.Finding {
	var kept []rego.Finding
	for _, finding := range findings {
		if len(kept) < maxFindings || !slices.ContainsFunc(kept, func(k rego.Finding) bool { return k.Rule == finding.Rule }) {
			kept = append(kept, finding)
		}
	}
	return kept
}

func strictness(level string) int { return slices.Index(rego.Levels, level) }

// strictest returns the stricter verdict. Any level below ask is an allow.
func strictest(verdict, other string) string {
	if strictness(other) > strictness(verdict) {
		verdict = other
	}
	if strictness(verdict) < strictness("ask") {
		return "allow"
	}
	return verdict
}

// failureFinding makes a package that fails deny in its own name. With fail_open the failure is only recorded.
func failureFinding(failed rego.Failure, failOpen bool) rego.Finding {
	finding := rego.Finding{
		Rule: failed.Package.Name, Level: "deny", At: wholeCall,
		Reason: fmt.Sprintf("the policy failed in %s: %v", failed.Package.File, failed.Err),
		Fix:    "Tell the user that this policy needs mending; `guard explain --trace` shows where.",
		File:   failed.Package.File, Layer: failed.Package.Layer, Revision: failed.Package.Revision,
	}
	if failOpen {
		finding.Level, finding.SetBy = "audit", "fail_open: true"
	}
	return finding
}

// situate adds what the conversation knows to the input.
func (s *step) situate(tx *graph.Tx) {
	s.input.Call.Position = tx.Position + 1
	s.input.Ancestry, s.input.Approved = lineages(tx.Ancestry()), tx.Set(approvedSet)
	var last *ingest.Send
	for _, send := range s.input.Sends {
		if last != nil && last.Host == send.Host {
			send.Named, send.Trusted = last.Named, last.Trusted
		} else if send.Host != "" {
			send.Named, send.Trusted = tx.Note(namedNote+strings.TrimPrefix(send.Host, "www.")) != "", tx.Note(trustedNote+send.Host) != ""
		}
		last = send
		send.KnownRemote = tx.Has(remotesSet, send.Repository)
	}
}

// signature identifies a call with its findings. The model words a command's description anew each time, so that is left out.
func (s *step) signature(findings []rego.Finding) string {
	call := s.input.Call
	if call.Input["command"] != nil {
		call.Input = maps.Clone(call.Input)
		delete(call.Input, "description")
	}
	parts := []any{call.Agent, call.Tool, call.Cwd, call.Input}
	for _, finding := range findings {
		parts = append(parts, finding.Rule, finding.Level, finding.At, finding.Reason)
	}
	encoded, _ := json.Marshal(parts) // The input was decoded from JSON.
	return hex.EncodeToString(s.vault.hash(encoded)[:16])
}

func tally(tx *graph.Tx, call *graph.Node, outcome Outcome) {
	tx.Checked++
	switch outcome.verdict() {
	case ingest.Ask:
		tx.Asked++
	case ingest.Deny:
		tx.Denied++
	case ingest.Allow:
	}
	tx.Recent = slices.Insert(tx.Recent[:min(len(tx.Recent), recentCalls-1)], 0, call.ID)
}
