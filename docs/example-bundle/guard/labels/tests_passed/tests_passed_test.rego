package guard.labels.tests_passed_test

import data.guard.fixture
import data.guard.labels.tests_passed

_ran(command, ok) := fixture.call({
	"call": {"input": {"command": command}},
	"runs": [{"program": "npm", "does": ["runs_tests"]}],
	"result": {"ok": ok},
})

test_a_success_counts if tests_passed.marks == {"e1"} with input as _ran("npm test", true)

test_a_failure_does_not if count(tests_passed.marks) == 0 with input as _ran("npm test", false)

test_nor_a_hidden_status if count(tests_passed.marks) == 0 with input as _ran("npm test || true", true)
