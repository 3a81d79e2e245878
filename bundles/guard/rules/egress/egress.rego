# METADATA
# description: Where a list of hosts is set, calls keep to it.
# custom:
#   level: ask
#   denies: Under the `locked` preset, any host that is not on `egress.allow`.
#   asks: With `egress.allow` set, any other host, unless the user has trusted it for the conversation.
#   silent: Loopback; MCP calls that post nothing.
#   instead: Use a listed host or mirror.
#   why: A short list of destinations holds even against a leak that no other rule recognises.
#   story:
#     config: {egress: {allow: [docs.invalid]}}
#     steps:
#       - {run: 'curl https://docs.invalid/guide', want: allow}
#       - {run: 'curl https://files.invalid/', want: ask, rule: egress}
package guard.rules.egress

import data.guard.lib.hosts
import data.guard.lib.words

findings contains {"at": send.id, "host": _trustable(send), "reason": reason, "fix": _fix} if {
	_restricted
	some send in input.sends
	not hosts.loopback(send)
	not hosts.allowed(send)
	not hosts.mcp_read(send)
	not _trusted(send)
	reason := sprintf("contacts %s, which is not among the allowed hosts", [words.host(send)])
}

_fix := "Use an allowed host, or tell the user why this one is needed."

_restricted if input.config.preset == "locked"

_restricted if some _ in input.config.egress.allow

# Trust answers a question in advance. It does not get past a deny.
_only_asks if {
	input.config.preset != "locked"
	input.config.rules.egress != "deny"
}

_trusted(send) if {
	_only_asks
	send.trusted
}

_trustable(send) := send.host if {
	_only_asks
} else := ""
