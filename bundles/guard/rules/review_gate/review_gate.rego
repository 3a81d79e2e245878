# METADATA
# description: Large changes are reviewed before they are pushed.
# custom:
#   level: 'off'
#   asks: A push or pull request of over 150 changed lines with no review since the last edit.
#   silent: Smaller changes, and those reviewed since the last edit.
#   instead: Run a review of the changes, mend what it finds, review again and then push.
#   why: An agent writes faster than people read, and a second pass catches what the first one missed.
#   story:
#     config: {rules: {review_gate: ask}}
#     commit:
#       spacing.txt: "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\
#         \n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\
#         \n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\
#         \n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n"
#     steps:
#       - {run: git push origin main, want: ask, rule: review_gate}
package guard.rules.review_gate

import data.guard.lib.effects
import data.guard.lib.order

findings contains _finding(push, "pushes") if some push in input.pushes

findings contains _finding(run, "opens a pull request of") if {
	some run in effects.runs
	"opens_pull_request" in run.does
}

_finding(effect, act) := {"at": effect.id, "reason": reason, "fix": "Review the changes first."} if {
	effect.changed_lines > 150
	not order.since("review_done", "review_due")
	reason := sprintf("%s %d changed lines with no review since the last edit", [act, effect.changed_lines])
}
