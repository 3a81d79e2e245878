package layers

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"guard/engine/settings"
	"guard/rego"
)

// Active is the settings and the policy in force in one place. It never changes.
type Active struct {
	*settings.Merged
	// Policies are the main policy and, if there is one, the repository's. Each has the merged settings as its config.
	Policies []*rego.Policy
	// Revision identifies all of the policy and the settings that it sees.
	Revision string
	// LabelRevision identifies the labels.
	LabelRevision string
}

// Snapshot is all that it takes to build an [Active]'s policies again.
type Snapshot struct {
	Config settings.Config `json:"config"`
	Layers []rego.Layer    `json:"layers"`
}

func activate(files settings.Files, userHome string, warnings []string, policies ...*rego.Policy) *Active {
	levels, labels := map[string]string{}, sha256.New()
	for _, policy := range policies {
		for _, rule := range policy.Rules() {
			levels[rule.Name] = rule.Level
		}
		for _, label := range policy.Labels() {
			labels.Write([]byte(label.Digest))
		}
	}
	active := &Active{Merged: settings.Merge(files, levels, userHome), LabelRevision: fmt.Sprintf("%.6x", labels.Sum(nil))}
	active.Warnings = slices.Concat(warnings, active.Warnings)
	for _, policy := range policies {
		active.Policies = append(active.Policies, policy.WithConfig(&active.Config))
	}
	identity, _ := json.Marshal(active.Config) // Plain fields always encode.
	for _, layer := range active.Layers() {
		identity = append(identity, layer.Origin+layer.Revision+layer.Digest()...)
	}
	active.Revision = fmt.Sprintf("%.6x", sha256.Sum256(identity))
	return active
}

// Layers returns the policy's layers, from the shipped one to the repository's.
func (a *Active) Layers() []rego.Layer { return a.Policies[len(a.Policies)-1].Layers() }

// Rules returns all rules in the order of their names.
func (a *Active) Rules() (rules []*rego.Package) {
	for _, policy := range a.Policies {
		rules = append(rules, policy.Rules()...)
	}
	slices.SortFunc(rules, func(x, y *rego.Package) int { return cmp.Compare(x.Name, y.Name) })
	return rules
}
