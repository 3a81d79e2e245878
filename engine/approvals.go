package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"guard/engine/settings"
	"guard/graph"
	"guard/ingest"
)

// PassLifetime is how long an approval waits for its call.
const PassLifetime = 15 * time.Minute

// passPrefix names the shared value that holds an unused approval's node, by the call's signature.
// It belongs to no conversation, since a headless agent's retry often starts a new one.
const passPrefix = "pass:"

// refusal is the text of a node that says that a call did not run.
const refusal = "refused"

// resolveAsk settles an ask that need not or cannot be put to a person.
func (s *step) resolveAsk(ctx context.Context, tx *graph.Tx, r *record) {
	if s.waited != nil && s.waited.refused {
		r.Outcome = Refused
		return
	}
	switch pass := s.takePass(tx, r.Signature); {
	case pass != 0:
		r.Outcome = Approved
		s.node.Link(graph.AnswerEdge, pass)
		tx.AddTo(approvedSet, s.remembered(r)...)
	case s.goesToOwner():
		r.Outcome = Held
	case canAsk(ctx, s.event):
	case s.active.Unattended == "allow":
		r.Outcome = Waved
	default:
		r.Outcome = Blocked
	}
}

// takePass uses up the approval of this very call, if there is one.
func (s *step) takePass(tx *graph.Tx, signature string) graph.ID {
	if s.waited != nil && s.waited.approval != 0 && s.waited.signature == signature {
		return s.waited.approval
	}
	// With the writer's lock, two conversations cannot both take it.
	tx.NextID()
	stored, err := s.store.Shared(passPrefix + signature)
	id, unreadable := graph.ParseID(stored)
	if err != nil || unreadable != nil {
		return 0
	}
	tx.SetShared(passPrefix+signature, "")
	approval, err := s.store.Node(id)
	if err != nil || s.options.Now().Sub(approval.Time).Abs() > PassLifetime {
		return 0
	}
	return id
}

// remembered returns what the conversation keeps once the call is approved.
func (s *step) remembered(r *record) (values []string) {
	for _, finding := range r.Decision.Findings {
		if finding.Remember != "" && finding.Level == "ask" {
			values = append(values, s.mask.apply(finding.Remember))
		}
	}
	return values
}

func approvalOf(call graph.ID, answer string) *graph.Node {
	return &graph.Node{Kind: graph.ApprovalNode, Tool: string(ingest.User), Text: answer, Edges: []graph.Edge{{Kind: graph.AnswerEdge, To: call}}}
}

// inferApproval takes a call that ran after the agent's own prompt as approved, until the transcript shows that no person answered.
func (s *step) inferApproval(tx *graph.Tx, event ingest.Event, call *graph.Node, r *record, progress *graph.Progress) {
	answered := tx.Note(answerNote+call.ID.String()) != ""
	switch {
	case answered:
	case event.Result.Unattended && progress.Approval != 0:
		tx.RemoveFrom(approvedSet, s.remembered(r)...)
		tx.Append(approvalOf(call.ID, "not approved by a person"))
		tx.SetNote(answerNote+call.ID.String(), yes)
		progress.Approval = 0
	case !event.Result.Unattended && progress.Approval == 0:
		tx.AddTo(approvedSet, s.remembered(r)...)
		approval := approvalOf(call.ID, "approved in the agent")
		tx.Append(approval)
		progress.Approval = approval.ID
	}
}

// Reply is a person's answer to an ask.
type Reply struct {
	// Decision is the ask's id.
	Decision string      `json:"decision"`
	Pick     ingest.Pick `json:"pick"`
	// Where says where the person answered, such as "at the terminal".
	Where string `json:"where"`
}

// Approve records a person's answer to an ask whose call was blocked. Unless the answer is no,
// the same call with the same findings passes once within [PassLifetime]. A call that is [Held] gets the answer at once.
// The caller must make sure that it is a person who answers.
func (e *Engine) Approve(reply Reply) (*Decision, error) {
	return e.answer(reply, func(*graph.Node, *record) (bool, error) { return true, nil })
}

// choose takes the answer from a dialog in the agent, which then lets the waiting call run by itself.
func (v *visit) choose(choice ingest.Choice) (ingest.Answer, error) {
	reply := Reply{Decision: choice.Decision, Pick: choice.Pick, Where: "in the agent"}
	_, err := v.answer(reply, func(call *graph.Node, r *record) (bool, error) {
		if call.Conversation != v.conversation {
			return false, fmt.Errorf("%s was asked in another conversation", call.ID)
		}
		return r.Outcome == Blocked, nil
	})
	return ingest.Answer{Verdict: ingest.Allow, Decision: choice.Decision}, err
}

// answer records a reply. Vet says whether the call has to come again and so needs a pass.
func (e *Engine) answer(reply Reply, vet func(*graph.Node, *record) (needsPass bool, err error)) (*Decision, error) {
	call, r, err := e.find(reply.Decision)
	if err != nil {
		return nil, err
	}
	if r.Outcome != Asked && r.Outcome != Blocked && r.Outcome != Held {
		return nil, notAnAsk(call.ID, r.Outcome)
	}
	needsPass, err := vet(call, r)
	if err != nil {
		return nil, err
	}
	defer e.askChanges.Add(1)
	record := func() (approval graph.ID, err error) {
		err = e.update(call.Conversation, func(tx *graph.Tx) (err error) {
			switch approval, err = recordReply(tx, decisionOf(call, r), reply); {
			case approval == 0, r.Outcome == Held:
			case needsPass:
				tx.SetShared(passPrefix+r.Signature, approval.String())
			default:
				tx.AddTo(approvedSet, (&step{}).remembered(r)...)
			}
			return err
		})
		return approval, err
	}
	if r.Outcome == Held {
		err = e.answerHeld(call.ID, record)
	} else {
		_, err = record()
	}
	return decisionOf(call, r), err
}

// recordReply returns the approval's node, or 0 if the answer is no.
func recordReply(tx *graph.Tx, ask *Decision, reply Reply) (graph.ID, error) {
	note := answerNote + ask.ID.String()
	if tx.Note(note) == yes {
		return 0, fmt.Errorf("%s has been approved already; an approval covers one call, once", ask.ID)
	}
	if reply.Pick != ingest.PickOnce && reply.Pick != ingest.PickTrustHost {
		node := approvalOf(ask.ID, refusal)
		tx.Withdraw(ask.ID, node)
		tx.Append(node)
		tx.SetNote(note, refusal)
		return 0, nil
	}
	tx.SetNote(note, yes)
	node := approvalOf(ask.ID, "approved "+reply.Where)
	if host := ask.Answer().Host; reply.Pick == ingest.PickTrustHost && host != "" {
		tx.SetNote(trustedNote+host, yes)
		node.Text += ", and trusted " + host
	}
	tx.Append(node)
	return node.ID, nil
}

func notAnAsk(id graph.ID, outcome Outcome) error {
	if outcome == Denied || outcome == Refused {
		return fmt.Errorf("%s is a deny, and only an ask can be approved; `guard explain %s` shows the ways forward", id, id)
	}
	return fmt.Errorf("%s was not stopped, so there is nothing to approve", id)
}

// TrustRequest names a host to trust for one conversation.
type TrustRequest struct {
	Host string `json:"host"`
	// Decision is any decision of that conversation. Without it, the conversation is the
	// one that was last stopped at the host, or else the one that was last active.
	Decision string `json:"decision"`
}

// Trust lets a conversation send data to a host. It returns a decision of that conversation.
// The caller must make sure that it is a person who asks.
func (e *Engine) Trust(request TrustRequest) (*Decision, error) {
	host, err := settings.Host(request.Host)
	if err != nil {
		return nil, err
	}
	if strings.Contains(host, "*") {
		return nil, errors.New("trust takes one host; a pattern belongs in egress.allow in guard.yaml")
	}
	decision, err := e.conversationFor(host, request.Decision)
	if err != nil {
		return nil, err
	}
	return decision, e.update(decision.Conversation, func(tx *graph.Tx) error {
		tx.SetNote(trustedNote+host, yes)
		tx.Append(&graph.Node{Kind: graph.ApprovalNode, Tool: string(ingest.User), Text: "trusted " + host})
		return nil
	})
}

func (e *Engine) conversationFor(host, id string) (*Decision, error) {
	if id != "" {
		call, r, err := e.find(id)
		if err != nil {
			return nil, err
		}
		return decisionOf(call, r), nil
	}
	for _, filter := range []Filter{{Host: host, Stopped: true, Limit: 1}, {Limit: 1}} {
		if page, err := e.Log(filter); err != nil {
			return nil, err
		} else if len(page.Decisions) > 0 {
			return page.Decisions[0], nil
		}
	}
	return nil, errors.New("no conversation has made a call yet; to trust a host for good, add it to egress.allow in guard.yaml")
}
