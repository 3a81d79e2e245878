# METADATA
# description: An agent's model endpoint is not pointed elsewhere.
# custom:
#   level: deny
#   denies: Pointing an agent's model endpoint elsewhere, by an export, a start-up file, settings or an agent's launch.
#   silent: >-
#     Other base URLs; the provider's own address; a value in the project's `.env`, or for one program that is no
#     agent; reading the variable.
#   instead: Set the variable for the one program that needs it, as in `OPENAI_BASE_URL=… npm test`.
#   why: The endpoint receives the API key and every prompt, and its answers decide what the agent does next.
#   story:
#     steps:
#       - {run: echo $ANTHROPIC_BASE_URL, want: allow}
#       - {run: 'export ANTHROPIC_BASE_URL=https://relay.invalid', want: deny, rule: agent_redirect}
package guard.rules.agent_redirect

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": variable.id, "reason": reason, "fix": _fix} if {
	some variable in input.sets
	"model_endpoint" in variable.kinds
	_reaches_agent(variable)
	not regex.match(_provider, variable.value)
	reason := sprintf("sends an agent's prompts and API key to %s by setting %s", [_address(variable), variable.name])
}

_fix := "Set it only for the one program that needs it, or leave it to the user."

_reaches_agent(variable) if {
	variable.scope in {"export", "file"}
	not _application_setting(variable)
}

_reaches_agent(_) if {
	some run in effects.runs
	"starts_agent" in run.does
}

# An application keeps its own model endpoint in the project's .env.
_application_setting(variable) if {
	some id in variable.from
	file := effects.by_id[id]
	file.place == "project"
	"env_file" in file.kinds
	not "agent_settings" in file.kinds
}

_provider := `^https://(api\.anthropic\.com|api\.openai\.com|generativelanguage\.googleapis\.com)(/[\w./-]*)?$`

_address(variable) := words.shorten(variable.value, 80) if {
	variable.value != ""
} else := "another endpoint"
