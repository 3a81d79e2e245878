package engine

import (
	"encoding/json"
	"fmt"
	"sync"

	"guard/engine/layers"
	"guard/graph"
	"guard/rego"
)

// The prefixes of the shared values that hold past policy.
const (
	snapshotPrefix = "policy:"
	layerPrefix    = "layer:"
)

// snapshots stores each policy that has decided a call, so that the decision can be explained after the policy has changed.
type snapshots struct{ stored sync.Map }

// storedSnapshot names its layers, which many snapshots share.
type storedSnapshot struct {
	layers.Snapshot
	Digests []string `json:"digests"`
}

func (s *snapshots) keep(store *graph.Store, tx *graph.Tx, active *layers.Active) error {
	if _, done := s.stored.Load(active.Revision); done {
		return nil
	}
	// It counts as stored only once it has been read back, since this transaction may still fail.
	if stored, err := store.Shared(snapshotPrefix + active.Revision); err != nil || stored != "" {
		s.stored.Store(active.Revision, true)
		return err
	}
	snapshot := storedSnapshot{Snapshot: layers.Snapshot{Config: active.Config}}
	for _, layer := range active.Layers() {
		digest := layer.Digest()
		if stored, err := store.Shared(layerPrefix + digest); err != nil {
			return err
		} else if stored == "" {
			tx.SetShared(layerPrefix+digest, encoded(layer.Files))
		}
		layer.Files = nil
		snapshot.Layers, snapshot.Digests = append(snapshot.Layers, layer), append(snapshot.Digests, digest)
	}
	tx.SetShared(snapshotPrefix+active.Revision, encoded(snapshot))
	return nil
}

// encoded is JSON of values that cannot fail to encode.
func encoded(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// snapshot returns the policy and the settings of a revision.
func (e *Engine) snapshot(revision string) (*layers.Snapshot, error) {
	var snapshot storedSnapshot
	if err := e.sharedJSON(snapshotPrefix+revision, &snapshot); err != nil {
		return nil, err
	}
	for i, digest := range snapshot.Digests {
		if err := e.sharedJSON(layerPrefix+digest, &snapshot.Layers[i].Files); err != nil {
			return nil, err
		}
	}
	return &snapshot.Snapshot, nil
}

func (e *Engine) sharedJSON(name string, target any) error {
	stored, err := e.store.Shared(name)
	if err == nil {
		err = json.Unmarshal([]byte(stored), target)
	}
	if err != nil {
		return fmt.Errorf("cannot read the stored %s: %w", name, err)
	}
	return nil
}

// sourceOf returns the text of a finding's file as it was.
func sourceOf(snapshot *layers.Snapshot, finding rego.Finding) string {
	for _, layer := range snapshot.Layers {
		if source, found := layer.Source(finding.File); found && layer.Name == finding.Layer {
			return source
		}
	}
	return ""
}
