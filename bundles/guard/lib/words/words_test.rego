package guard.lib.words_test

import data.guard.fixture
import data.guard.lib.words

test_file[want] if {
	some want, read in {
		"src/app.py": {"path": "/home/dev/shop/src/app.py"},
		"~/shopping": {"path": "/home/dev/shopping"},
		"/etc/hosts": {"path": "/etc/hosts"},
		"$DIR/a": {"spelled": "$DIR/a"},
		"/srv on db1": {"path": "/srv", "spelled": "/srv", "machine": "db1"},
		"an unknown path": {},
	}
	call := fixture.call({"reads": [read]})

	words.file(call.reads[0]) == want with input as call
}

test_command_of_a_tool if {
	call := fixture.call({"call": {"tool": "Write"}, "writes": [{}]})

	words.command(call.writes[0]) == "Write" with input as call
}

test_shorten if {
	words.shorten("überlang", 4) == "über…"
	words.shorten("login --token abcdef", 17) == "login --token …"
}

test_amount_past_the_bound if words.amount({"count": 200, "more": true}, "file", "files") == "over 200 files"

test_origin_without_a_target if words.origin({"target": "", "tool": "WebSearch"}) == "WebSearch"

test_list if words.list({"d", "c", "b", "a"}) == "a, b, c, …"
