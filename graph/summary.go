package graph

import (
	"cmp"
	"slices"
)

// keptSources is how many of a label's nearest entries its summary holds.
const keptSources = 3

// Entry is one effect that brings a label into a conversation.
type Entry struct {
	Label string `json:"label"`
	// Node and Position are those of the step that has the effect.
	Node     ID     `json:"node"`
	Position int    `json:"position"`
	Effect   string `json:"effect"`
	Tool     string `json:"tool,omitempty"`
	// Target is the file, host or program that the data came from.
	Target string `json:"target,omitempty"`
	Detail string `json:"detail,omitempty"`
	// Path holds the earlier nodes that the data passed through, the origin first.
	Path []ID `json:"path,omitempty"`
}

// Summary sums up the entries of one label.
type Summary struct {
	Count int `json:"count"`
	First int `json:"first"`
	Last  int `json:"last"`
	// Sources are the nearest entries, the newest first.
	Sources []Entry `json:"sources"`
}

// Ancestry is a summary for each label that a conversation has met.
type Ancestry map[string]Summary

// Add counts entries.
func (a Ancestry) Add(entries ...Entry) {
	for _, entry := range entries {
		a.merge(entry.Label, Summary{Count: 1, First: entry.Position, Last: entry.Position, Sources: []Entry{entry}})
	}
}

func (a Ancestry) absorb(other Ancestry) {
	for label, summary := range other {
		a.merge(label, summary)
	}
}

func (a Ancestry) merge(label string, more Summary) {
	if have, found := a[label]; found {
		sources := slices.Concat(more.Sources, have.Sources)
		slices.SortFunc(sources, func(x, y Entry) int {
			return cmp.Or(cmp.Compare(y.Position, x.Position), cmp.Compare(y.Node, x.Node), cmp.Compare(x.Effect, y.Effect))
		})
		more = Summary{
			Count: have.Count + more.Count, First: min(have.First, more.First), Last: max(have.Last, more.Last),
			Sources: sources[:min(len(sources), keptSources)],
		}
	}
	a[label] = more
}
