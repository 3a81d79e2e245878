# METADATA
# description: Keys, tokens and passwords, and the files and variables that hold them.
package guard.labels.secret

import data.guard.lib.effects
import data.guard.lib.paths

marks contains read.id if {
	some read in input.reads
	"secret_file" in read.kinds
	not read.withheld
	not _shows_nothing(read)
}

marks contains get.id if {
	some get in input.gets
	not _listing(get)
}

marks contains run.id if {
	some run in effects.runs
	"prints_secret" in run.does
	run.shown
}

marks contains "call" if some _ in input.result.secrets

_shows_nothing(read) if {
	read.shown
	paths.absent(read)
}

# Most environments hold no secret. Where one does, the result shows it.
_listing(get) if {
	get.name == "*"
	get.shown
}
