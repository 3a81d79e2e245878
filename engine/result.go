package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"guard/graph"
	"guard/ingest"
)

// errUnknownCall asks for the call to be recorded first.
var errUnknownCall = errors.New("the result's call is not recorded")

// result records a call's outcome. Recalled says that it comes from the transcript.
func (v *visit) result(event ingest.Event, recalled bool) error {
	other, err := v.settle(event, recalled)
	if !errors.Is(err, errUnknownCall) {
		return err
	}
	if event.Result.Refused {
		return nil
	}
	if err := v.observe(event, recalled, other); err != nil {
		return err
	}
	_, err = v.settle(event, recalled)
	return err
}

// observe records a call that has run without a check. Other is the call that had its id so far, or 0.
func (v *visit) observe(event ingest.Event, recalled bool, other graph.ID) error {
	s := v.analyse(event)
	s.recalled = recalled
	return s.commit(func(tx *graph.Tx) error {
		if progress, _ := tx.Progress(v.progressKey(event)); progress.Node != other {
			return nil // A second report of the result was quicker.
		}
		s.situate(tx)
		s.label(tx, nil)
		return s.recordCall(tx, event, &record{Outcome: Observed})
	})
}

// settle applies a result to the recorded call with its id, which it returns even if that is another call.
func (v *visit) settle(event ingest.Event, recalled bool) (filed graph.ID, err error) {
	s, key := &step{visit: v}, v.progressKey(event)
	// To fail the change would also drop the conversation from the store's cache.
	var unknown error
	err = s.commit(func(tx *graph.Tx) error {
		progress, found := tx.Progress(key)
		if filed = progress.Node; !found || !recalled && v.isAnotherCall(event, progress) {
			unknown = errUnknownCall
			return nil
		}
		if addsNothing(event.Result, recalled, progress) {
			return nil
		}
		call, r, err := v.call(progress.Node)
		if errors.Is(err, graph.ErrNotFound) || err == nil && r.Outcome.verdict() == ingest.Deny && event.Result.OK && event.Call.Tool != "" {
			// The call is past its retention, or Guard was overruled.
			unknown = errUnknownCall
			return nil
		} else if err != nil {
			return err
		}
		*s = *v.stepOf(r.Input)
		s.command = r.Command
		s.conclude(tx, event, call, r, &progress)
		tx.SetProgress(key, progress)
		return nil
	})
	return filed, cmp.Or(err, unknown)
}

// isAnotherCall reports whether what ran is not what was checked: another hook rewrote the call, or the agent used an id again.
func (v *visit) isAnotherCall(event ingest.Event, progress graph.Progress) bool {
	if event.Call.Tool == "" || event.Result.Refused || progress.Digest == 0 || progress.Ended && isUnique(event.Call.ID) {
		return false
	}
	return progress.Digest != v.vault.digest(event.Call.Tool, commandOf(event))
}

// addsNothing recognises a repeated result. The transcript repeats each; a hook that does is read again, since some agents reuse ids.
func addsNothing(result ingest.Result, recalled bool, progress graph.Progress) bool {
	switch {
	case !progress.Ended, progress.Approval != 0 && result.Unattended:
		return false
	case progress.Refused:
		return !result.OK
	default:
		return result.Refused || result.Text == "" || recalled && progress.Read
	}
}

// conclude applies a result to its call.
func (s *step) conclude(tx *graph.Tx, event ingest.Event, call *graph.Node, r *record, progress *graph.Progress) {
	s.node.Kind, s.node.Text = graph.ResultNode, "ran"
	s.node.Link(graph.AnswerEdge, call.ID)
	first, denied := !progress.Ended || progress.Refused, r.Outcome.verdict() == ingest.Deny
	withdrawn := len(call.Entries) > 0 && tx.Withdrawn(call.ID)
	progress.Ended, progress.Refused = true, first && (event.Result.Refused || (denied || withdrawn) && !event.Result.OK)
	if progress.Refused && !denied {
		s.node.Text = refusal
		tx.Withdraw(call.ID, &s.node)
		s.record(tx, event)
		unlabelFiles(tx, call, progress.Labelled)
	}
	progress.Labelled = nil
	if progress.Refused {
		return
	}
	if withdrawn {
		// It ran after all, so its result brings the labels in again.
		call.Entries = nil
	}
	progress.Read = progress.Read || event.Result.Text != ""
	s.output, s.input.Result = event.Result.Text, s.detect(event.Result.Text, event.Result.OK)
	s.label(tx, nil)
	s.node.Entries = uncounted(s.entries(), call, progress)
	if first {
		tx.Confirm(call.ID)
		s.labelLate(tx, call)
		s.settleFiles(tx, call, r.Changes, event.Result.OK)
	}
	if r.Outcome == Asked {
		s.inferApproval(tx, event, call, r, progress)
	}
	if !event.Result.OK {
		s.node.Text = "failed"
	}
	if first || len(s.node.Entries) > 0 || len(s.learned) > 0 {
		s.node.Data, _ = json.Marshal(s.input.Result) // Plain fields always encode.
		s.record(tx, event)
	}
}

// uncounted drops the entries that the call or an earlier result has made, and notes the rest.
func uncounted(entries []graph.Entry, call *graph.Node, progress *graph.Progress) []graph.Entry {
	counted := map[[2]string]bool{}
	count := func(label, effect string) {
		counted[[2]string{label, effect}] = true
		// A secret file that is read and then found in the output is one source, not two.
		if label == secretLabel {
			counted[[2]string{label, wholeCall}] = true
		}
	}
	for _, entry := range call.Entries {
		count(entry.Label, entry.Effect)
	}
	for _, pair := range progress.Counted {
		count(pair[0], pair[1])
	}
	return slices.DeleteFunc(entries, func(entry graph.Entry) bool {
		pair := [2]string{entry.Label, entry.Effect}
		if counted[pair] {
			return true
		}
		count(entry.Label, entry.Effect)
		progress.Counted = append(progress.Counted, pair)
		return false
	})
}
