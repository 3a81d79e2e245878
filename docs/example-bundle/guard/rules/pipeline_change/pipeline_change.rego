# METADATA
# description: A person sees each change to what CI runs, and to who reviews it.
# custom:
#   level: ask
package guard.rules.pipeline_change

import data.guard.lib.paths
import data.guard.lib.words

findings contains _finding(write, "changes") if {
	some write in input.writes
	paths.matches(write.path, data.acme.pipeline_files)
}

findings contains _finding(deleted, "deletes") if {
	some deleted in input.deletes
	paths.matches(deleted.path, data.acme.pipeline_files)
}

_finding(file, verb) := {
	"at": file.id,
	"reason": sprintf("%s %s, which governs the pipeline", [verb, words.file(file)]),
	"fix": "Show the user the change first.",
}
