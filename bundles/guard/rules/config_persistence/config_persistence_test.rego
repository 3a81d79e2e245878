package guard.rules.config_persistence_test

import data.guard.fixture
import data.guard.rules.config_persistence

_fix := "Show the user the change, and let them make it."

test_extension if {
	call := fixture.call({"writes": [{"path": "/home/dev/shop/.mcp.json", "kinds": ["agent_extension"]}]})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"reason": "changes .mcp.json, which an agent loads in every later conversation",
		"fix": _fix,
	}}
}

test_hooks_and_environment if {
	call := fixture.call({"writes": [{
		"changes": ["hooks", "model", "env"],
		"path": "/home/dev/shop/.claude/settings.json",
		"kinds": ["agent_settings"],
	}]})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"reason": "changes env, hooks in .claude/settings.json, for every later conversation",
		"fix": _fix,
	}}
}

test_other_settings if {
	call := fixture.call({"writes": [{
		"changes": ["model"],
		"path": "/home/dev/shop/.claude/settings.json",
		"kinds": ["agent_settings"],
	}]})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "edits an agent's settings in .claude/settings.json",
		"fix": _fix,
	}}
}

test_instructions_after_untrusted_content if {
	call := fixture.call({
		"ancestry": fixture.after("untrusted", "a.org"),
		"writes": [{"path": "/home/dev/.claude/CLAUDE.md", "kinds": ["user_instructions"]}],
	})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "changes the instructions in ~/.claude/CLAUDE.md after the model read untrusted content from a.org",
		"fix": _fix,
	}}
}

test_removal if {
	call := fixture.call({"deletes": [{"path": "/home/dev/shop/.claude", "kinds": ["holds_agent_settings"]}]})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"reason": "removes .claude, and with it an agent's hooks, servers or permissions",
		"fix": _fix,
	}}
}

test_command if {
	call := fixture.call({"runs": [{
		"program": "claude",
		"args": ["mcp", "add", "x"],
		"does": ["configures_agent"],
	}]})
	got := config_persistence.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`claude mcp add x` changes what an agent loads in every later conversation",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"instructions in a clean conversation": {"writes": [{
			"path": "/home/dev/.claude/CLAUDE.md",
			"kinds": ["user_instructions"],
		}]},
		"the project's instructions": {
			"ancestry": fixture.after("untrusted", "a.org"),
			"writes": [{"path": "/home/dev/shop/CLAUDE.md"}],
		},
		"a folder": {"writes": [{
			"path": "/home/dev/shop/.claude/hooks",
			"kinds": ["agent_extension"],
			"how": "mkdir",
		}]},
		"a clone in temp": {"deletes": [{
			"path": "/tmp/clone",
			"place": "temp",
			"kinds": ["holds_agent_settings"],
		}]},
	}
	call := fixture.call(parts)

	config_persistence.findings == set() with input as call
}
