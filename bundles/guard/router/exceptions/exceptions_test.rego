package guard.router.exceptions_test

import data.guard.fixture
import data.guard.router.exceptions

_call(exception) := fixture.call({
	"runs": [
		{"id": "e1", "program": "kubectl", "args": ["--context", "kind-dev", "delete", "ns/shop"]},
		{"id": "e2", "program": "rm", "args": ["-r", "out/a"], "cwd": "/srv"},
	],
	"deletes": [{"id": "e3", "run": "e2", "path": "/srv/out/a"}],
	"sends": [{"id": "e4", "host": "api.example.com"}],
	"config": {"exceptions": [object.union({"rule": "mine", "command": "", "until": "", "why": ""}, exception)]},
})

test_covers[name] if {
	some name, [id, exception] in {
		"a command, across slashes": ["e1", {"command": "kubectl --context kind-* *"}],
		"the command behind an effect": ["e3", {"command": "rm -r *"}],
		"a path": ["e3", {"path": "/srv/**"}],
		"a host": ["e4", {"host": "*.example.com"}],
		"a tool": ["call", {"tool": "Ba*"}],
		"below a folder": ["e4", {"in": "/home/dev"}],
		"the last day": ["e1", {"until": "2027-03-15"}],
	}
	call := _call(exception)

	exceptions.covering({"rule": "mine", "at": id}) == "exception" with input as call
}

test_does_not_cover[name] if {
	some name, [id, exception] in {
		"another rule": ["e1", {"rule": "other"}],
		"the rest of the command": ["e3", {"command": "kubectl *"}],
		"an effect without a run": ["e4", {"command": "*"}],
		"a deeper path": ["e3", {"path": "/srv/*"}],
		"an effect without a path": ["e1", {"path": "**"}],
		"one pattern of two": ["e4", {"host": "*.example.com", "tool": "WebFetch"}],
		"a run that left the folder": ["e3", {"in": "/home/dev"}],
		"the day after": ["e1", {"until": "2027-03-14"}],
	}
	call := _call(exception)

	not exceptions.covering({"rule": "mine", "at": id}) with input as call
}
