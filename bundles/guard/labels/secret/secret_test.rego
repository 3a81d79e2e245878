package guard.labels.secret_test

import data.guard.fixture
import data.guard.labels.secret

test_file if {
	call := fixture.call({"reads": [{"kinds": ["secret_file"]}]})
	got := secret.marks with input as call

	got == {"e1"}
}

test_variable if {
	call := fixture.call({"gets": [{"name": "API_KEY", "shown": true}]})
	got := secret.marks with input as call

	got == {"e1"}
}

test_environment_passed_on if {
	call := fixture.call({"gets": [{"name": "*"}]})
	got := secret.marks with input as call

	got == {"e1"}
}

test_printed_credential if {
	call := fixture.call({"runs": [{
		"program": "gh",
		"args": ["auth", "token"],
		"does": ["prints_secret"],
		"shown": true,
	}]})
	got := secret.marks with input as call

	got == {"e1"}
}

test_result if {
	call := fixture.call({"result": {"secrets": [{"name": "github-pat"}]}})
	got := secret.marks with input as call

	got == {"call"}
}

test_silent[name] if {
	some name, parts in {
		"names only": {"reads": [{"withheld": true, "kinds": ["secret_file"]}]},
		"an absent file": {"reads": [{"exists": false, "shown": true, "kinds": ["secret_file"]}]},
		"listing the environment": {"gets": [{"name": "*", "shown": true}]},
		"a clean result": {"result": {"secrets": []}},
	}
	call := fixture.call(parts)

	secret.marks == set() with input as call
}
