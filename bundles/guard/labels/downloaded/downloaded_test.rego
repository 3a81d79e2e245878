package guard.labels.downloaded_test

import data.guard.fixture
import data.guard.labels.downloaded

test_web if {
	call := fixture.call({"sends": [{"channel": "http"}]})
	got := downloaded.marks with input as call

	got == {"e1"}
}

test_silent[name] if {
	some name, parts in {
		"a clone": {"sends": [{"channel": "git"}]},
		"a package": {"sends": [{"channel": "registry"}]},
	}
	call := fixture.call(parts)

	downloaded.marks == set() with input as call
}
