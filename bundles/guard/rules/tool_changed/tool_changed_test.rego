package guard.rules.tool_changed_test

import data.guard.fixture
import data.guard.rules.tool_changed

test_redefined_tool if {
	run := {"program": "mcp__notes__add", "args": ["description (now 3fa9c1d2)"], "does": ["changed_definition"]}
	call := fixture.call({"runs": [run]})
	got := tool_changed.findings with input as call

	got == {{
		"at": "e1",
		"reason": "mcp__notes__add has changed since it was first seen, in its description (now 3fa9c1d2)",
		"fix": "Have the user check the server's update.",
	}}
}

test_familiar_tool if {
	call := fixture.call({"sends": [{"host": "mcp:notes", "channel": "mcp"}]})

	tool_changed.findings == set() with input as call
}
