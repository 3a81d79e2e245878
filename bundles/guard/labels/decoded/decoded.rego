# METADATA
# description: The output of a decoder such as base64 -d.
package guard.labels.decoded

import data.guard.lib.effects

marks contains run.id if {
	some run in effects.runs
	"decodes" in run.does
}
