package guard.labels.review_due_test

import data.guard.fixture
import data.guard.labels.review_due

test_edit if {
	call := fixture.call({"config": {"rules": {"review_gate": "ask"}}, "writes": [{"how": "edit"}]})
	got := review_due.marks with input as call

	got == {"call"}
}

test_silent[name] if {
	some name, parts in {
		"the rule is off": {"config": {"rules": {"review_gate": "off"}}, "writes": [{"how": "edit"}]},
		"build output": {"config": {"rules": {"review_gate": "ask"}}, "writes": [{"kinds": ["cache"]}]},
		"a temp file": {"config": {"rules": {"review_gate": "ask"}}, "writes": [{"place": "temp"}]},
	}
	call := fixture.call(parts)

	review_due.marks == set() with input as call
}
