// Package settings reads guard.yaml files and merges the machine's, the user's and a repository's.
package settings

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"guard/ingest/packages"
)

// Settings is what a guard.yaml can say. The comments become the descriptions in its JSON Schema,
// and the jsonschema tags are also what [Parse] enforces.
type Settings struct {
	// relaxed never asks. locked turns every ask into a deny, and egress.allow is the only way out.
	Preset string `json:"preset" yaml:"preset" jsonschema:"enum=relaxed,enum=standard,enum=locked"`
	// Where data may go.
	Egress Egress `json:"egress" yaml:"egress"`
	// A level for any rule: off, audit (record, and let the call run), ask or deny.
	Rules map[string]Level `json:"rules" yaml:"rules"`
	// Narrow exceptions to single rules.
	Exceptions []Exception `json:"exceptions" yaml:"exceptions" merge:"append"`
	// The branches that may not be forced or deleted.
	ProtectedBranches []string `json:"protected_branches" yaml:"protected_branches"`
	// What becomes of an ask where nobody can be asked. allow leaves it to the agent's own permissions.
	Unattended string `json:"unattended" yaml:"unattended" jsonschema:"enum=allow,enum=deny"`
	// How to reach the owner with asks and reports.
	Approvals Approvals `json:"approvals" yaml:"approvals"`
	// Whether calls go through when Guard itself cannot decide.
	FailOpen bool `json:"fail_open" yaml:"fail_open"`
	// Whether to do without package look-ups.
	Offline bool `json:"offline" yaml:"offline"`
	// Where packages are looked up, and the organisation's own verdicts on them.
	Packages packages.Options `json:"packages" yaml:"packages"`
	// How long history is kept, such as 30d or 12h.
	Retention Duration `json:"retention" yaml:"retention"`
	// The organisation's policy. The user's bundles come after the machine's.
	Bundles []Bundle `json:"bundles" yaml:"bundles" merge:"append"`
	// Where to send the decisions, redacted. The user's services come after the machine's.
	Export []Export `json:"export" yaml:"export" merge:"append"`
	// Only in /etc/guard/guard.yaml: the settings that users cannot loosen, such as preset, rules or rules.publish.
	Lock []string `json:"lock" yaml:"lock"`
}

// Defaults returns the settings that apply where no file says otherwise.
func Defaults() Settings {
	return Settings{
		Preset:            "standard",
		ProtectedBranches: []string{"main", "master", "production", "prod", "release"},
		Unattended:        "deny",
		Approvals:         Approvals{TimeoutSeconds: 90, Report: true},
		Retention:         "30d",
	}
}

// Level is a rule's level.
type Level string

// Duration is a number of days, hours, minutes or seconds, such as 30d.
type Duration string

// Value returns the length of a duration that [Parse] has accepted.
func (d Duration) Value() time.Duration {
	length, _ := d.parse()
	return length
}

func (d Duration) parse() (time.Duration, error) {
	const century = 100 * 365
	spelled := strings.ToLower(strings.ReplaceAll(string(d), " ", ""))
	length, err := time.ParseDuration(spelled)
	if number, inDays := strings.CutSuffix(spelled, "d"); inDays {
		var days int
		days, err = strconv.Atoi(number)
		length = time.Duration(max(0, min(days, century))) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return 0, fmt.Errorf("%q is not a length of time such as 30d or 12h", d)
	}
	return length, nil
}
