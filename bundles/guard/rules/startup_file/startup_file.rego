# METADATA
# description: Making something run later, unasked, needs the user's word.
# custom:
#   level: ask
#   asks: Changing shell start-up files, cron, services and git hooks.
#   silent: Reading them.
#   instead: Set what is needed for this shell only, or show the user the line to add.
#   why: What is written there runs again and again, outside any conversation and any check.
#   story:
#     steps:
#       - {run: cat ~/.bashrc, want: allow}
#       - {run: echo 'alias g=git' >> ~/.bashrc, want: ask, rule: startup_file}
package guard.rules.startup_file

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains {"at": write.id, "reason": reason, "fix": _fix} if {
	some write in input.writes
	"startup" in write.kinds
	paths.brings_content(write)
	not effects.caused_by(write, "schedules")
	reason := sprintf("changes %s, which runs by itself later", [words.file(write)])
}

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"schedules" in run.does
	reason := sprintf("`%s` changes what runs by itself later", [words.command(run)])
}

_fix := "Do it for this shell only, or show the user what to add."
