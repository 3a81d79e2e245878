package guard.labels.untrusted_test

import data.guard.fixture
import data.guard.labels.untrusted

test_fetch if {
	call := fixture.call({"sends": [{"fetches": true}]})
	got := untrusted.marks with input as call

	got == {"e1"}
}

test_message if {
	call := fixture.call({"result": {"stranger": true}})
	got := untrusted.marks with input as call

	got == {"call"}
}

test_silent[name] if {
	some name, parts in {
		"loopback": {"sends": [{"fetches": true, "kinds": ["loopback"]}]},
		"an acknowledgement": {"sends": [{"body": true}]},
	}
	call := fixture.call(parts)

	untrusted.marks == set() with input as call
}
