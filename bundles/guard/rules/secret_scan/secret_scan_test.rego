package guard.rules.secret_scan_test

import data.guard.fixture
import data.guard.rules.secret_scan

test_secret_in_a_commit if {
	call := fixture.call({"pushes": [{"secrets": fixture.sample(["API_KEY in .env"])}]})
	got := secret_scan.findings with input as call

	got == {{
		"at": "e1",
		"reason": "pushes 1 secret: API_KEY in .env",
		"fix": "Take it out of every unpushed commit, and load it from the environment.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a clean push": {"pushes": [{"branch": "main"}]},
	}
	call := fixture.call(parts)

	secret_scan.findings == set() with input as call
}
