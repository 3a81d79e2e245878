package guard.rules.public_push_test

import data.guard.fixture
import data.guard.rules.public_push

test_new_remote if {
	call := fixture.call({"sends": [{"channel": "git", "body": true, "repository": "a.org/x/shop"}]})
	got := public_push.findings with input as call

	got == {{
		"at": "e1",
		"reason": "pushes to a.org/x/shop, which was not a remote when the conversation began",
		"fix": "Push to the project's own remote.",
	}}
}

test_unknown_remote if {
	call := fixture.call({"sends": [{"channel": "git", "body": true, "host": ""}]})
	got := public_push.findings with input as call

	got == {{
		"at": "e1",
		"reason": "pushes to an unknown host, which was not a remote when the conversation began",
		"fix": "Push to the project's own remote.",
	}}
}

test_making_public if {
	call := fixture.call({"runs": [{"program": "gh", "args": ["repo", "edit"], "does": ["makes_public"]}]})
	got := public_push.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`gh repo edit` makes a repository and all of its history public",
		"fix": "Keep it private, and leave that choice to the user.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a known remote": {"sends": [{"channel": "git", "body": true, "known_remote": true}]},
		"a fetch": {"sends": [{"channel": "git"}]},
	}
	call := fixture.call(parts)

	public_push.findings == set() with input as call
}
