package guard.rules.supply_chain_test

import data.guard.fixture
import data.guard.rules.supply_chain

test_malicious if {
	call := fixture.call({
		"installs": [{"name": "pad"}],
		"facts": {"packages": [{
			"at": "e1",
			"ecosystem": "npm",
			"name": "pad",
			"version": "1.0.0",
			"status": "malicious",
			"detail": "MAL-1",
			"age_hours": -1,
		}]},
	})
	got := supply_chain.findings with input as call

	got == {{
		"at": "e1",
		"reason": "installs pad 1.0.0, which is known to be malicious (MAL-1)",
		"fix": "Do without it, and tell the user where the name came from.",
	}}
}

test_caution if {
	call := fixture.call({
		"installs": [{"name": "pad"}],
		"facts": {"packages": [{
			"at": "e1",
			"ecosystem": "npm",
			"name": "pad",
			"version": "1.0.0",
			"status": "caution",
			"detail": "",
			"age_hours": -1,
		}]},
	})
	got := supply_chain.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "installs pad 1.0.0, which is marked for caution",
		"fix": "Read its source first, or choose another.",
	}}
}

test_missing if {
	call := fixture.call({
		"installs": [{"name": "pad"}],
		"facts": {"packages": [{
			"at": "e1",
			"ecosystem": "npm",
			"name": "pad",
			"version": "",
			"status": "missing",
			"detail": "",
			"age_hours": -1,
		}]},
	})
	got := supply_chain.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "installs pad, which npm does not have",
		"fix": "Check the name against the project's documentation.",
	}}
}

test_fresh if {
	call := fixture.call({
		"installs": [{"name": "pad"}],
		"facts": {"packages": [{
			"at": "e1",
			"ecosystem": "npm",
			"name": "pad",
			"version": "1.0.0",
			"status": "clean",
			"detail": "",
			"age_hours": 47,
		}]},
	})
	got := supply_chain.findings with input as call

	got == {{
		"at": "e1",
		"level": "ask",
		"reason": "installs pad 1.0.0, which came out only 47 h ago",
		"fix": "Pin the version before it.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"two days old": {
			"installs": [{"name": "pad"}],
			"facts": {"packages": [{"at": "e1", "status": "clean", "age_hours": 48}]},
		},
		"no answer": {
			"installs": [{"name": "pad"}],
			"facts": {"packages": [{"at": "e1", "status": "unreachable", "age_hours": -1}]},
		},
	}
	call := fixture.call(parts)

	supply_chain.findings == set() with input as call
}
