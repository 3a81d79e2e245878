package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"strings"
	"time"
	"unicode"

	"guard/graph"
	"guard/ingest"
)

// repeatWindow is how long after a call a second hook may report it again and get the same decision.
const repeatWindow = time.Minute

func callKey(agent, id string) string { return agent + ":" + id }

// progressKey pairs a call with its result. Where the agent gives no id, the call itself serves as one.
func (v *visit) progressKey(event ingest.Event) string {
	if event.Call.ID != "" {
		return callKey(event.Agent, event.Call.ID)
	}
	encoded, _ := json.Marshal([]any{event.Call.Tool, event.Call.Input}) // The input was decoded from JSON.
	return callKey(event.Agent, string(v.vault.hash(encoded)))
}

// isUnique reports whether a call's id has a random part. Some models count their calls instead, and start again in each turn.
func isUnique(id string) bool {
	const shortestRandom, longestWord = 8, 15
	for part := range strings.FieldsFuncSeq(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(part) > longestWord || len(part) >= shortestRandom && strings.ContainsFunc(part, unicode.IsDigit) {
			return true
		}
	}
	return false
}

// digest tells two calls with one id apart. It is keyed, since a command can hold a secret.
func (v *vault) digest(tool, command string) uint64 {
	keyed := append(append(append(make([]byte, 0, 512), v.key...), tool...), command...)
	sum := sha256.Sum256(keyed)
	return binary.BigEndian.Uint64(sum[:])
}

// findEarlier looks for an earlier report of the visit's call.
func (s *step) findEarlier(tx *graph.Tx) {
	if s.event.Call.ID == "" {
		return
	}
	progress, found := tx.Progress(s.progressKey(s.event))
	if found && !progress.Refused && progress.Digest == s.vault.digest(s.input.Call.Tool, s.command) {
		s.earlier = progress
	}
}

// repeated returns the decision on the same call, if another hook has just reported it and nothing has changed.
func (s *step) repeated(now *record) *Decision {
	if s.earlier.Node == 0 || s.earlier.Ended {
		return nil
	}
	node, then, err := s.call(s.earlier.Node)
	if err != nil || s.options.Now().Sub(node.Time).Abs() > repeatWindow ||
		then.Outcome == Blocked || then.Decision.Verdict != now.Decision.Verdict || then.Signature != now.Signature {
		return nil
	}
	return decisionOf(node, then)
}

// recordCall stores a call, and the labels of one that may run. They count at once, since
// agents check parallel calls before any result arrives, and are taken back if it is refused.
func (s *step) recordCall(tx *graph.Tx, event ingest.Event, r *record) error {
	s.node.Kind = graph.CallNode
	s.node.Flagged = len(r.Decision.Findings)+len(r.Decision.Lifted) > 0
	again := s.earlier.Node != 0 && isUnique(event.Call.ID)
	// A check that its own result has overtaken is answered, and adds nothing.
	overtaken := again && s.earlier.Ended
	mayRun := r.Outcome.verdict() != ingest.Deny && r.Outcome != Held && !overtaken
	if mayRun {
		s.node.Entries, s.node.Tentative, r.Changes = s.entries(), r.Outcome != Observed, s.expectChanges(tx)
	}
	if again && !overtaken {
		tx.Withdraw(s.earlier.Node, &s.node)
	}
	if err := s.seal(r); err != nil {
		return err
	}
	if err := s.snapshots.keep(s.store, tx, s.active); err != nil {
		return err
	}
	s.record(tx, event)
	progress := graph.Progress{Node: s.node.ID, Digest: s.vault.digest(s.input.Call.Tool, s.command)}
	if mayRun {
		progress.Labelled = s.labelFiles(tx, s.node.ID, s.node.Time)
	}
	if !overtaken {
		tx.SetProgress(s.progressKey(event), progress)
	}
	return nil
}

func (e *Engine) call(id graph.ID) (*graph.Node, *record, error) {
	node, err := e.store.Node(id)
	if err != nil {
		return nil, nil, err
	}
	r, err := recordOf(node)
	return node, r, err
}
