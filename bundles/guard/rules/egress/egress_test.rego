package guard.rules.egress_test

import data.guard.fixture
import data.guard.rules.egress

_fix := "Use an allowed host, or tell the user why this one is needed."

test_unlisted_host if {
	call := fixture.call({
		"config": {"egress": {"allow": ["*.example.net"]}, "rules": {"egress": "ask"}},
		"sends": [{"host": "example.net"}],
	})
	got := egress.findings with input as call

	got == {{
		"at": "e1",
		"host": "example.net",
		"reason": "contacts example.net, which is not among the allowed hosts",
		"fix": _fix,
	}}
}

test_unknown_host if {
	call := fixture.call({
		"config": {"egress": {"allow": ["*.example.net"]}, "rules": {"egress": "ask"}},
		"sends": [{"host": ""}],
	})
	got := egress.findings with input as call

	got == {{
		"at": "e1",
		"host": "",
		"reason": "contacts an unknown host, which is not among the allowed hosts",
		"fix": _fix,
	}}
}

test_locked_ignores_trust if {
	call := fixture.call({"config": {"preset": "locked"}, "sends": [{"trusted": true}]})
	got := egress.findings with input as call

	got == {{
		"at": "e1",
		"host": "",
		"reason": "contacts example.net, which is not among the allowed hosts",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"no list": {"sends": [{"body": true}]},
		"a listed host": {
			"config": {"egress": {"allow": ["*.example.net"]}, "rules": {"egress": "ask"}},
			"sends": [{"host": "a.example.net"}],
		},
		"a trusted host": {
			"config": {"egress": {"allow": ["*.example.net"]}, "rules": {"egress": "ask"}},
			"sends": [{"trusted": true}],
		},
		"loopback": {"config": {"preset": "locked"}, "sends": [{"kinds": ["loopback"]}]},
		"an MCP read": {"config": {"preset": "locked"}, "sends": [{"host": "mcp:docs"}]},
	}
	call := fixture.call(parts)

	egress.findings == set() with input as call
}
