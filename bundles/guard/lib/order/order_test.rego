package guard.lib.order_test

import data.guard.lib.order

test_since[name] if {
	some name, [ancestry, want] in {
		"after": [{"tested": {"last": 5}, "edited": {"last": 4}}, true],
		"no edit": [{"tested": {"last": 5}}, true],
		"before": [{"tested": {"last": 3}, "edited": {"last": 4}}, false],
		"the same call": [{"tested": {"last": 4}, "edited": {"last": 4}}, false],
		"neither": [{}, false],
	}

	got := count([1 | order.since("tested", "edited")]) == 1 with input.ancestry as ancestry
	got == want
}
