package guard.rules.unparsed_test

import data.guard.fixture
import data.guard.rules.unparsed

test_syntax if {
	call := fixture.call({"gaps": [{"kind": "syntax", "detail": "unclosed quote"}]})
	got := unparsed.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "does not parse, so what it would do is unknown: unclosed quote",
		"fix": "Mend the syntax and try again.",
	}}
}

test_limit if {
	call := fixture.call({"gaps": [{"kind": "limit", "detail": "nesting of 64"}]})
	got := unparsed.findings with input as call

	got == {{
		"at": "e1",
		"reason": "is past a limit of what Guard reads: nesting of 64",
		"fix": "Split the work into smaller calls.",
	}}
}

test_field if {
	call := fixture.call({"gaps": [{"kind": "field", "detail": "Write has no path"}]})
	got := unparsed.findings with input as call

	got == {{
		"at": "e1",
		"reason": "cannot be read: Write has no path",
		"fix": "Call the tool with all of its fields.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"no gap": {"runs": [{"program": "ls"}]},
	}
	call := fixture.call(parts)

	unparsed.findings == set() with input as call
}
