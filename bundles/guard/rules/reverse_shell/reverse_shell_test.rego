package guard.rules.reverse_shell_test

import data.guard.fixture
import data.guard.rules.reverse_shell

_fix := "Check a port with nc -z, and reach other machines with ssh."

test_program_that_serves_a_shell if {
	call := fixture.call({"runs": [{"program": "nc", "args": ["-e", "sh"], "does": ["serves_shell"]}]})
	got := reverse_shell.findings with input as call

	got == {{"at": "e1", "reason": "`nc -e sh` lets whoever is on a socket run commands here", "fix": _fix}}
}

test_socket_piped_to_a_shell if {
	call := fixture.call({
		"sends": [{"channel": "socket"}],
		"executes": [{"id": "e2", "from": ["e1"], "labels": ["downloaded"]}],
	})
	got := reverse_shell.findings with input as call

	got == {{"at": "e2", "reason": "runs whatever example.net sends over a socket", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"a port check before a download": {
			"sends": [{"channel": "socket"}, {"id": "e2"}],
			"executes": [{"id": "e3", "from": ["e2"], "labels": ["downloaded"]}],
		},
	}
	call := fixture.call(parts)

	reverse_shell.findings == set() with input as call
}
