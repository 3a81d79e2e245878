package guard.labels.hidden_test

import data.guard.fixture
import data.guard.labels.hidden

test_hidden_text if {
	call := fixture.call({"result": {"hidden": "hello"}})
	got := hidden.marks with input as call

	got == {"call"}
}

test_silent[name] if {
	some name, parts in {
		"a plain result": {"result": {"hidden": ""}},
		"no result yet": {},
	}
	call := fixture.call(parts)

	hidden.marks == set() with input as call
}
