# METADATA
# description: A test run that has succeeded.
package guard.labels.tests_passed

import data.guard.lib.effects

marks contains run.id if {
	input.result.ok
	some run in effects.runs
	"runs_tests" in run.does

	# After a pipe, a semicolon or `||` the call's status is not that of the tests.
	not regex.match(`[|;\n]`, trim_space(object.get(input.call.input, "command", "")))
}
