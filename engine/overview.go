package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"guard/engine/settings"
	"guard/graph"
	"guard/rego"
)

const (
	// blockedLifetime is how long a blocked call is offered for approval.
	blockedLifetime = 24 * time.Hour
	maxWaiting      = 50
	// waitingEffort and noiseEffort bound how many calls with findings are read.
	waitingEffort = 2_000
	noiseEffort   = 10_000
	// noiseSample is how many of a rule's latest interruptions are searched for an exception that they share.
	noiseSample = 40
)

// Pulse changes when there is something new to show. Taking it reads nothing from the store.
type Pulse struct {
	// Newest is the last node of any conversation.
	Newest graph.ID `json:"newest"`
	// Asks changes with what [Engine.Waiting] returns.
	Asks uint64 `json:"asks"`
}

// Pulse returns the present pulse.
func (e *Engine) Pulse() Pulse {
	newest, _ := e.store.Newest()
	return Pulse{newest, e.askChanges.Load()}
}

// Waiting returns the asks that a person can answer from outside the agent, the newest first:
// those that are held for the owner, and those that were blocked lately. Of a repeated call it returns the last try.
func (e *Engine) Waiting() (waiting []*Decision, err error) {
	page, err := e.Log(Filter{
		Outcomes: []Outcome{Held, Blocked, Approved, Refused}, Since: e.options.Now().Add(-blockedLifetime), Limit: 4 * maxWaiting, Effort: waitingEffort,
	})
	if err != nil {
		return nil, err
	}
	seen := map[[4]string]bool{}
	for _, d := range slices.Backward(page.Decisions) {
		call := [4]string{d.Agent, d.Cwd, d.Tool, d.Command}
		answer, err := e.store.Note(d.Conversation, answerNote+d.ID.String())
		if err != nil {
			return nil, err
		}
		if e.holds.get(d.ID) != nil || d.Outcome == Blocked && answer == "" && !seen[call] && len(waiting) < maxWaiting {
			waiting = append(waiting, d)
		}
		seen[call] = true
	}
	return waiting, nil
}

// Noise is how often one rule has interrupted.
type Noise struct {
	Rule         string
	Asks, Denies int
	// Sampled is how many of the latest interruptions Quieters were worked out from.
	Sampled int
	// Quieters are the narrow exceptions that would have spared them, the most useful first.
	Quieters []Quieter
}

// Quieter is an exception with the interruptions that it would have spared.
type Quieter struct {
	settings.Exception
	Spares int
	// Decision is the latest of them.
	Decision graph.ID
}

// Noise returns the rules that have stopped calls since a time, the most frequent first.
// Whole is false if there were too many such calls, and only the latest were counted.
func (e *Engine) Noise(since time.Time) (rules []*Noise, whole bool, err error) {
	active, err := e.loader.For("")
	if err != nil {
		return nil, false, err
	}
	page, err := e.Log(Filter{Outcomes: []Outcome{Asked, Denied, Blocked, Refused, Approved}, Since: since, Effort: noiseEffort})
	if err != nil {
		return nil, false, err
	}
	byRule := map[string]*Noise{}
	for _, d := range slices.Backward(page.Decisions) {
		for _, rule := range d.Rules() {
			finding := d.Findings[slices.IndexFunc(d.Findings, func(f rego.Finding) bool { return f.Rule == rule })]
			if finding.Level == "audit" {
				continue
			}
			if byRule[rule] == nil {
				byRule[rule] = &Noise{Rule: rule}
			}
			noise := byRule[rule]
			if finding.Level == "ask" {
				noise.Asks++
			} else {
				noise.Denies++
			}
			if noise.Sampled < noiseSample && finding.Line != 0 && !slices.Contains(active.Config.LockedRules, rule) {
				err = errors.Join(err, e.sample(noise, d.ID, finding))
			}
		}
	}
	for _, noise := range byRule {
		slices.SortStableFunc(noise.Quieters, func(a, b Quieter) int { return b.Spares - a.Spares })
	}
	return slices.SortedFunc(maps.Values(byRule), func(a, b *Noise) int {
		return cmp.Or(b.Asks+b.Denies-a.Asks-a.Denies, cmp.Compare(a.Rule, b.Rule))
	}), page.Older == 0, err
}

func (e *Engine) sample(noise *Noise, id graph.ID, finding rego.Finding) error {
	_, r, err := e.call(id)
	if err != nil {
		return err
	}
	noise.Sampled++
	exception := (&visit{}).stepOf(r.Input).exceptionFor(finding)
	if exception == nil {
		return nil
	}
	if i := slices.IndexFunc(noise.Quieters, func(had Quieter) bool { return had.Exception == *exception }); i >= 0 {
		noise.Quieters[i].Spares++
	} else {
		noise.Quieters = append(noise.Quieters, Quieter{*exception, 1, id})
	}
	return nil
}

// RuleNames returns the rules that are in force outside any repository.
func (e *Engine) RuleNames() ([]string, error) {
	active, err := e.loader.For("")
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(active.Config.Rules)), nil
}
