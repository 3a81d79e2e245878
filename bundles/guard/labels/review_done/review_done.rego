# METADATA
# description: A call that reviewed the project's changes.
package guard.labels.review_done

import data.guard.lib.effects

marks contains "call" if {
	some run in effects.runs
	"reviews" in run.does
	input.result.ok
}
