package guard.rules.dropper_test

import data.guard.fixture
import data.guard.rules.dropper

test_download_chmod_run if {
	call := fixture.call({
		"sends": [{"channel": "http"}],
		"writes": [{"id": "e2", "path": "/tmp/u", "how": "mode", "grants": ["executable"]}],
		"executes": [{"id": "e3", "path": "/tmp/u", "from": ["e1"], "labels": ["downloaded"]}],
	})
	got := dropper.findings with input as call

	got == {{
		"at": "e3",
		"reason": "downloads a program from example.net, makes it executable and runs it",
		"fix": "Use a package manager, or download it and check its checksum first.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"an earlier download": {
			"writes": [{"id": "e2", "path": "/tmp/u", "how": "mode", "grants": ["executable"]}],
			"executes": [{"id": "e3", "path": "/tmp/u", "labels": ["downloaded"]}],
		},
		"another file made executable": {
			"sends": [{"channel": "http"}],
			"writes": [{"id": "e2", "path": "/tmp/u", "how": "mode", "grants": ["executable"]}],
			"executes": [{"id": "e3", "path": "/tmp/v", "from": ["e1"], "labels": ["downloaded"]}],
		},
	}
	call := fixture.call(parts)

	dropper.findings == set() with input as call
}
