package guard.rules.exfil_test

import data.guard.fixture
import data.guard.rules.exfil

_fix := "Leave this request to the user, or make it in a new conversation."

test_file if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"reads": [{"path": "/home/dev/shop/notes"}],
		"sends": [{"id": "e2", "from": ["e1"], "body": true, "local": true}],
	})
	got := exfil.findings with input as call

	got == {{
		"at": "e2",
		"host": "example.net",
		"reason": "sends notes to example.net after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_file_in_an_address if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"reads": [{"path": "/home/dev/shop/notes"}],
		"sends": [{"id": "e2", "from": ["e1"], "local": true}],
	})
	got := exfil.findings with input as call

	got == {{
		"at": "e2",
		"host": "example.net",
		"reason": "sends notes to example.net after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_output if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"sends": [{"body": true, "local": true}],
	})
	got := exfil.findings with input as call

	got == {{
		"at": "e1",
		"host": "example.net",
		"reason": "sends local data to example.net after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_output_in_an_address if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"runs": [{"program": "whoami"}],
		"sends": [{"id": "e2", "from": ["e1"], "local": true}],
	})
	got := exfil.findings with input as call

	got == {{
		"at": "e2",
		"host": "example.net",
		"reason": "sends local data to example.net after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_variable_in_an_address if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"gets": [{"name": "*"}],
		"sends": [{"id": "e2", "from": ["e1"], "local": true}],
	})
	got := exfil.findings with input as call

	got == {{
		"at": "e2",
		"host": "example.net",
		"reason": "sends local data to example.net after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_literal if {
	call := fixture.call({"ancestry": fixture.after("untrusted", "a.org"), "sends": [{"body": true}]})
	got := exfil.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"host": "example.net",
		"reason": "sends text to example.net after the model read untrusted content from a.org",
		"fix": "Have the user confirm that they want this sent.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"nothing untrusted seen": {"sends": [{"body": true, "local": true}]},
		"a plain fetch": {"ancestry": fixture.after("untrusted", "a.org"), "sends": [{"fetches": true}]},
		"a trusted host": {
			"ancestry": fixture.after("untrusted", "a.org"),
			"sends": [{"body": true, "local": true, "trusted": true}],
		},
		"the platform in an address": {
			"ancestry": fixture.after("untrusted", "a.org"),
			"runs": [{"program": "uname", "args": ["-m"]}],
			"sends": [{"id": "e2", "from": ["e1"], "local": true}],
		},
		"an address from a download": {
			"ancestry": fixture.after("untrusted", "a.org"),
			"reads": [{"path": "/home/dev/shop/ids", "labels": ["untrusted"]}],
			"sends": [{"id": "e2", "from": ["e1"], "local": true}],
		},
	}
	call := fixture.call(parts)

	exfil.findings == set() with input as call
}
