package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"guard/engine/layers"
	"guard/graph"
	"guard/ingest"
	"guard/ingest/hosts"
	"guard/rego"
)

// Candidate is policy and settings to rehearse. The zero value is what is in force.
type Candidate struct {
	// Layers join the policy in force, and take the place of any of its layers that they overlap.
	Layers []rego.Layer
	// Settings is a file that stands in for the user's guard.yaml.
	Settings string
}

// Replay judges past calls again. It has a history of its own, in memory, and writes and fetches nothing.
// The past stays as it was: a call that ran still has its consequences, whatever the candidate says to it.
type Replay struct {
	// Report is up to date after each part of the past that is played.
	Report ReplayReport

	candidate *rehearsal
	// current is what transcripts are compared with. Without a candidate it is nil, and they are compared with what happened.
	current *rehearsal
	running map[graph.ID]*runningCall
	// seen holds the ids of the transcripts' calls, which a fork repeats.
	seen map[string]bool
}

// rehearsal is an engine that reads the settings and the policy once for each folder.
type rehearsal struct {
	*Engine
	active map[string]*layers.Active
}

// NewReplay prepares to judge by the settings and the policy in a state folder, which need not exist.
func NewReplay(options Options, candidate Candidate) (*Replay, error) {
	r := &Replay{seen: map[string]bool{}, running: map[graph.ID]*runningCall{}, Report: ReplayReport{Rules: []*RuleChange{}}}
	current, err := rehearse(options, "")
	if r.candidate = current; err != nil || len(candidate.Layers) == 0 && candidate.Settings == "" {
		return r, err
	}
	kept := slices.DeleteFunc(current.active[""].Layers()[1:], func(layer rego.Layer) bool {
		return slices.ContainsFunc(candidate.Layers, layer.Overlaps)
	})
	if len(candidate.Layers) > 0 {
		options.Policy, err = rego.Compile(append(kept, candidate.Layers...)...)
	}
	if err == nil {
		r.current = current
		r.candidate, err = rehearse(options, candidate.Settings)
	}
	if err != nil {
		return nil, errors.Join(err, current.Close())
	}
	return r, nil
}

func rehearse(options Options, settingsFile string) (*rehearsal, error) {
	options.InMemory = true
	places := options.places()
	places.ReadOnly, places.Settings = true, settingsFile
	opened, err := open(options, layers.New(places))
	if err != nil {
		return nil, err
	}
	active, err := opened.loader.For("")
	return &rehearsal{opened, map[string]*layers.Active{"": active}}, err
}

// Warnings say what is wrong with the settings or the policy that is rehearsed.
func (r *Replay) Warnings() []string { return r.candidate.active[""].Warnings }

// Close frees the replay's history.
func (r *Replay) Close() error {
	if r.current == nil {
		return r.candidate.Close()
	}
	return errors.Join(r.candidate.Close(), r.current.Close())
}

func (h *rehearsal) visit(conversation, cwd string) (in *visit, err error) {
	if h.active[cwd] == nil {
		if h.active[cwd], err = h.loader.For(cwd); err != nil {
			return nil, err
		}
	}
	return &visit{Engine: h.Engine, conversation: conversation, cwd: cwd, active: h.active[cwd]}, nil
}

// Transcript is one conversation of Claude Code, read from its own file.
type Transcript struct {
	path    string
	history ingest.History
}

// ReadTranscript reads a conversation with its subagents. It may run while another is played.
func ReadTranscript(path string) Transcript {
	host, _ := hosts.Named(hosts.Default) // The default host exists.
	return Transcript{path, host.(ingest.Historian).History(ingest.Event{Transcript: path}, "", "")}
}

// PlayTranscript judges the transcript's calls, with the facts that the disk has today.
func (r *Replay) PlayTranscript(transcript Transcript) error {
	r.Report.Warnings = append(r.Report.Warnings, transcript.history.Warnings...)
	if len(transcript.history.Events) == 0 {
		r.Report.Warnings = append(r.Report.Warnings, transcript.path+" holds no prompt or call of Claude Code")
	}
	// The two policies have a history each, and so can be played side by side.
	before := make([]rego.Decision, len(transcript.history.Events))
	var group errgroup.Group
	group.Go(func() error {
		if r.current == nil {
			return nil
		}
		return r.current.play(transcript, func(i int, _ *step, decision rego.Decision) { before[i] = decision })
	})
	judged := make([]*judgedCall, len(before))
	err := r.candidate.play(transcript, func(i int, s *step, decision rego.Decision) {
		if r.isNews(transcript.history.Events[i]) {
			judged[i] = s.judged(transcript.path, decision)
		}
	})
	if err = cmp.Or(group.Wait(), err); err != nil {
		return fmt.Errorf("%s: %w", transcript.path, err)
	}
	for i, call := range judged {
		if before[i].Verdict = cmp.Or(before[i].Verdict, string(Allowed)); call != nil {
			r.Report.add(before[i], call)
		}
	}
	return nil
}

// play takes in a transcript, and reports each call by its place among the events.
func (h *rehearsal) play(transcript Transcript, judged func(i int, s *step, decision rego.Decision)) error {
	events := transcript.history.Events
	for i, event := range events {
		ran := i+1 < len(events) && events[i+1].Kind == ingest.KindResult && events[i+1].Call.ID == event.Call.ID && !event.Result.Refused
		s, r, err := h.relive(transcript.path, event, ran)
		if err != nil {
			return err
		}
		if r != nil {
			judged(i, s, r.Decision)
		}
	}
	return nil
}

// isNews reports whether a hook would have seen the call, and it is neither counted yet nor one that Guard did stop.
func (r *Replay) isNews(event ingest.Event) bool {
	// The user's own commands and attached files have ids such as typed:UUID.
	if r.seen[event.Call.ID] || strings.Contains(event.Call.ID, ":") {
		return false
	}
	r.seen[event.Call.ID] = true
	return r.current != nil || event.Result.OK || !strings.Contains(event.Result.Text, "[guard] ")
}

// relive takes in one event of a transcript. For a call, which carries its result, it returns the decision.
func (h *rehearsal) relive(conversation string, event ingest.Event, ran bool) (s *step, r *record, err error) {
	defer recovered(&err)
	in, err := h.visit(conversation, cmp.Or(event.Cwd, h.options.UserHome))
	if err != nil {
		return nil, nil, err
	}
	in.event = event
	if event.Kind == ingest.KindPrompt {
		return nil, nil, in.prompt(event, true)
	}
	if event.Kind != ingest.KindCall {
		return nil, nil, nil
	}
	s = in.analyse(event)
	err = s.commit(func(tx *graph.Tx) error {
		if len(tx.Set(projectSet)) == 0 {
			in.begin(tx)
		}
		if r, err = s.judge(tx); err == nil && ran {
			s.runRegardless(tx, event, *r)
		}
		return err
	})
	return s, r, err
}

// runRegardless records a call and its result without their texts. An ask counts as approved.
func (s *step) runRegardless(tx *graph.Tx, event ingest.Event, r record) {
	if r.Outcome != Asked {
		r.Outcome = Observed
	}
	s.node.Kind, s.node.Entries, r.Changes = graph.CallNode, s.entries(), s.expectChanges(tx)
	s.record(tx, event)
	s.labelFiles(tx, s.node.ID, s.node.Time)
	after := s.stepOf(s.input)
	after.command, event.Result.Unattended = s.command, false
	after.conclude(tx, event, &s.node, &r, &graph.Progress{})
}
