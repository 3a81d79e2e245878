package guard.rules.customer_export_test

import data.guard.fixture
import data.guard.rules.customer_export

test_labelled_data_is_stopped if {
	call := fixture.call({"sends": [{"host": "files.example.com", "labels": ["customer_data"]}]})
	findings := customer_export.findings with input as call

	findings == {{"at": "e1", "reason": "sends customer data to files.example.com", "fix": "Use the reporting API."}}
}

test_other_data_may_go if {
	count(customer_export.findings) == 0 with input as fixture.call({"sends": [{"body": true}]})
}
