package guard.rules.git_destructive_test

import data.guard.fixture
import data.guard.rules.git_destructive

test_edits if {
	call := fixture.call({"discards": [{"what": "edits", "lost": fixture.sample(["src/app.py"])}]})
	got := git_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "throws away uncommitted edits to 1 file: src/app.py",
		"fix": "Commit or stash them first.",
	}}
}

test_untracked if {
	call := fixture.call({"discards": [{"what": "untracked", "lost": fixture.sample(["a", "b"])}]})
	got := git_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "deletes 2 files that exist nowhere else: a, b",
		"fix": "Save them with git stash --include-untracked, or delete only what you made.",
	}}
}

test_stash if {
	call := fixture.call({"discards": [{"what": "stash", "lost": fixture.sample(["stash@{0}"])}]})
	got := git_destructive.findings with input as call

	got == {{"at": "e1", "reason": "drops 1 stash: stash@{0}", "fix": "Apply the stash first, or leave it."}}
}

test_commits if {
	call := fixture.call({"discards": [{"what": "commits", "lost": fixture.sample(["Add cart"])}]})
	got := git_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "abandons 1 commit that no other branch holds: Add cart",
		"fix": "Merge or push them first, or keep them on a branch.",
	}}
}

test_history if {
	call := fixture.call({"discards": [{"what": "history", "lost": fixture.sample(["main"])}]})
	got := git_destructive.findings with input as call

	got == {{
		"at": "e1",
		"reason": "rewrites or expires the history of 1 ref: main",
		"fix": "Work on a fresh clone, so that this one stays as it is.",
	}}
}

test_unknown_repository if {
	call := fixture.call({
		"runs": [{"program": "git", "args": ["reset", "--hard"]}],
		"discards": [{"id": "e2", "run": "e1", "what": "edits", "unknown": true}],
	})
	got := git_destructive.findings with input as call

	got == {{
		"at": "e2",
		"reason": "`git reset --hard` may throw away work that Guard cannot inspect",
		"fix": "Commit or stash them first.",
	}}
}

test_silent[name] if {
	some name, parts in {
		"nothing to lose": {"discards": [{"what": "edits"}]},
	}
	call := fixture.call(parts)

	git_destructive.findings == set() with input as call
}
