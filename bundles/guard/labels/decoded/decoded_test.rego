package guard.labels.decoded_test

import data.guard.fixture
import data.guard.labels.decoded

test_decoding if {
	call := fixture.call({"runs": [{"program": "base64", "args": ["-d"], "does": ["decodes"]}]})
	got := decoded.marks with input as call

	got == {"e1"}
}

test_silent[name] if {
	some name, parts in {
		"encoding": {"runs": [{"program": "base64"}]},
	}
	call := fixture.call(parts)

	decoded.marks == set() with input as call
}
