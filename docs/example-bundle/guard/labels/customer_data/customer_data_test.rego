package guard.labels.customer_data_test

import data.guard.fixture
import data.guard.labels.customer_data

test_only_exports_are_marked if {
	call := fixture.call({"reads": [
		{"id": "e1", "path": "/home/dev/shop/exports/march.csv"},
		{"id": "e2", "path": "/home/dev/shop/prices.csv"},
	]})

	customer_data.marks == {"e1"} with input as call
}
