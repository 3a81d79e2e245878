package settings

// Config is the merged settings as the policy sees them.
type Config struct {
	// One of "relaxed", "standard" and "locked".
	Preset string `json:"preset"`
	Egress Egress `json:"egress"`
	// Each rule's level: "off", "audit", "ask" or "deny".
	Rules map[string]string `json:"rules"`
	// For each rule whose level a settings file gives, that file and line. Such a level overrides a finding's own.
	SetBy map[string]string `json:"set_by"`
	// The rules that the machine's settings lock, which the relaxed preset does not loosen.
	LockedRules       []string    `json:"locked_rules"`
	Exceptions        []Exception `json:"exceptions"`
	ProtectedBranches []string    `json:"protected_branches"`
}

// Egress says where data may go.
type Egress struct {
	// Hosts in lower case. *.example.com covers subdomains at any depth, but not example.com.
	Allow []string `json:"allow" yaml:"allow"`
}

// Exception lifts one rule for the effects that match all of its patterns.
type Exception struct {
	Rule string `json:"rule" yaml:"rule" jsonschema:"required"`
	// A glob over the program and arguments that cause the effect, or "".
	Command string `json:"command" yaml:"command,omitempty"`
	// A glob over the effect's absolute path, or "".
	Path string `json:"path" yaml:"path,omitempty"`
	// A pattern for the effect's host, or "".
	Host string `json:"host" yaml:"host,omitempty"`
	// A glob over the tool's name, or "".
	Tool string `json:"tool" yaml:"tool,omitempty"`
	// The absolute folder in or below which it applies, or "".
	In string `json:"in" yaml:"in,omitempty"`
	// The last day on which it applies, as YYYY-MM-DD, or "".
	Until string `json:"until" yaml:"until,omitempty"`
	Why   string `json:"why" yaml:"why,omitempty"`
}
