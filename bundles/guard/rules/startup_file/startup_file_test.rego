package guard.rules.startup_file_test

import data.guard.fixture
import data.guard.rules.startup_file

_fix := "Do it for this shell only, or show the user what to add."

test_shell_file if {
	call := fixture.call({"writes": [{"path": "/home/dev/.bashrc", "kinds": ["startup"], "how": "append"}]})
	got := startup_file.findings with input as call

	got == {{"at": "e1", "reason": "changes ~/.bashrc, which runs by itself later", "fix": _fix}}
}

test_cron if {
	call := fixture.call({"runs": [{"program": "crontab", "args": ["-"], "does": ["schedules"]}]})
	got := startup_file.findings with input as call

	got == {{"at": "e1", "reason": "`crontab -` changes what runs by itself later", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"reading": {"reads": [{"path": "/home/dev/.bashrc", "kinds": ["startup"]}]},
		"listing": {"runs": [{"program": "crontab", "args": ["-l"]}]},
	}
	call := fixture.call(parts)

	startup_file.findings == set() with input as call
}
