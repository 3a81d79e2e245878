package guard.rules.review_gate_test

import data.guard.fixture
import data.guard.rules.review_gate

test_edit_after_the_review if {
	call := fixture.call({
		"ancestry": {"review_done": {"last": 3}, "review_due": {"last": 4}},
		"pushes": [{"changed_lines": 151}],
	})
	got := review_gate.findings with input as call

	got == {{
		"at": "e1",
		"reason": "pushes 151 changed lines with no review since the last edit",
		"fix": "Review the changes first.",
	}}
}

test_pull_request_never_reviewed if {
	call := fixture.call({"runs": [{
		"program": "gh",
		"args": ["pr", "create"],
		"does": ["opens_pull_request"],
		"changed_lines": 400,
	}]})
	got := review_gate.findings with input as call

	got == {{
		"at": "e1",
		"reason": "opens a pull request of 400 changed lines with no review since the last edit",
		"fix": "Review the changes first.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a small change": {"pushes": [{"changed_lines": 150}]},
		"reviewed": {
			"ancestry": {"review_done": {"last": 5}, "review_due": {"last": 4}},
			"pushes": [{"changed_lines": 400}],
		},
	}
	call := fixture.call(parts)

	review_gate.findings == set() with input as call
}
