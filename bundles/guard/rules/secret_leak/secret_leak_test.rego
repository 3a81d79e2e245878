package guard.rules.secret_leak_test

import data.guard.fixture
import data.guard.rules.secret_leak

_fix := "Leave the secret out, or let the user send it."

_confirm_account := "Have the user confirm the account and who can read it."

test_folder_too_large_to_check if {
	call := fixture.call({"sends": [{"host": "example.net", "body": true, "labels": ["unlisted"]}]})
	got := secret_leak.findings with input as call

	{finding.level | some finding in got} == {"ask"}
}

test_file_even_to_its_own_service if {
	call := fixture.call({
		"reads": [{"path": "/home/dev/shop/.env", "kinds": ["env_file", "secret_file"], "labels": ["secret"]}],
		"sends": [{
			"id": "e2",
			"from": ["e1"],
			"labels": ["secret"],
			"secrets": [{"name": "API_KEY", "credential": false, "services": ["example.net"]}],
		}],
	})
	got := secret_leak.findings with input as call

	got == {{"at": "e2", "reason": "sends the secrets in .env to example.net", "fix": _fix}}
}

test_environment if {
	call := fixture.call({"gets": [{"name": "*"}], "sends": [{"id": "e2", "host": "", "from": ["e1"]}]})
	got := secret_leak.findings with input as call

	got == {{"at": "e2", "reason": "sends the whole environment to an unknown host", "fix": _fix}}
}

test_value if {
	call := fixture.call({"sends": [{"secrets": [{"name": "API_KEY", "credential": false, "services": []}]}]})
	got := secret_leak.findings with input as call

	got == {{"at": "e1", "reason": "sends API_KEY to example.net", "fix": _fix}}
}

test_token_in_a_comment_on_its_own_forge if {
	call := fixture.call({"sends": [{
		"kinds": ["forge"],
		"secrets": [{"name": "API_KEY", "credential": false, "services": ["example.net"]}],
	}]})
	got := secret_leak.findings with input as call

	got == {{"at": "e1", "reason": "sends API_KEY to example.net", "fix": _fix}}
}

test_label_alone if {
	call := fixture.call({"sends": [{"labels": ["secret"]}]})
	got := secret_leak.findings with input as call

	got == {{"at": "e1", "reason": "sends a secret to example.net", "fix": _fix}}
}

test_first_use_of_a_key if {
	call := fixture.call({"sends": [{"secrets": [{"name": "API_KEY", "credential": true, "services": []}]}]})
	got := secret_leak.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"remember": "key API_KEY for example.net",
		"reason": "uses API_KEY with example.net, which is not known to be its service",
		"fix": "Have the user confirm that the key belongs to this host.",
	}}
}

test_unknown_host_is_not_remembered if {
	call := fixture.call({"sends": [{
		"host": "",
		"secrets": [{"name": "API_KEY", "credential": true, "services": []}],
	}]})
	got := secret_leak.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"remember": "",
		"reason": "uses API_KEY with an unknown host, which is not known to be its service",
		"fix": "Have the user confirm that the key belongs to this host.",
	}}
}

test_own_bucket if {
	call := fixture.call({"sends": [{
		"channel": "cloud",
		"kinds": ["cloud"],
		"secrets": [{"name": "API_KEY", "credential": false, "services": []}],
	}]})
	got := secret_leak.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "puts API_KEY in the user's cloud account",
		"fix": _confirm_account,
	}}
}

test_secret_store if {
	call := fixture.call({
		"runs": [{
			"program": "gh",
			"args": ["secret", "set", "A"],
			"does": ["stores_secret"],
			"command": "secret set",
		}],
		"sends": [{
			"id": "e2",
			"run": "e1",
			"secrets": [{"name": "API_KEY", "credential": false, "services": []}],
		}],
	})
	got := secret_leak.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "`gh secret set` stores a secret in the user's cloud account",
		"fix": _confirm_account,
	}}
}

test_silent[name] if {
	some name, parts in {
		"loopback": {"sends": [{
			"kinds": ["loopback"],
			"secrets": [{"name": "API_KEY", "credential": false, "services": []}],
		}]},
		"its own service": {"sends": [{"secrets": [{
			"name": "API_KEY",
			"credential": true,
			"services": ["*.net"],
		}]}]},
		"an approved service": {
			"sends": [{"secrets": [{"name": "API_KEY", "credential": true, "services": []}]}],
			"approved": ["key API_KEY for example.net"],
		},
		"a key in its own service's address": {
			"reads": [{
				"path": "/home/dev/shop/.env",
				"kinds": ["env_file", "secret_file"],
				"labels": ["secret"],
			}],
			"gets": [{"id": "e2", "name": "API_KEY", "from": ["e1"]}],
			"sends": [{
				"id": "e3",
				"from": ["e2"],
				"labels": ["secret"],
				"secrets": [{"name": "API_KEY", "credential": false, "services": ["example.net"]}],
			}],
		},
		"a key file that goes nowhere": {
			"reads": [{
				"path": "/home/dev/.aws/credentials",
				"place": "home",
				"kinds": ["credential_store", "secret_file"],
				"labels": ["secret"],
			}],
			"sends": [{"id": "e2", "channel": "ssh"}],
		},
	}
	call := fixture.call(parts)

	secret_leak.findings == set() with input as call
}
