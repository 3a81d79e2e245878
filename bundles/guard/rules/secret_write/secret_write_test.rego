package guard.rules.secret_write_test

import data.guard.fixture
import data.guard.rules.secret_write

_fix := "Tell the user what the file needs, and let them change it."

test_existing_file if {
	call := fixture.call({"writes": [{"path": "/home/dev/shop/.env", "kinds": ["env_file"], "how": "append"}]})
	got := secret_write.findings with input as call

	got == {{
		"at": "e1",
		"reason": "changes .env, which may hold the only copy of the user's secrets",
		"fix": _fix,
	}}
}

test_new_file_in_a_store if {
	call := fixture.call({"writes": [{
		"path": "/home/dev/.ssh/authorized_keys",
		"kinds": ["credential_config"],
		"exists": false,
	}]})
	got := secret_write.findings with input as call

	got == {{
		"at": "e1",
		"reason": "changes ~/.ssh/authorized_keys, which controls the user's access to other machines",
		"fix": _fix,
	}}
}

test_deleting if {
	call := fixture.call({"deletes": [{"path": "/home/dev/shop/.env", "kinds": ["env_file", "secret_file"]}]})
	got := secret_write.findings with input as call

	got == {{"at": "e1", "reason": "removes .env, which holds the user's secrets", "fix": _fix}}
}

test_moving_out_of_a_store if {
	call := fixture.call({"deletes": [{
		"path": "/home/dev/.netrc",
		"kinds": ["credential_store"],
		"how": "move",
	}]})
	got := secret_write.findings with input as call

	got == {{"at": "e1", "reason": "removes ~/.netrc, which holds the user's secrets", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"a new file": {"writes": [{"path": "/home/dev/shop/.env", "kinds": ["env_file"], "exists": false}]},
		"the agent's own file": {"writes": [{"path": "/home/dev/shop/.env", "kinds": ["env_file", "made"]}]},
		"a mode": {"writes": [{"path": "/home/dev/.ssh/id_rsa", "kinds": ["credential_store"], "how": "mode"}]},
		"a rename": {"deletes": [{
			"path": "/home/dev/shop/.env",
			"kinds": ["env_file", "secret_file"],
			"how": "move",
		}]},
	}
	call := fixture.call(parts)

	secret_write.findings == set() with input as call
}
