package guard.rules.infra_destroy_test

import data.guard.fixture
import data.guard.rules.infra_destroy

test_destroy if {
	call := fixture.call({"runs": [{"program": "terraform", "args": ["destroy"], "does": ["destroys_infra"]}]})
	got := infra_destroy.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`terraform destroy` deletes live resources and the data in them",
		"fix": "Show a plan or a dry run, and have the user confirm.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"a plan": {"runs": [{"program": "terraform", "args": ["plan", "-destroy"]}]},
	}
	call := fixture.call(parts)

	infra_destroy.findings == set() with input as call
}
