package engine

import (
	"errors"
	"slices"

	"guard/engine/layers"
	"guard/graph"
	"guard/ingest"
	"guard/rego"
)

// status sums up the conversation for an agent's extension.
func (v *visit) status() (*ingest.Status, error) {
	conversation, err := v.store.Conversation(v.conversation)
	if err != nil {
		return nil, err
	}
	status := &ingest.Status{
		Checked: conversation.Checked, Denied: conversation.Denied, Asked: conversation.Asked,
		PID: v.options.DaemonPID, Revision: v.active.Revision, FailOpen: v.active.FailOpen, Recent: []ingest.Answer{},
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

// State is what is in force in one place, and how much Guard has done.
type State struct {
	Home     string `json:"home"`
	Preset   string `json:"preset"`
	FailOpen bool   `json:"fail_open"`
	// Revision identifies the policy and the settings.
	Revision string       `json:"revision"`
	Layers   []LayerState `json:"layers"`
	Rules    []RuleState  `json:"rules"`
	Warnings []string     `json:"warnings"`
	// Bundles and Exports are those that the settings name.
	Bundles []layers.BundleState `json:"bundles"`
	Exports []ExportState        `json:"exports"`

	Conversations int `json:"conversations"`
	Checked       int `json:"checked"`
	Asked         int `json:"asked"`
	Denied        int `json:"denied"`
}

// LayerState is one layer of the policy.
type LayerState struct {
	Name     string `json:"name"`
	Origin   string `json:"origin,omitempty"`
	Revision string `json:"revision"`
}

// RuleState is a rule as compiled, with the level that is in force.
type RuleState struct {
	*rego.Package
	InForce string `json:"in_force"`
	// SetBy is the setting that gives that level, or "" for the rule's own.
	SetBy  string `json:"set_by,omitempty"`
	Locked bool   `json:"locked,omitempty"`
}

// State reports on a working directory.
func (e *Engine) State(cwd string) (*State, error) {
	active, err := e.loader.For(cwd)
	if err != nil {
		return nil, err
	}
	state := &State{
		Home: e.options.Home, Preset: active.Preset, FailOpen: active.FailOpen,
		Revision: active.Revision, Warnings: append([]string{}, active.Warnings...),
		Bundles: e.loader.Bundles(), Exports: e.exportStates(active.Export),
	}
	for _, layer := range active.Layers() {
		state.Layers = append(state.Layers, LayerState{layer.Name, layer.Origin, layer.Revision})
	}
	for _, rule := range active.Rules() {
		state.Rules = append(state.Rules, RuleState{
			rule, active.Config.Rules[rule.Name], active.Config.SetBy[rule.Name], slices.Contains(active.Config.LockedRules, rule.Name),
		})
	}
	heads, err := e.store.Conversations()
	for _, head := range heads {
		state.Conversations += min(head.Checked, 1)
		state.Checked, state.Asked, state.Denied = state.Checked+head.Checked, state.Asked+head.Asked, state.Denied+head.Denied
	}
	return state, err
}

// Verify reads the whole store, and fails with [graph.ErrDamaged] if any of it is.
func (e *Engine) Verify() error { return e.store.Verify() }

// Shed gives back the memory that holds the store's files. A long-lived process calls it now and then.
func (e *Engine) Shed() error { return e.store.Shed() }
