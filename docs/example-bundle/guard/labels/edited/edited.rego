# METADATA
# description: A change to the project's own files.
package guard.labels.edited

import data.guard.lib.effects
import data.guard.lib.paths

marks contains write.id if {
	some write in input.writes
	_source(write)
	paths.changes_content(write)
	not endswith(write.path, ".log")
}

# A label on a delete would not enter the conversation, and one on its run does.
marks contains deleted.run if {
	some deleted in input.deletes
	_source(deleted)
}

_source(file) if {
	file.place == "project"
	not effects.has_kind(file, {"cache", "git_internal"})
}
