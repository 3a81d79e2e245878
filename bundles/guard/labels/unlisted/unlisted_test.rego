package guard.labels.unlisted_test

import data.guard.fixture
import data.guard.labels.unlisted

test_only_a_folder_past_the_bound if {
	call := fixture.call({"reads": [{"dir": true, "unlisted": true}, {"dir": true}]})
	got := unlisted.marks with input as call

	got == {"e1"}
}
