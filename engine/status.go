package engine

import (
	"errors"
	"os"

	"guard/graph"
	"guard/ingest"
)

// status sums up the conversation for an agent's extension.
func (v *visit) status() (*ingest.Status, error) {
	conversation, err := v.store.Conversation(v.conversation)
	if err != nil {
		return nil, err
	}
	status := &ingest.Status{
		Checked: conversation.Checked, Denied: conversation.Denied, Asked: conversation.Asked,
		PID: os.Getpid(), Revision: v.active.Revision, FailOpen: v.active.FailOpen, Recent: []ingest.Answer{},
	}
	for _, id := range conversation.Recent {
		call, r, err := v.call(id)
		if errors.Is(err, graph.ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		}
		status.Recent = append(status.Recent, decisionOf(call, r).Answer())
	}
	return status, nil
}
