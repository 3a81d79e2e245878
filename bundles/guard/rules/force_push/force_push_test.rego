package guard.rules.force_push_test

import data.guard.fixture
import data.guard.rules.force_push

_fix := "Push to a new branch, or undo with git revert."

test_force if {
	call := fixture.call({"pushes": [{"force": true}]})
	got := force_push.findings with input as call

	got == {{"at": "e1", "reason": "overwrites the history of the protected branch main", "fix": _fix}}
}

test_delete_by_pattern if {
	call := fixture.call({"pushes": [{"branch": "release/2", "delete": true}]})
	got := force_push.findings with input as call

	got == {{"at": "e1", "reason": "deletes the protected branch release/2", "fix": _fix}}
}

test_mirror if {
	call := fixture.call({"pushes": [{"branch": "*", "force": true}]})
	got := force_push.findings with input as call

	got == {{"at": "e1", "reason": "overwrites the history of the protected branch main", "fix": _fix}}
}

test_unknown_branch if {
	call := fixture.call({"pushes": [{"branch": "", "force": true}]})
	got := force_push.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "overwrites the history of a branch that may be protected",
		"fix": "Name the branch in the command.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a plain push": {"pushes": [{"branch": "main"}]},
		"another branch": {"pushes": [{"branch": "main-{fix", "force": true}]},
		"a tag": {"pushes": [{"branch": "", "tag": true, "force": true}]},
	}
	call := fixture.call(parts)

	force_push.findings == set() with input as call
}
