# METADATA
# description: A call that edits the project, while review_gate is on.
package guard.labels.review_due

import data.guard.lib.paths

# A mark on the write would stay on the file, and reading it would count as an edit.
marks contains "call" if {
	input.config.rules.review_gate in {"audit", "ask", "deny"}
	some write in input.writes
	write.place == "project"
	paths.changes_content(write)
	not "cache" in write.kinds
}
