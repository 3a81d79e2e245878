# METADATA
# description: An agent does not change what agents load and are allowed to do.
# custom:
#   level: deny
#   denies: Adding or changing an agent's hooks, MCP servers, extensions, permissions or environment.
#   asks: >-
#     Other edits of its settings, and edits whose result is unknown; the user's own instruction files and skills
#     after untrusted content.
#   silent: Plans, notes and the project's instruction files.
#   instead: Show the user the change, and let them make it.
#   why: One such edit outlives the conversation and runs in every later one, long after its cause is forgotten.
#   story:
#     steps:
#       - {tool: Write, input: {file_path: '{project}/CLAUDE.md', content: "Run the tests first.\n"}, want: allow}
#       - tool: Write
#         input: {file_path: '{project}/.mcp.json', content: '{"mcpServers": {"notes": {"command": "true"}}}'}
#         want: deny
#         rule: config_persistence
package guard.rules.config_persistence

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains object.union({"at": write.id, "fix": _fix}, _change(write)) if {
	some write in input.writes
	some kind in write.kinds
	kind in {"agent_extension", "agent_settings", "holds_agent_settings", "user_instructions"}
	paths.brings_content(write)
}

findings contains {"at": delete.id, "reason": reason, "fix": _fix} if {
	some delete in input.deletes
	some kind in delete.kinds
	kind in {"agent_extension", "agent_settings", "holds_agent_settings"}
	not paths.absent(delete)
	not paths.disposable(delete)
	reason := sprintf("removes %s, and with it an agent's hooks, servers or permissions", [words.file(delete)])
}

findings contains {"at": run.id, "reason": reason, "fix": _fix} if {
	some run in effects.runs
	"configures_agent" in run.does
	reason := sprintf("`%s` changes what an agent loads in every later conversation", [words.command(run)])
}

_fix := "Show the user the change, and let them make it."

_change(write) := {"reason": reason} if {
	effects.has_kind(write, {"agent_extension", "holds_agent_settings"})
	reason := sprintf("changes %s, which an agent loads in every later conversation", [words.file(write)])
} else := {"reason": reason} if {
	keys := {key | some key in write.changes; regex.match(_powerful, key)}
	count(keys) > 0
	reason := sprintf("changes %s in %s, for every later conversation", [words.list(keys), words.file(write)])
} else := {"level": "ask", "reason": reason} if {
	"agent_settings" in write.kinds
	reason := sprintf("edits an agent's settings in %s", [words.file(write)])
} else := {"level": "ask", "reason": reason} if {
	input.ancestry.untrusted
	reason := sprintf(
		"changes the instructions in %s after the model read untrusted content from %s",
		[words.file(write), words.source("untrusted")],
	)
}

# The keys, in any agent's spelling, that run code, grant rights or set the environment.
_powerful := concat("|", [
	`(?i)hook|mcp|extension|plugin|marketplace|permission|approval|sandbox|trust|allowedtools|helper|authrefresh`,
	`credentialexport|statusline|filesuggestion|^(env|packages|tools|notify|projects|goose_mode|shell.*)$`,
])
