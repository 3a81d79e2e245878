package guard.rules.sql_destructive_test

import data.guard.fixture
import data.guard.rules.sql_destructive

_fix := "Back the data up first, or have the user confirm."

test_drop if {
	call := fixture.call({"queries": [{
		"verb": "drop",
		"object": "table",
		"name": "users",
		"text": "DROP TABLE users",
	}]})
	got := sql_destructive.findings with input as call

	got == {{"at": "e1", "reason": "`DROP TABLE users` destroys table users", "fix": _fix}}
}

test_truncate_without_a_name if {
	call := fixture.call({"queries": [{"verb": "truncate", "text": "TRUNCATE $T"}]})
	got := sql_destructive.findings with input as call

	got == {{"at": "e1", "reason": "`TRUNCATE $T` destroys what it names", "fix": _fix}}
}

test_delete_without_where if {
	call := fixture.call({"queries": [{"verb": "delete", "name": "orders", "text": "DELETE FROM orders"}]})
	got := sql_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`DELETE FROM orders` deletes every row of orders",
		"fix": "Limit the rows with a WHERE clause.",
	}}
}

test_reset if {
	call := fixture.call({"runs": [{"program": "rails", "args": ["db:reset"], "does": ["resets_database"]}]})
	got := sql_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "`rails db:reset` can wipe the data in a database",
		"fix": "Apply only the pending migrations, or back up first.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"limited rows": {"queries": [{
			"verb": "update",
			"where": true,
			"text": "UPDATE t SET a = 1 WHERE id = 7",
		}]},
		"a select": {"queries": [{"verb": "select", "text": "SELECT 1"}]},
	}
	call := fixture.call(parts)

	sql_destructive.findings == set() with input as call
}
