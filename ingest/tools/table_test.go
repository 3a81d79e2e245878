package tools

import (
	"slices"
	"strings"
	"testing"
)

// TestTablesAreSound finds the slips that would otherwise only show on a rare call.
func TestTablesAreSound(t *testing.T) {
	for _, e := range slices.Concat(agents().Builtin, agents().Unknown, servers().Servers) {
		roles := slices.Clone(e.Needs)
		for r := range e.Fields {
			roles = append(roles, r)
		}
		for _, name := range e.Do {
			action, exists := allActions()[name]
			if !exists {
				t.Errorf("%+v: there is no action %s", e, name)
			}
			roles = append(roles, action.needs...)
		}
		for _, r := range roles {
			if agents().Fields[r] == nil {
				t.Errorf("%+v: fields.yaml has no %s", e, r)
			}
		}
	}
	for _, e := range servers().Servers {
		for _, name := range slices.Concat(e.Names, e.Verbs, e.Nouns, e.Of) {
			if strings.Join(words(name), "_") != name {
				t.Errorf("%q can never match", name)
			}
		}
	}
}
