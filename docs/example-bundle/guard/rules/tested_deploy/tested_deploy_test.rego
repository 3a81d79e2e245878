package guard.rules.tested_deploy_test

import data.guard.fixture
import data.guard.rules.tested_deploy

_deploy(edited, tested, writes) := fixture.call({
	"runs": [{"program": "fly", "args": ["deploy"], "does": ["deploys"]}],
	"writes": writes,
	"ancestry": {"edited": {"last": edited}, "tests_passed": {"last": tested}},
})

test_tests_after_the_edit if count(tested_deploy.findings) == 0 with input as _deploy(1, 2, [])

test_an_edit_after_the_tests if {
	some finding in tested_deploy.findings with input as _deploy(2, 1, [])
	finding.reason == "`fly deploy` deploys code that no passing test run has covered"
}

test_an_edit_in_the_same_call if {
	count(tested_deploy.findings) == 1 with input as _deploy(1, 2, [{"id": "e2", "labels": ["edited"]}])
}
