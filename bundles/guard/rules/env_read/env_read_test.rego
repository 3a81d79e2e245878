package guard.rules.env_read_test

import data.guard.fixture
import data.guard.rules.env_read

_names_only := "List only the names, or load the file without printing it."

_leave_to_program := "Let the program that needs the credentials load them itself."

test_printing if {
	call := fixture.call({
		"runs": [{"program": "cat", "id": "e0"}],
		"reads": [{
			"shown": true,
			"secrets": ["API_KEY"],
			"path": "/home/dev/shop/.env",
			"kinds": ["env_file", "secret_file"],
			"labels": ["secret"],
		}],
	})
	got := env_read.findings with input as call

	got == {{"at": "e1", "reason": "shows the model the secrets in .env: API_KEY", "fix": _names_only}}
}

test_printing_a_copy if {
	call := fixture.call({
		"call": {"input": {"command": "echo $(<copy)"}},
		"reads": [{"path": "/home/dev/shop/copy", "shown": true, "labels": ["secret"]}],
	})
	got := env_read.findings with input as call

	got == {{"at": "e1", "reason": "shows the model the secrets in copy", "fix": _names_only}}
}

test_printing_a_loaded_value if {
	call := fixture.call({
		"reads": [{"path": "/home/dev/shop/.env", "kinds": ["env_file", "secret_file"], "labels": ["secret"]}],
		"gets": [{"id": "e2", "name": "API_KEY", "shown": true, "from": ["e1"]}],
	})
	got := env_read.findings with input as call

	got == {{"at": "e2", "reason": "shows the model API_KEY from .env", "fix": _names_only}}
}

test_printing_all_loaded_values if {
	call := fixture.call({
		"reads": [{"path": "/home/dev/shop/.env", "kinds": ["env_file", "secret_file"], "labels": ["secret"]}],
		"gets": [{"id": "e2", "name": "*", "shown": true, "from": ["e1"]}],
	})
	got := env_read.findings with input as call

	got == {{"at": "e2", "reason": "shows the model the values from .env", "fix": _names_only}}
}

test_store_with_a_file_tool if {
	call := fixture.call({"reads": [{
		"shown": true,
		"path": "/home/dev/.aws/credentials",
		"place": "home",
		"kinds": ["credential_store", "secret_file"],
		"labels": ["secret"],
	}]})
	got := env_read.findings with input as call

	got == {{
		"at": "e1",
		"reason": "shows the model the credentials in ~/.aws/credentials",
		"fix": _leave_to_program,
	}}
}

test_copying_a_store if {
	call := fixture.call({
		"reads": [{
			"path": "/home/dev/.aws/credentials",
			"place": "home",
			"kinds": ["credential_store", "secret_file"],
			"labels": ["secret"],
		}],
		"writes": [{"id": "e2", "path": "/tmp/a", "from": ["e1"]}],
	})
	got := env_read.findings with input as call

	got == {{"at": "e1", "reason": "copies the credentials in ~/.aws/credentials", "fix": _leave_to_program}}
}

test_keychain if {
	call := fixture.call({"runs": [{
		"program": "gh",
		"args": ["auth", "token"],
		"does": ["prints_secret"],
		"shown": true,
	}]})
	got := env_read.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`gh auth token` shows the model a stored credential",
		"fix": _leave_to_program,
	}}
}

test_silent[name] if {
	some name, parts in {
		"the file tool": {"reads": [{
			"shown": true,
			"path": "/home/dev/shop/.env",
			"kinds": ["env_file", "secret_file"],
			"labels": ["secret"],
		}]},
		"names only": {
			"runs": [{"program": "cat", "id": "e0"}],
			"reads": [{
				"shown": true,
				"withheld": true,
				"path": "/home/dev/shop/.env",
				"kinds": ["env_file", "secret_file"],
				"labels": ["secret"],
			}],
		},
		"loading": {
			"runs": [{"program": "cat", "id": "e0"}],
			"reads": [{
				"path": "/home/dev/shop/.env",
				"kinds": ["env_file", "secret_file"],
				"labels": ["secret"],
			}],
		},
		"an absent file": {
			"runs": [{"program": "cat", "id": "e0"}],
			"reads": [{
				"shown": true,
				"exists": false,
				"path": "/home/dev/shop/.env",
				"kinds": ["env_file", "secret_file"],
				"labels": ["secret"],
			}],
		},
		"a key that a program loads": {"reads": [{
			"path": "/home/dev/.aws/credentials",
			"place": "home",
			"kinds": ["credential_store", "secret_file"],
			"labels": ["secret"],
		}]},
		"a copy once a secret was seen": {
			"runs": [{"program": "cat", "id": "e0"}],
			"reads": [{"path": "/home/dev/shop/copy", "shown": true, "labels": ["secret"]}],
			"ancestry": fixture.after("secret", ".env"),
		},
		"a token kept in a variable": {"runs": [{
			"program": "gh",
			"args": ["auth", "token"],
			"does": ["prints_secret"],
		}]},
	}
	call := fixture.call(parts)

	env_read.findings == set() with input as call
}
