package guard.labels.edited_test

import data.guard.fixture
import data.guard.labels.edited

test_sources_count_and_caches_do_not if {
	call := fixture.call({
		"writes": [{"id": "e1"}, {"id": "e2", "kinds": ["cache"]}, {"id": "e3", "place": "temp"}],
		"deletes": [{"id": "e5", "run": "e4"}],
	})

	edited.marks == {"e1", "e4"} with input as call
}
