// Package places knows paths, hosts and settings by their names.
//
// The knowledge is in the YAML files beside this one. Nothing here looks at the disk or the network.
package places

import (
	"fmt"

	"go.yaml.in/yaml/v3"
)

// mustLoad parses an embedded table, which the tests have seen to be valid.
func mustLoad[T any](table []byte) (parsed T) {
	if err := yaml.Unmarshal(table, &parsed); err != nil {
		panic(fmt.Sprintf("places: an embedded table is invalid: %v", err))
	}
	return parsed
}

// invert turns lists of names by kind into kinds by name.
func invert(table map[string][]string) map[string]string {
	kinds := map[string]string{}
	for kind, names := range table {
		for _, name := range names {
			kinds[name] = kind
		}
	}
	return kinds
}
