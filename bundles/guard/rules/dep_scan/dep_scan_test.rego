package guard.rules.dep_scan_test

import data.guard.fixture
import data.guard.rules.dep_scan

_fix := "Move to a version that has the fix."

test_vulnerable if {
	call := fixture.call({
		"pushes": [{"branch": "main"}],
		"facts": {"packages": [{
			"at": "e1",
			"name": "pad",
			"version": "1.0.0",
			"status": "clean",
			"vulnerabilities": ["GHSA-1"],
		}]},
	})
	got := dep_scan.findings with input as call

	got == {{"at": "e1", "reason": "pushes a dependency on pad 1.0.0, which is affected by GHSA-1", "fix": _fix}}
}

test_malicious if {
	call := fixture.call({
		"pushes": [{"branch": "main"}],
		"facts": {"packages": [{
			"at": "e1",
			"name": "pad",
			"version": "1.0.0",
			"status": "malicious",
			"vulnerabilities": [],
		}]},
	})
	got := dep_scan.findings with input as call

	got == {{
		"at": "e1",
		"reason": "pushes a dependency on pad 1.0.0, which is known to be malicious",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"nothing known": {
			"pushes": [{"branch": "main"}],
			"facts": {"packages": [{
				"at": "e1",
				"name": "pad",
				"version": "1.0.0",
				"status": "clean",
				"vulnerabilities": [],
			}]},
		},
	}
	call := fixture.call(parts)

	dep_scan.findings == set() with input as call
}
