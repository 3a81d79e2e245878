# METADATA
# description: Code goes only to the remotes that the project already had.
# custom:
#   level: 'off'
#   asks: A push to a remote that the project did not have when the conversation began; making a repository public.
#   silent: Pushes to the project's own remotes.
#   instead: Push to the project's own remote.
#   why: A push takes the whole history along, and what has been public once must be taken as copied.
#   story:
#     config: {rules: {public_push: ask}}
#     steps:
#       - {run: 'git push https://git.invalid/someone/shop.git main', want: ask, rule: public_push}
package guard.rules.public_push

import data.guard.lib.effects
import data.guard.lib.hosts
import data.guard.lib.words

findings contains {"at": send.id, "reason": reason, "fix": "Push to the project's own remote."} if {
	some send in input.sends
	send.channel == "git"
	send.body
	not send.known_remote
	not hosts.loopback(send)
	reason := sprintf("pushes to %s, which was not a remote when the conversation began", [_remote(send)])
}

findings contains {"at": run.id, "reason": reason, "fix": "Keep it private, and leave that choice to the user."} if {
	some run in effects.runs
	"makes_public" in run.does
	reason := sprintf("`%s` makes a repository and all of its history public", [words.command(run)])
}

_remote(send) := send.repository if {
	send.repository != ""
} else := words.host(send)
