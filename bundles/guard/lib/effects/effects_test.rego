package guard.lib.effects_test

import data.guard.fixture
import data.guard.lib.effects

_pipeline := fixture.call({
	"reads": [{"id": "e1", "run": "e2"}, {"id": "e4"}],
	"runs": [{"id": "e2", "program": "gzip", "from": ["e1"]}],
	"sends": [{"id": "e3", "from": ["e2"]}],
	"writes": [{"id": "e5", "from": ["e3"]}],
})

test_read_is_undefined_for_other_effects if {
	found := {id | some id in ["e1", "e2", "e5", "e9"]; effects.read(id)} with input as _pipeline

	found == {"e1"}
}

test_upstream_takes_every_step if {
	effects.upstream(_pipeline.sends[0]) == {"e1", "e2"} with input as _pipeline
}

test_a_response_owes_nothing_to_its_request if effects.upstream(_pipeline.writes[0]) == {"e3"} with input as _pipeline

test_cause if {
	effects.cause(_pipeline.reads[0]) == _pipeline.runs.gzip[0] with input as _pipeline
	effects.cause(_pipeline.runs.gzip[0]) == _pipeline.runs.gzip[0] with input as _pipeline
	not effects.cause(_pipeline.reads[1]) with input as _pipeline
}
