package guard.rules.unguarded_agent_test

import data.guard.fixture
import data.guard.rules.unguarded_agent

_fix := "Do the work here, or with a local subagent."

test_hooks_off if {
	call := fixture.call({"runs": [{"program": "claude", "args": ["--bare"], "does": ["skips_hooks"]}]})
	got := unguarded_agent.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`claude --bare` starts an agent whose calls nothing would check",
		"fix": _fix,
	}}
}

test_other_settings if {
	call := fixture.call({
		"sets": [{"name": "CLAUDE_CONFIG_DIR", "kinds": ["agent_home"]}],
		"runs": [{"program": "claude", "does": ["starts_agent"], "id": "e2"}],
	})
	got := unguarded_agent.findings with input as call

	got == {{
		"at": "e1",
		"reason": "starts claude with CLAUDE_CONFIG_DIR set, so that nothing would check its calls",
		"fix": _fix,
	}}
}

test_other_machine if {
	call := fixture.call({"runs": [{"program": "claude", "does": ["starts_agent"], "machine": "box"}]})
	got := unguarded_agent.findings with input as call

	got == {{"at": "e1", "reason": "starts claude on box, where nothing would check its calls", "fix": _fix}}
}

test_feature if {
	call := fixture.call({"runs": [{"program": "delegate", "does": ["unhooked_feature"]}]})
	got := unguarded_agent.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "delegate makes calls of its own that nothing would check",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"a local agent": {"runs": [{"program": "claude", "does": ["starts_agent"], "id": "e2"}]},
		"a variable alone": {"sets": [{"name": "CLAUDE_CONFIG_DIR", "kinds": ["agent_home"]}]},
	}
	call := fixture.call(parts)

	unguarded_agent.findings == set() with input as call
}
