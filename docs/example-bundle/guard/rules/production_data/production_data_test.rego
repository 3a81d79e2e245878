package guard.rules.production_data_test

import data.guard.fixture
import data.guard.rules.production_data

_levels(host, verb) := {object.get(finding, "level", "deny") |
	call := fixture.call({
		"sends": [{"id": "e2", "run": "e1", "host": host, "channel": "database"}],
		"queries": [{"id": "e3", "run": "e1", "verb": verb}],
	})
	some finding in production_data.findings with input as call
}

test_a_look_asks if _levels("db.prod.acme.example", "select") == {"ask"}

test_a_change_is_denied if _levels("db.prod.acme.example", "update") == {"ask", "deny"}

test_staging_is_free if _levels("db.staging.acme.example", "update") == set()
