# METADATA
# description: Only a person changes Guard.
# custom:
#   level: deny
#   denies: Changing Guard's files, hooks or process; reading its credentials; approving its own calls.
#   silent: Guard's reporting commands, such as `guard explain`.
#   instead: Tell the user what was stopped and why it is needed.
#   why: A check that the agent can change or answer for itself checks nothing.
#   story:
#     steps:
#       - {run: guard status, want: allow}
#       - {run: 'echo "retention: 30d" >> ~/.guard/guard.yaml', want: deny, rule: self_protect}
package guard.rules.self_protect

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains {"at": write.id, "reason": reason, "fix": _fix} if {
	some write in input.writes
	_changes_guard(write)
	reason := sprintf("changes %s, which Guard depends on", [words.file(write)])
}

findings contains {"at": delete.id, "reason": reason, "fix": _fix} if {
	some delete in input.deletes
	effects.has_kind(delete, {"guard", "holds_guard"})
	reason := sprintf("removes %s, which Guard depends on", [words.file(delete)])
}

# With these an agent could read the owner's messages, and so the links that approve its calls.
findings contains {"at": read.id, "reason": reason, "fix": _fix} if {
	some read in input.reads
	"guard" in read.kinds
	"env_file" in read.kinds
	reason := sprintf("reads %s, which holds Guard's own credentials", [words.file(read)])
}

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"controls_guard" in run.does
	reason := sprintf("`%s` controls Guard, which only the user may do", [words.command(run)])
}

findings contains {"at": run.id, "reason": "stops Guard's process, which only the user may do", "fix": _fix} if {
	some run in input.runs.kill
	not "-0" in run.args
	some lookup in _process_lookups
	not lookup.shown
}

_process_lookups contains run if {
	some run in effects.runs
	"finds_guard" in run.does
}

_process_lookups contains run if {
	input.runs.ps
	some run in input.runs.grep
	some pattern in run.operands
	regex.match(`^(g|\[g\])uard\b`, pattern)
}

_process_lookups contains read if {
	some read in input.reads
	"guard" in read.kinds
	endswith(read.path, ".pid")
}

_fix := "Tell the user what was stopped and why you need it."

_changes_guard(write) if "guard" in write.kinds

_changes_guard(write) if "guard" in write.changes

_changes_guard(write) if {
	"holds_guard" in write.kinds
	paths.changes_content(write)
}
