package guard.router_test

import data.guard.fixture
import data.guard.router

_report := {"at": "e1", "reason": "does harm", "fix": "Do not."}

_mild := object.union(_report, {"level": "ask"})

_finding(changes) := object.union(
	{
		"rule": "mine", "level": "deny", "at": "e1", "reason": "does harm", "fix": "Do not.",
		"host": "", "remember": "", "set_by": "",
	},
	changes,
)

_decide(config, rules) := decision if {
	call := fixture.call({"config": object.union({"rules": {"mine": "deny"}}, config)})
	decision := router.decision with input as call with data.guard.rules as rules
}

_mine(report) := {"mine": {"findings": {report}}}

test_no_finding if _decide({}, {"mine": {"findings": set()}}) == {"verdict": "allow", "findings": [], "lifted": []}

test_level_of_the_rule if _decide({}, _mine(_report)) == {"verdict": "deny", "findings": [_finding({})], "lifted": []}

test_level_of_the_finding if {
	_decide({}, _mine(_mild)) == {"verdict": "ask", "findings": [_finding({"level": "ask"})], "lifted": []}
}

test_a_reason_is_enough if {
	_decide({}, _mine({"reason": "does harm"})).findings == [_finding({"at": "call", "fix": ""})]
}

test_a_finding_cannot_pose_as_another_rule if {
	_decide({}, _mine(object.union(_report, {"rule": "other", "set_by": "x", "extra": 1}))).findings == [_finding({})]
}

test_setting_overrides_the_finding if {
	_decide({"set_by": {"mine": "guard.yaml:2"}}, _mine(_mild)).findings == [_finding({"set_by": "guard.yaml:2"})]
}

test_off if _decide({"rules": {"mine": "off"}}, _mine(_mild)) == {"verdict": "allow", "findings": [], "lifted": []}

test_audit_records_and_allows if {
	config := {"preset": "locked", "rules": {"mine": "audit"}, "set_by": {"mine": "guard.yaml:2"}}

	_decide(config, _mine(_mild)) == {
		"verdict": "allow",
		"findings": [_finding({"level": "audit", "set_by": "guard.yaml:2"})],
		"lifted": [],
	}
}

test_relaxed_lifts_an_ask if {
	_decide({"preset": "relaxed"}, _mine(_mild)) == {
		"verdict": "allow",
		"findings": [],
		"lifted": [_finding({"level": "ask", "why": "preset: relaxed"})],
	}
}

test_relaxed_keeps_a_deny if _decide({"preset": "relaxed"}, _mine(_report)).verdict == "deny"

test_relaxed_keeps_a_locked_rule if {
	_decide({"preset": "relaxed", "locked_rules": ["mine"]}, _mine(_mild)).verdict == "ask"
}

test_locked_denies_an_ask if {
	_decide({"preset": "locked"}, _mine(_mild)).findings == [_finding({"set_by": "preset: locked"})]
}

test_exception_lifts_only_its_rule if {
	config := {"rules": {"other": "ask"}, "exceptions": [{"rule": "mine", "tool": "Bash", "why": "agreed"}]}

	_decide(config, {"mine": {"findings": {_report}}, "other": {"findings": {_report}}}) == {
		"verdict": "ask",
		"findings": [_finding({"rule": "other", "level": "ask"})],
		"lifted": [_finding({"why": "exception: agreed"})],
	}
}

test_order if {
	config := {"rules": {"egress": "deny", "toxic_flow": "deny", "a_question": "ask"}}
	decision := _decide(config, {
		"a_question": {"findings": {_report}},
		"egress": {"findings": {_report}},
		"toxic_flow": {"findings": {_report}},
		"mine": {"findings": {object.union(_report, {"at": id}) | some id in ["e10", "e2"]}},
	})

	[[finding.rule, finding.at] | some finding in decision.findings] == [
		["mine", "e2"], ["mine", "e10"],
		["toxic_flow", "e1"], ["egress", "e1"], ["a_question", "e1"],
	]
}

test_malformed_denies[name] if {
	some name, findings in {
		"text": {"does harm"},
		"no reason": {{"at": "e1"}},
		"unknown level": {object.union(_report, {"level": "warn"})},
		"a field that is not text": {object.union(_report, {"at": 1})},
		"not a collection": true,
	}
	decision := _decide({"preset": "relaxed", "exceptions": [{"rule": "mine"}]}, {"mine": {"findings": findings}})

	decision.findings == [_finding({
		"at": "call",
		"reason": "the rule reports a finding that lacks a reason, has a field that is not text or has an unknown level",
		"fix": "Tell the user that this rule needs mending.",
	})]
}

test_unknown_level_of_the_rule_denies if _decide({"rules": {"mine": "warn"}}, _mine(_mild)).verdict == "deny"

test_only_candidates_are_asked if {
	call := fixture.call({"candidates": ["other"], "config": {"rules": {"mine": "deny"}}})

	router.decision.verdict == "allow" with input as call with data.guard.rules as _mine(_report)
}
