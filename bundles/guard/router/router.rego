# METADATA
# description: Collects findings, applies the settings and picks the verdict.
package guard.router

import data.guard.router.exceptions

# METADATA
# description: |
#   The verdict, the findings behind it, strictest first, and the findings
#   that the settings lifted.
# entrypoint: true
decision := {"verdict": "allow", "findings": [], "lifted": []} if {
	count(_reported) == 0
} else := {
	"verdict": _verdict,
	"findings": _sorted(_standing),
	"lifted": _sorted(_lifted),
}

# The loader lists the rules that have found something as candidates.
_rules := input.candidates

_rules := object.keys(input.config.rules) if not input.candidates

_reported contains [rule, report] if {
	some rule in _rules
	not input.config.rules[rule] == "off"
	some report in _listed(data.guard.rules[rule].findings)
}

_listed(findings) := findings if {
	type_name(findings) in {"set", "array"}
} else := [findings]

_findings contains finding if {
	some [rule, report] in _reported
	finding := _finding(rule, report)
}

_standing contains finding if {
	some finding in _findings
	not _lifted_by(finding)
}

# No setting lifts a malformed finding: its rule may have meant anything.
_standing contains _malformed(rule) if {
	some [rule, report] in _reported
	not _finding(rule, report)
}

_lifted contains object.union(finding, {"why": _lifted_by(finding)}) if some finding in _findings

_lifted_by(finding) := why if {
	why := exceptions.covering(finding)
} else := "preset: relaxed" if {
	input.config.preset == "relaxed"
	finding.level == "ask"
	not finding.rule in input.config.locked_rules
}

_finding(rule, report) := object.union(fields, _setting(rule, fields.level)) if {
	is_object(report)
	defaults := _defaults(rule)
	fields := object.union(defaults, object.filter(report, object.keys(defaults) - {"rule", "set_by"}))

	every value in fields {
		is_string(value)
	}

	fields.reason != ""
	_strictness[fields.level]
	_strictness[defaults.level]
}

_defaults(rule) := {
	"rule": rule,
	"level": object.get(input.config.rules, rule, ""),
	"at": "call",
	"reason": "",
	"fix": "",
	"host": "",
	"remember": "",
	"set_by": "",
}

_malformed(rule) := object.union(_defaults(rule), {
	"level": "deny",
	"reason": "the rule reports a finding that lacks a reason, has a field that is not text or has an unknown level",
	"fix": "Tell the user that this rule needs mending.",
})

_setting(rule, own) := {"level": "deny", "set_by": "preset: locked"} if {
	input.config.preset == "locked"
	_level(rule, own).level == "ask"
} else := _level(rule, own)

_level(rule, own) := {"level": input.config.rules[rule], "set_by": place} if {
	place := input.config.set_by[rule]
} else := {"level": own}

_strictness := {"deny": 0, "ask": 1, "audit": 2}

default _verdict := "allow"

_verdict := "deny" if {
	some finding in _standing
	finding.level == "deny"
} else := "ask" if {
	some finding in _standing
	finding.level == "ask"
}

# These rules often fire beside one that says more, so on a tie they come last.
_generality := {
	"self_protect": 1,
	"config_persistence": 2,
	"secret_write": 3,
	"startup_file": 3,
	"env_read": 3,
	"toxic_flow": 4,
	"exfil": 5,
	"egress": 6,
}

_sorted(findings) := [entry[1] | some entry in sort([[_rank(finding), finding] | some finding in findings])]

# Ids are a letter and a number, so the shorter id is the earlier effect.
_rank(finding) := [
	_strictness[finding.level],
	object.get(_generality, finding.rule, 0),
	finding.rule,
	count(finding.at),
	finding.at,
]
