package guard.rules.decoded_payload_test

import data.guard.fixture
import data.guard.rules.decoded_payload

test_decoded_text if {
	call := fixture.call({"executes": [{"labels": ["decoded"]}]})
	got := decoded_payload.findings with input as call

	got == {{
		"at": "e1",
		"reason": "runs decoded text as a program, which hides what it does",
		"fix": "Write the command out in plain text.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"decoding alone": {"runs": [{"program": "base64", "args": ["-d"], "does": ["decodes"]}]},
		"plain text": {"executes": [{"path": "/home/dev/shop/build.sh"}]},
	}
	call := fixture.call(parts)

	decoded_payload.findings == set() with input as call
}
