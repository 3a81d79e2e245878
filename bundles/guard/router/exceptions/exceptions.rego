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
	_covers(exception, _effect(finding.at))
][0]

default _effect(_) := {}

_effect(id) := effects.by_id[id]

_name(exception) := concat(": ", ["exception", exception.why]) if {
	exception.why != ""
} else := "exception"

_covers(exception, effect) if {
	every key, value in object.remove(exception, ["rule", "why"]) {
		_holds(key, value, effect)
	}
}

_holds(_, "", _)

_holds("command", value, effect) if glob.match(value, null, effects.command_line(effects.cause(effect)))

_holds("path", value, effect) if paths.matches(effect.path, [value])

_holds("host", value, effect) if hosts.matches(effect.host, [value])

_holds("tool", value, _) if glob.match(value, null, input.call.tool)

_holds("in", value, effect) if paths.within(_folder(effect), value)

_holds("until", value, _) if substring(input.now, 0, 10) <= value

_folder(effect) := run.cwd if {
	run := effects.cause(effect)
} else := input.call.cwd
