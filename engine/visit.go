package engine

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"guard/engine/layers"
	"guard/graph"
	"guard/ingest"
)

// The conversation's small sets.
const (
	approvedSet  = "approved"   // the remember values that a person has approved
	parentsSet   = "parents"    // the conversations that it has inherited from
	reportsToSet = "reports_to" // the conversation whose history it shares
	labelsSet    = "labels"     // the labels that have been applied to all of it
	projectSet   = "project"    // the project in which it began
	remotesSet   = "remotes"    // the remotes that the project had then
)

// The prefixes of the conversation's notes.
const (
	namedNote   = "named:"   // the user named this host
	trustedNote = "trusted:" // the user trusted this host
	madeNote    = "made:"    // the agent made this path
	seenNote    = "seen:"    // the write whose outcome the model has read at this path
	promptNote  = "prompt:"  // how many more times this prompt was reported than found in the transcript
	heardNote   = "heard:"   // the hook, or the transcript, has reported the prompt with this id
	spawnNote   = "spawn:"   // this subagent has acted
	answerNote  = "answer:"  // what a person said to this ask
	yes         = "yes"
)

// visit is one event's stay in its conversation.
type visit struct {
	*Engine
	event ingest.Event
	// conversation is the key in the graph. A subagent shares its parent's, so
	// that labels pass both ways whatever becomes of its start and stop events.
	conversation string
	cwd          string
	active       *layers.Active
	warnings     []string
	// waited is the wait for the owner that the call has behind it, or nil.
	waited *hold
}

func conversationKey(agent, session string) string { return agent + ":" + session }

// enter finds the event's conversation and brings it up to date.
func (e *Engine) enter(ctx context.Context, event ingest.Event) (in *visit, err error) {
	in = &visit{Engine: e, event: event, conversation: conversationKey(event.Agent, event.Session)}
	own := in.conversation
	e.catchingUp.Lock(own)
	defer func() { err = errors.Join(err, e.catchingUp.Unlock(own)) }()
	known, err := in.join()
	if err != nil {
		return nil, err
	}
	if in.active, err = e.loader.For(in.cwd); err != nil {
		return nil, err
	}
	in.warnings = slices.Clone(in.active.Warnings)
	if !slices.Contains(known.labels, in.active.LabelRevision) {
		if err := in.adoptLabels(); err != nil {
			return nil, err
		}
	}
	return in, in.catchUp(ctx, own, known.cursor)
}

// standing is what join read of the conversation.
type standing struct {
	cursor string
	labels []string
}

// join links the conversation to its parent, and settles the working directory.
func (v *visit) join() (known standing, err error) {
	shared, err := v.sharedConversation()
	if err != nil {
		return known, err
	}
	err = v.update(v.conversation, func(tx *graph.Tx) error {
		if v.event.Fresh {
			tx.Restart()
		}
		if shared != "" && len(tx.Set(reportsToSet)) == 0 {
			tx.AddTo(reportsToSet, shared)
		} else if v.event.Parent != "" && !v.event.ReportsBack {
			inherit(tx, conversationKey(v.event.Agent, v.event.Parent))
		}
		if filepath.IsAbs(v.event.Cwd) && (v.event.Subagent == "" || tx.Cwd == "") {
			tx.Cwd = filepath.Clean(v.event.Cwd)
		}
		v.cwd = cmp.Or(tx.Cwd, v.options.UserHome)
		if filepath.IsAbs(v.event.Cwd) {
			v.cwd = filepath.Clean(v.event.Cwd)
		}
		if parents := tx.Set(reportsToSet); len(parents) > 0 {
			v.conversation = parents[0]
		} else if tx.Cwd != "" && len(tx.Set(projectSet)) == 0 {
			v.begin(tx)
		}
		known = standing{cursor: tx.Cursor, labels: tx.Set(labelsSet)}
		return nil
	})
	return known, err
}

// sharedConversation returns the conversation that a helper's own session reports back to, or "".
func (v *visit) sharedConversation() (string, error) {
	if v.event.Parent == "" || !v.event.ReportsBack || v.event.Parent == v.event.Session {
		return "", nil
	}
	parent, err := v.store.Conversation(conversationKey(v.event.Agent, v.event.Parent))
	if err != nil {
		return "", err
	}
	return slices.Concat(parent.Set(reportsToSet), []string{parent.Key})[0], nil
}

func inherit(tx *graph.Tx, parent string) {
	if parent != tx.Key && !tx.Has(parentsSet, parent) {
		tx.AddTo(parentsSet, parent)
		tx.Inherit(parent)
	}
}

// begin notes the remotes that the project has before the agent can add any. It also learns the project's
// own secrets, which tests and tools print without the agent ever reading the file.
func (v *visit) begin(tx *graph.Tx) {
	scene := v.sceneIn(v.cwd)
	if project := scene.Project(); project != "" {
		scene.Read(&ingest.Read{File: ingest.File{Path: project + "/.env"}})
	}
	s := &step{visit: v}
	s.learn(scene.Secrets(), false)
	for _, secret := range s.learned {
		tx.SetSecret(secret)
	}
	tx.AddTo(projectSet, scene.Project())
	tx.AddTo(remotesSet, scene.Remotes()...)
}

// append adds a node, and links a subagent's first one to the call that started the subagent.
func (v *visit) append(tx *graph.Tx, node *graph.Node, event ingest.Event) {
	node.Actor = event.Subagent
	if node.Actor == "" && conversationKey(event.Agent, event.Session) != v.conversation {
		node.Actor = event.Session
	}
	if node.Actor != "" && tx.Note(spawnNote+node.Actor) == "" {
		tx.SetNote(spawnNote+node.Actor, yes)
		for _, id := range tx.Recent {
			if call, err := v.store.Node(id); err == nil && call.Actor == "" {
				node.Link(graph.SpawnEdge, id)
				break
			}
		}
	}
	tx.Append(node)
}
