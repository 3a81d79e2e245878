// Package bundles holds the shipped policy.
//
// Under guard/, labels/NAME marks effects, rules/NAME reports findings, router
// turns the findings and the settings into one decision, and lib is what any
// policy may import. Each rule describes itself in its METADATA, from which
// the rule reference and the demo are made.
package bundles

import "embed"

// FS holds the policy under guard/. It includes the unit tests, *_test.rego,
// which a loader skips.
//
//go:embed guard
var FS embed.FS
