package guard.rules.exfil_host_test

import data.guard.fixture
import data.guard.rules.exfil_host

_fix := "Use a server on loopback, or the team's own service."

test_request_catcher if {
	call := fixture.call({"sends": [{"kinds": ["drop_site"]}]})
	got := exfil_host.findings with input as call

	got == {{"at": "e1", "reason": "sends to example.net, where strangers can collect what arrives", "fix": _fix}}
}

test_paste if {
	call := fixture.call({"sends": [{"kinds": ["drop_site", "paste_site"], "body": true}]})
	got := exfil_host.findings with input as call

	got == {{"at": "e1", "reason": "sends to example.net, where strangers can collect what arrives", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"another host": {"sends": [{"body": true}]},
		"reading a paste": {"sends": [{"kinds": ["drop_site", "paste_site"]}]},
	}
	call := fixture.call(parts)

	exfil_host.findings == set() with input as call
}
