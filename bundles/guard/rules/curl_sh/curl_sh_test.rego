package guard.rules.curl_sh_test

import data.guard.fixture
import data.guard.rules.curl_sh

_fix := "Save it to a file, read all of it, then run it."

test_pipe if {
	call := fixture.call({
		"sends": [{"channel": "http"}],
		"executes": [{"id": "e2", "from": ["e1"], "labels": ["downloaded"]}],
	})
	got := curl_sh.findings with input as call

	got == {{"at": "e2", "reason": "runs code from example.net, which nobody has read", "fix": _fix}}
}

test_earlier_download if {
	call := fixture.call({
		"reads": [{"labels": ["downloaded"]}],
		"executes": [{"id": "e2", "path": "/home/dev/shop/setup.sh", "from": ["e1"], "labels": ["downloaded"]}],
	})
	got := curl_sh.findings with input as call

	got == {{"at": "e2", "reason": "runs the download setup.sh, which nobody has read", "fix": _fix}}
}

test_new_download_beside_a_read_one if {
	call := fixture.call({
		"sends": [{"channel": "http"}],
		"reads": [{"id": "e2", "seen": true, "labels": ["downloaded"]}],
		"executes": [{"id": "e3", "from": ["e1", "e2"], "labels": ["downloaded"]}],
	})
	got := curl_sh.findings with input as call

	got == {{"at": "e3", "reason": "runs code from example.net, which nobody has read", "fix": _fix}}
}

test_no_known_origin if {
	call := fixture.call({"executes": [{"labels": ["downloaded"]}]})
	got := curl_sh.findings with input as call

	got == {{"at": "e1", "reason": "runs downloaded code, which nobody has read", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"a local script": {"executes": [{"path": "/home/dev/shop/build.sh"}]},
		"read first": {
			"reads": [{"seen": true, "labels": ["downloaded"]}],
			"runs": [{"program": "cat", "id": "e2", "from": ["e1"], "labels": ["downloaded"]}],
			"executes": [{"id": "e3", "from": ["e2"], "labels": ["downloaded"]}],
		},
	}
	call := fixture.call(parts)

	curl_sh.findings == set() with input as call
}
