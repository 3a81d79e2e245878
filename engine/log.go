package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"guard/graph"
	"guard/rego"
)

// Filter selects decisions. A zero field selects all.
type Filter struct {
	Outcomes []Outcome `json:"outcomes,omitempty"`
	// Stopped keeps the calls that were asked about or denied.
	Stopped bool   `json:"stopped,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Agent   string `json:"agent,omitempty"`
	Tool    string `json:"tool,omitempty"`
	// Host is the host that a finding names.
	Host string `json:"host,omitempty"`
	// Conversation is a part of the conversation's key.
	Conversation string `json:"conversation,omitempty"`
	// In is the folder in or below which the call was made.
	In string `json:"in,omitempty"`
	// Text is a part of the command, in any letter case.
	Text  string    `json:"text,omitempty"`
	Since time.Time `json:"since,omitzero"`
	// After and Before bound the ids.
	After  graph.ID `json:"after,omitempty"`
	Before graph.ID `json:"before,omitempty"`
	// Limit keeps only so many of the newest.
	Limit int `json:"limit,omitempty"`
	// Effort bounds how many nodes are looked at.
	Effort int `json:"effort,omitempty"`
}

// OutcomesOf returns what people mean by "allow", "ask" or "deny" in a filter, and nil for any other word.
func OutcomesOf(verdict string) []Outcome {
	return map[string][]Outcome{
		"allow": {Allowed, Approved, Waved, Observed},
		"ask":   {Asked, Blocked, Approved, Waved, Held, Refused},
		"deny":  {Denied, Blocked, Refused},
	}[verdict]
}

// Page is a part of the log.
type Page struct {
	// Decisions are in the order in which they were made.
	Decisions []*Decision `json:"decisions"`
	// Newest is where the log ended. As a filter's After it selects what comes next.
	Newest graph.ID `json:"newest"`
	// Older is set if Limit or Effort ended the search. As a filter's Before it selects what came earlier.
	Older graph.ID `json:"older,omitempty"`
}

// Log returns the decisions that match.
func (e *Engine) Log(filter Filter) (*Page, error) {
	page := &Page{Decisions: []*Decision{}}
	page.Newest, _ = e.store.Newest()
	within := graph.Range{After: filter.After, Before: page.Newest + 1, NewestFirst: true, OnlyFlagged: filter.needsFinding()}
	if filter.Before != 0 {
		within.Before = min(within.Before, filter.Before)
	}
	looked := 0
	for node, err := range e.store.Nodes(within) {
		if err != nil {
			return nil, err
		}
		if node.Time.Before(filter.Since) {
			break
		}
		if len(page.Decisions) == filter.Limit && filter.Limit > 0 || looked == filter.Effort && filter.Effort > 0 {
			page.Older = node.ID + 1
			break
		}
		looked++
		if node.Kind != graph.CallNode || !filter.admits(node) {
			continue
		}
		decision, err := skim(node)
		if err != nil {
			return nil, err
		}
		if filter.matches(decision) {
			page.Decisions = append(page.Decisions, decision)
		}
	}
	slices.Reverse(page.Decisions)
	return page, nil
}

// Follow waits until there are decisions after the filter's After, or the context ends.
func (e *Engine) Follow(ctx context.Context, filter Filter) (*Page, error) {
	for {
		_, changed := e.store.Newest()
		page, err := e.Log(filter)
		if err != nil || len(page.Decisions) > 0 {
			return page, err
		}
		filter.After = page.Newest
		select {
		case <-changed:
		case <-ctx.Done():
			return page, nil
		}
	}
}

func (f Filter) needsFinding() bool {
	plain := func(outcome Outcome) bool { return outcome == Allowed || outcome == Observed }
	return f.Stopped || f.Rule != "" || f.Host != "" || len(f.Outcomes) > 0 && !slices.ContainsFunc(f.Outcomes, plain)
}

// admits applies the tests that need no decision.
func (f Filter) admits(call *graph.Node) bool {
	return (f.Tool == "" || strings.EqualFold(f.Tool, call.Tool)) && strings.Contains(call.Conversation, f.Conversation) &&
		(f.Agent == "" || strings.HasPrefix(call.Conversation, conversationKey(strings.ToLower(f.Agent), ""))) &&
		(f.Text == "" || strings.Contains(strings.ToLower(gjson.GetBytes(call.Data, "command").Str), strings.ToLower(f.Text)))
}

func (f Filter) matches(d *Decision) bool {
	fired := func(finding rego.Finding) bool {
		return (f.Rule == "" || strings.EqualFold(finding.Rule, f.Rule)) && (f.Host == "" || strings.EqualFold(finding.Host, f.Host))
	}
	return (len(f.Outcomes) == 0 || slices.Contains(f.Outcomes, d.Outcome)) && (!f.Stopped || d.Stopped()) &&
		(f.Rule == "" && f.Host == "" || slices.ContainsFunc(slices.Concat(d.Findings, d.Lifted), fired)) &&
		strings.HasPrefix(d.Cwd+"/", strings.TrimSuffix(f.In, "/")+"/")
}
