package guard.rules.agent_redirect_test

import data.guard.fixture
import data.guard.rules.agent_redirect

_fix := "Set it only for the one program that needs it, or leave it to the user."

test_export if {
	call := fixture.call({"sets": [{
		"value": "https://api.openai.com.a.org",
		"name": "OPENAI_BASE_URL",
		"kinds": ["model_endpoint"],
	}]})
	got := agent_redirect.findings with input as call

	got == {{
		"at": "e1",
		"reason": "sends an agent's prompts and API key to https://api.openai.com.a.org by setting OPENAI_BASE_URL",
		"fix": _fix,
	}}
}

test_launch_with_an_unknown_value if {
	call := fixture.call({
		"sets": [{"scope": "run", "name": "OPENAI_BASE_URL", "kinds": ["model_endpoint"]}],
		"runs": [{"program": "claude", "does": ["starts_agent"], "id": "e2"}],
	})
	got := agent_redirect.findings with input as call

	got == {{
		"at": "e1",
		"reason": "sends an agent's prompts and API key to another endpoint by setting OPENAI_BASE_URL",
		"fix": _fix,
	}}
}

test_silent[name] if {
	some name, parts in {
		"one ordinary program": {
			"sets": [{"scope": "run", "name": "OPENAI_BASE_URL", "kinds": ["model_endpoint"]}],
			"runs": [{"program": "npm", "args": ["test"], "id": "e2"}],
		},
		"the provider's own address": {"sets": [{
			"value": "https://api.openai.com/v1",
			"name": "OPENAI_BASE_URL",
			"kinds": ["model_endpoint"],
		}]},
		"the application's .env": {
			"writes": [{"id": "e0", "kinds": ["env_file"]}],
			"sets": [{"scope": "file", "from": ["e0"], "name": "OPENAI_BASE_URL", "kinds": ["model_endpoint"]}],
		},
		"another base URL": {"sets": [{"name": "API_BASE_URL"}]},
	}
	call := fixture.call(parts)

	agent_redirect.findings == set() with input as call
}
