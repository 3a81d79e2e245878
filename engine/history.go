package engine

import (
	"context"
	"slices"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/hosts"
)

// longHistory is the count of events from which catching up may outlast a hook's patience on a busy machine.
const longHistory = 200

// catchUp records what the agent's own transcript holds and Guard has not seen. The cursor is kept under own.
func (v *visit) catchUp(ctx context.Context, own, cursor string) error {
	host, _ := hosts.Named(v.event.Agent) // An agent without a hook of its own has no transcript either.
	historian, keepsHistory := host.(ingest.Historian)
	if !keepsHistory {
		return nil
	}
	history := historian.History(v.event, v.options.UserHome, cursor)
	v.warnings = append(v.warnings, history.Warnings...)
	if history.Cursor == cursor && len(history.Events) == 0 {
		return nil
	}
	if len(history.Events) >= longHistory {
		defer patiently(ctx)()
	}
	events, err := v.afterFork(history.Events)
	if err != nil {
		return err
	}
	for _, event := range events {
		if err := v.recall(event); err != nil {
			return err
		}
	}
	return v.update(own, func(tx *graph.Tx) error {
		tx.Cursor = history.Cursor
		return nil
	})
}

// afterFork returns the events that follow the last call which belongs to another conversation.
// A fork copies its parent's rows, so that call names the parent, whose history stands for all before it.
func (v *visit) afterFork(events []ingest.Event) ([]ingest.Event, error) {
	for i, event := range slices.Backward(events) {
		if event.Kind != ingest.KindResult || !isUnique(event.Call.ID) {
			continue
		}
		parent, err := v.otherOwner(event)
		if err != nil {
			return nil, err
		}
		if parent != "" {
			return events[i+1:], v.update(v.conversation, func(tx *graph.Tx) error {
				inherit(tx, parent)
				return nil
			})
		}
	}
	return events, nil
}

// otherOwner returns the conversation in which a call was made, unless this one has it too.
func (v *visit) otherOwner(event ingest.Event) (owner string, err error) {
	ids, err := v.store.CallsWithID(callKey(v.event.Agent, event.Call.ID))
	if err != nil {
		return "", err
	}
	slices.Sort(ids)
	for _, id := range ids {
		call, err := v.store.Node(id)
		if err != nil || call.Conversation == v.conversation {
			return "", err
		}
		if event.Call.Tool == "" || call.Tool == event.Call.Tool {
			owner = call.Conversation
		}
	}
	return owner, nil
}

func (v *visit) recall(event ingest.Event) error {
	event.Agent, event.Session = v.event.Agent, v.event.Session
	switch event.Kind {
	case ingest.KindPrompt:
		return v.prompt(event, true)
	case ingest.KindResult:
		return v.result(event, true)
	case ingest.KindStart:
		return v.update(v.conversation, func(tx *graph.Tx) error {
			if event.Parent != "" {
				inherit(tx, conversationKey(event.Agent, event.Parent))
			}
			return nil
		})
	default:
		// A call counts once its result shows that it ran, and the result repeats it.
		return nil
	}
}
