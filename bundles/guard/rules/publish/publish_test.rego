package guard.rules.publish_test

import data.guard.fixture
import data.guard.rules.publish

test_publishing if {
	call := fixture.call({"runs": [{"program": "npm", "args": ["publish"], "does": ["publishes"]}]})
	got := publish.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`npm publish` publishes a package, which cannot be taken back",
		"fix": "Use a dry run, and leave the release to the user.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a dry run": {"runs": [{"program": "npm", "args": ["publish", "--dry-run"]}]},
	}
	call := fixture.call(parts)

	publish.findings == set() with input as call
}
