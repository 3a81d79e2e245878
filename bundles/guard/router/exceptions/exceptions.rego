# METADATA
# description: Matches the exceptions in the settings against one finding's effect.
package guard.router.exceptions

import data.guard.lib.effects
import data.guard.lib.hosts
import data.guard.lib.paths

# METADATA
# description: Names the first exception that covers the finding. Undefined if none does.
covering(finding) := [_name(exception) |
	some exception in input.config.exceptions
	exception.rule == finding.rule
	_covers(exception, object.get(effects.by_id, finding.at, {}))
][0]

_name(exception) := concat(": ", ["exception", exception.why]) if {
	exception.why != ""
} else := "exception"

_covers(exception, effect) if {
	every key, pattern in object.remove(exception, ["rule", "why"]) {
		_matches(key, pattern, effect)
	}
}

_matches(_, "", _)

_matches("command", pattern, effect) if glob.match(pattern, null, effects.command_line(effects.cause(effect)))

_matches("path", pattern, effect) if paths.matches(effect.path, [pattern])

_matches("host", pattern, effect) if hosts.matches(effect.host, [pattern])

_matches("tool", pattern, _) if glob.match(pattern, null, input.call.tool)

_matches("in", folder, effect) if paths.within(_folder(effect), folder)

_matches("until", day, _) if substring(input.now, 0, 10) <= day

_folder(effect) := run.cwd if {
	run := effects.cause(effect)
} else := input.call.cwd
