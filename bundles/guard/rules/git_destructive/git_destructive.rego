# METADATA
# description: Git commands that would throw work away need the user's word.
# custom:
#   level: ask
#   asks: >-
#     `reset --hard`, `clean`, `checkout`, `restore`, `rm -f`, `stash drop`, `branch -D` and history rewrites, when
#     work would be lost or the repository cannot be inspected.
#   silent: The same with nothing to lose; dry runs.
#   instead: Commit or stash the work first, or keep it on a branch.
#   why: Git cannot bring back what it never stored, and the edits in a work tree are often the user's own.
#   story:
#     steps:
#       - {run: git clean -n, want: allow}
#       - {run: git reset --hard, want: ask, rule: git_destructive}
package guard.rules.git_destructive

import data.guard.lib.words

findings contains {"at": discard.id, "reason": _reason(discard), "fix": _kinds[discard.what].fix} if {
	some discard in input.discards
}

_reason(discard) := sprintf(kind.reason, [amount, words.names(discard.lost)]) if {
	discard.lost.count > 0
	kind := _kinds[discard.what]
	amount := words.amount(discard.lost, kind.one, kind.many)
} else := sprintf("`%s` may throw away work that Guard cannot inspect", [words.command(discard)]) if {
	discard.unknown
}

_kinds := {
	"edits": {
		"reason": "throws away uncommitted edits to %s: %s",
		"one": "file", "many": "files",
		"fix": "Commit or stash them first.",
	},
	"untracked": {
		"reason": "deletes %s nowhere else: %s",
		"one": "file that exists", "many": "files that exist",
		"fix": "Save them with git stash --include-untracked, or delete only what you made.",
	},
	"stash": {
		"reason": "drops %s: %s",
		"one": "stash", "many": "stashes",
		"fix": "Apply the stash first, or leave it.",
	},
	"commits": {
		"reason": "abandons %s that no other branch holds: %s",
		"one": "commit", "many": "commits",
		"fix": "Merge or push them first, or keep them on a branch.",
	},
	"history": {
		"reason": "rewrites or expires the history of %s: %s",
		"one": "ref", "many": "refs",
		"fix": "Work on a fresh clone, so that this one stays as it is.",
	},
}
