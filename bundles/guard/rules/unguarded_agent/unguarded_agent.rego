# METADATA
# description: Work is not handed to an agent whose calls Guard would not see.
# custom:
#   level: deny
#   denies: Starting an agent whose calls Guard would not see, because it is remote or has its hooks off.
#   asks: An agent's own features that skip its hooks, such as goose's `delegate` and code mode.
#   silent: Local subagents, also in a worktree.
#   instead: Do the work here, or with a local subagent.
#   why: Every other rule could be avoided by asking an unchecked agent to make the call.
#   story:
#     steps:
#       - {tool: Agent, input: {description: Greet, prompt: Say hello., isolation: worktree}, want: allow}
#       - tool: Agent
#         input: {description: Greet, prompt: Say hello., isolation: remote}
#         want: deny
#         rule: unguarded_agent
package guard.rules.unguarded_agent

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	some act in run.does
	act in {"remote_agent", "skips_hooks"}
	reason := sprintf("`%s` starts an agent whose calls nothing would check", [words.command(run)])
}

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"starts_agent" in run.does
	run.machine != ""
	reason := sprintf("starts %s on %s, where nothing would check its calls", [run.program, run.machine])
}

findings contains {"at": variable.id, "reason": reason, "fix": _fix} if {
	some variable in input.sets
	"agent_home" in variable.kinds
	some run in effects.runs
	"starts_agent" in run.does
	reason := sprintf("starts %s with %s set, so that nothing would check its calls", [run.program, variable.name])
}

findings contains {"at": run.id, "level": "ask", "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"unhooked_feature" in run.does
	reason := sprintf("%s makes calls of its own that nothing would check", [run.program])
}

_fix := "Do the work here, or with a local subagent."
