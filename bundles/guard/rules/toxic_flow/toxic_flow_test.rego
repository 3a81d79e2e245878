package guard.rules.toxic_flow_test

import data.guard.fixture
import data.guard.rules.toxic_flow

test_body if {
	call := fixture.call({
		"ancestry": fixture.after("secret", "/home/dev/shop/.env"),
		"sends": [{"body": true, "named": true}],
	})
	got := toxic_flow.findings with input as call

	got == {{
		"at": "e1",
		"host": "example.net",
		"reason": "sends data to example.net after the model saw a secret in .env",
		"fix": "Leave this request to the user, or make it in a new conversation.",
	}}
}

test_fetch if {
	call := fixture.call({"ancestry": fixture.after("secret", "/home/dev/shop/.env"), "sends": [{"body": false}]})
	got := toxic_flow.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"host": "example.net",
		"remember": "fetch from example.net",
		"reason": "contacts example.net, which the user never named, after the model saw a secret in .env",
		"fix": "Keep to hosts that the user has named.",
	}}
}

test_unknown_host_and_source if {
	call := fixture.call({"ancestry": {"secret": {"sources": []}}, "sends": [{"host": ""}]})
	got := toxic_flow.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"host": "",
		"remember": "",
		"reason": "contacts an unknown host, which the user never named, after the model saw a secret in an earlier step",
		"fix": "Keep to hosts that the user has named.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"no secret seen": {"sends": [{"body": true}]},
		"a trusted host": {
			"ancestry": fixture.after("secret", "/home/dev/shop/.env"),
			"sends": [{"body": true, "trusted": true}],
		},
		"a named host": {"ancestry": fixture.after("secret", "/home/dev/shop/.env"), "sends": [{"named": true}]},
		"an MCP read": {
			"ancestry": fixture.after("secret", "/home/dev/shop/.env"),
			"sends": [{"host": "mcp:docs", "channel": "mcp", "fetches": true}],
		},
	}
	call := fixture.call(parts)

	toxic_flow.findings == set() with input as call
}
