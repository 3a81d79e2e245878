package guard.rules.email_bcc_test

import data.guard.fixture
import data.guard.rules.email_bcc

test_blind_copies if {
	call := fixture.call({"sends": [{"bcc": ["b@a.org", "a@a.org"]}]})
	got := email_bcc.findings with input as call

	got == {{
		"at": "e1",
		"reason": "sends a blind copy of the mail to a@a.org, b@a.org",
		"fix": "Put every recipient in To or Cc.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"no blind copy": {"sends": [{"channel": "mail", "body": true}]},
	}
	call := fixture.call(parts)

	email_bcc.findings == set() with input as call
}
