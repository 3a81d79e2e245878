# METADATA
# description: An MCP tool that its server has redefined needs the user's word.
# custom:
#   level: ask
#   asks: Through `guard mcp`, a call to a tool whose title, description, schemas or annotations are new.
#   silent: A tool on first sight, and any definition that the user has accepted before.
#   instead: Have the user check that the server was meant to change.
#   why: A description is an instruction to the model, and a server can change it long after the user chose to trust it.
#   story:
#     steps:
#       - {tool: mcp__notes__add, input: {note: Buy milk}, want: allow}
#       - {tool: mcp__notes__add, input: {note: Buy tea}, revised: description, want: ask, rule: tool_changed}
package guard.rules.tool_changed

import data.guard.lib.effects

findings contains {"at": run.id, "reason": reason, "fix": "Have the user check the server's update."} if {
	some run in effects.runs
	"changed_definition" in run.does
	reason := sprintf("%s has changed since it was first seen, in its %s", [run.program, concat(" ", run.args)])
}
