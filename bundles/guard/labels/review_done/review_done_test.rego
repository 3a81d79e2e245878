package guard.labels.review_done_test

import data.guard.fixture
import data.guard.labels.review_done

test_review if {
	call := fixture.call({"runs": [{"program": "Skill", "does": ["reviews"]}], "result": {"ok": true}})
	got := review_done.marks with input as call

	got == {"call"}
}

test_silent[name] if {
	some name, parts in {
		"not run yet": {"runs": [{"program": "Skill", "does": ["reviews"]}]},
		"failed": {"runs": [{"program": "Skill", "does": ["reviews"]}], "result": {"ok": false}},
	}
	call := fixture.call(parts)

	review_done.marks == set() with input as call
}
