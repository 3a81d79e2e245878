# METADATA
# description: No deploy unless tests passed since the last edit.
# custom:
#   level: deny
package guard.rules.tested_deploy

import data.guard.lib.effects
import data.guard.lib.order
import data.guard.lib.words

findings contains {"at": run.id, "reason": reason, "fix": "Run the tests in a call of their own, then deploy."} if {
	some run in effects.runs
	"deploys" in run.does
	_untested
	reason := sprintf("`%s` deploys code that no passing test run has covered", [words.command(run)])
}

_untested if not order.since("tests_passed", "edited")

# The call's own edits are not in the ancestry yet.
_untested if {
	some write in input.writes
	"edited" in write.labels
}
