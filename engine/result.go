package engine

import (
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
	err := v.settle(event, recalled)
	if !errors.Is(err, errUnknownCall) {
		return err
	}
	if event.Result.Refused {
		return nil
	}
	s := v.analyse(event)
	if err := s.commit(func(tx *graph.Tx) error { return s.observe(tx, event) }); err != nil {
		return err
	}
	return v.settle(event, recalled)
}

// observe records a call that has run without a check.
func (s *step) observe(tx *graph.Tx, event ingest.Event) error {
	s.situate(tx)
	s.label(tx, nil)
	return s.recordCall(tx, event, &record{Outcome: Observed})
}

func (v *visit) settle(event ingest.Event, recalled bool) error {
	s, key := &step{visit: v}, v.progressKey(event)
	return s.commit(func(tx *graph.Tx) error {
		progress, found := tx.Progress(key)
		if !found {
			return errUnknownCall
		}
		approvalUndone := progress.Approval != 0 && event.Result.Unattended
		// The transcript repeats each result. A hook that does is read again, since some agents reuse ids.
		if progress.Ended && !approvalUndone && (event.Result.Text == "" || recalled && progress.Read) {
			return nil
		}
		call, r, err := v.call(progress.Node)
		if errors.Is(err, graph.ErrNotFound) {
			return errUnknownCall
		} else if err != nil {
			return err
		}
		*s = *v.stepOf(r.Input)
		s.command = r.Command
		if !recalled && !event.Result.Refused && !progress.Ended && s.ranDifferently(event, r) {
			return errUnknownCall
		}
		s.conclude(tx, event, call, r, &progress)
		tx.SetProgress(key, progress)
		return nil
	})
}

// ranDifferently reports whether what ran is not what was checked: Guard was overruled, or another hook rewrote the call.
func (s *step) ranDifferently(event ingest.Event, r *record) bool {
	if r.Outcome == Observed || event.Call.Tool == "" {
		return false
	}
	if r.Outcome.verdict() == ingest.Deny {
		return event.Result.OK
	}
	return !sameUnderMask(r.Command, commandOf(event))
}

// conclude applies a result to its call.
func (s *step) conclude(tx *graph.Tx, event ingest.Event, call *graph.Node, r *record, progress *graph.Progress) {
	s.node.Kind, s.node.Text = graph.ResultNode, "ran"
	s.node.Link(graph.AnswerEdge, call.ID)
	first := !progress.Ended
	progress.Ended, progress.Read = true, progress.Read || event.Result.Text != ""
	if event.Result.Refused || r.Outcome.verdict() == ingest.Deny && !event.Result.OK {
		if first && r.Outcome == Asked {
			s.node.Text = refusal
			tx.Withdraw(call.ID, &s.node)
			s.record(tx, event)
		}
		return
	}
	s.input.Result = s.detect(event.Result.Text, event.Result.OK)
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

// labelLate gives files the labels that only the result brought about.
func (s *step) labelLate(tx *graph.Tx, call *graph.Node) {
	for _, write := range s.input.Writes {
		file, _ := tx.File(write.Path)
		if slices.ContainsFunc(write.Labels, func(label string) bool { _, have := file.Labels[label]; return !have }) {
			s.labelFiles(tx, call.ID, call.Time)
			return
		}
	}
}

// uncounted drops the entries that the call or an earlier result has made, and notes the rest.
func uncounted(entries []graph.Entry, call *graph.Node, progress *graph.Progress) []graph.Entry {
	counted := map[[2]string]bool{}
	for _, entry := range call.Entries {
		counted[[2]string{entry.Label, entry.Effect}] = true
		// A secret file that is read and then found in the output is one source, not two.
		counted[[2]string{entry.Label, wholeCall}] = counted[[2]string{entry.Label, wholeCall}] || entry.Label == secretLabel || entry.Effect == wholeCall
	}
	return slices.DeleteFunc(entries, func(entry graph.Entry) bool {
		pair := [2]string{entry.Label, entry.Effect}
		if counted[pair] || slices.Contains(progress.Counted, pair) {
			return true
		}
		progress.Counted = append(progress.Counted, pair)
		return false
	})
}

func (e *Engine) call(id graph.ID) (*graph.Node, *record, error) {
	node, err := e.store.Node(id)
	if err != nil {
		return nil, nil, err
	}
	r, err := recordOf(node)
	return node, r, err
}
