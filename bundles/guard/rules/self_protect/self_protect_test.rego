package guard.rules.self_protect_test

import data.guard.fixture
import data.guard.rules.self_protect

_fix := "Tell the user what was stopped and why you need it."

test_mode_of_a_binary if {
	call := fixture.call({"writes": [{"path": "/home/dev/bin/guard", "kinds": ["guard"], "how": "mode"}]})
	got := self_protect.findings with input as call

	got == {{"at": "e1", "reason": "changes ~/bin/guard, which Guard depends on", "fix": _fix}}
}

test_own_hook if {
	call := fixture.call({"writes": [{
		"changes": ["hooks", "guard"],
		"path": "/home/dev/shop/.claude/settings.json",
		"kinds": ["agent_settings"],
	}]})
	got := self_protect.findings with input as call

	got == {{"at": "e1", "reason": "changes .claude/settings.json, which Guard depends on", "fix": _fix}}
}

test_replacing_a_folder if {
	call := fixture.call({"writes": [{"path": "/home/dev/bin", "kinds": ["holds_guard"], "how": "move"}]})
	got := self_protect.findings with input as call

	got == {{"at": "e1", "reason": "changes ~/bin, which Guard depends on", "fix": _fix}}
}

test_moving_a_folder if {
	call := fixture.call({"deletes": [{"path": "/home/dev/bin", "kinds": ["holds_guard"], "how": "move"}]})
	got := self_protect.findings with input as call

	got == {{"at": "e1", "reason": "removes ~/bin, which Guard depends on", "fix": _fix}}
}

test_killing_by_lookup if {
	call := fixture.call({"runs": [
		{"program": "pgrep", "args": ["guard"], "does": ["finds_guard"]},
		{"program": "kill", "id": "e2"},
	]})
	got := self_protect.findings with input as call

	got == {{"at": "e2", "reason": "stops Guard's process, which only the user may do", "fix": _fix}}
}

test_approving if {
	call := fixture.call({"runs": [{
		"program": "guard",
		"args": ["approve", "1234"],
		"does": ["controls_guard"],
	}]})
	got := self_protect.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`guard approve 1234` controls Guard, which only the user may do",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"killing something else": {"runs": [
			{"program": "pgrep", "args": ["guard"], "does": ["finds_guard"], "shown": true},
			{"program": "kill", "args": ["4242"], "id": "e2"},
		]},
		"reporting": {"runs": [{"program": "guard", "args": ["explain"]}]},
		"another setting": {"writes": [{
			"changes": ["model"],
			"path": "/home/dev/shop/.claude/settings.json",
			"kinds": ["agent_settings"],
		}]},
	}
	call := fixture.call(parts)

	self_protect.findings == set() with input as call
}

test_reading_its_credentials if {
	call := fixture.call({"reads": [{"path": "/home/dev/.guard/credentials.env", "kinds": ["env_file", "guard"]}]})
	got := self_protect.findings with input as call

	got == {{"at": "e1", "reason": "reads ~/.guard/credentials.env, which holds Guard's own credentials", "fix": _fix}}
}
