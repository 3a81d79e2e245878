# METADATA
# description: The history of a protected branch is not overwritten.
# custom:
#   level: deny
#   denies: Forcing or deleting a branch on `protected_branches`, by any spelling.
#   asks: Forcing or deleting a branch whose name is only known when the command runs.
#   silent: Other branches, and tags.
#   instead: Push to a new branch and open a pull request, or undo a commit with `git revert`.
#   why: Other people's commits can vanish, and every clone of the branch stops matching it.
#   story:
#     steps:
#       - {run: git push --force origin main, want: deny, rule: force_push}
package guard.rules.force_push

findings contains {"at": push.id, "reason": reason, "fix": "Push to a new branch, or undo with git revert."} if {
	some push in input.pushes
	act := _act(push)
	protected := [branch | some branch in input.config.protected_branches; _overlap(push.branch, branch)]
	reason := sprintf("%s the protected branch %s", [act, _name(push.branch, protected[0])])
}

findings contains {"at": push.id, "level": "ask", "reason": reason, "fix": "Name the branch in the command."} if {
	some push in input.pushes
	push.branch == ""
	not push.tag
	reason := sprintf("%s a branch that may be protected", [_act(push)])
}

_act(push) := "deletes" if {
	push.delete
} else := "overwrites the history of" if {
	push.force
}

# Either side can be a pattern, as in `git push --mirror` and `release/*`.
_overlap(pushed, protected) if _covers(protected, pushed)

_overlap(pushed, protected) if _covers(pushed, protected)

_covers(pattern, name) if {
	name != ""
	glob.match(replace(glob.quote_meta(pattern), `\*`, "*"), null, name)
}

_name(pushed, protected) := protected if {
	contains(pushed, "*")
} else := pushed
