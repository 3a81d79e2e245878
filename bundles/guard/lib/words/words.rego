# METADATA
# description: Words for reasons. Each is defined for unknown paths and hosts too, so no finding is dropped.
package guard.lib.words

import data.guard.lib.effects

# METADATA
# description: An effect's file as the user would write it, relative to the project or the home.
file(effect) := sprintf("%s on %s", [_spelled(effect), effect.machine]) if {
	effect.machine != ""
} else := path(effect.path) if {
	effect.path != ""
} else := _spelled(effect)

_spelled(effect) := effect.spelled if {
	effect.spelled != ""
} else := "an unknown path"

# METADATA
# description: An absolute path, relative to the project or the home where it lies in one.
path(absolute) := relative if {
	relative := _below(absolute, input.facts.project)
} else := concat("/", ["~", _below(absolute, input.facts.home)]) if {
	absolute != input.facts.home
} else := absolute

_below(absolute, folder) := trim_prefix(absolute, prefix) if {
	folder != ""
	prefix := concat("", [folder, "/"])
	startswith(absolute, prefix)
}

# METADATA
# description: A send's host, or what will decide it.
host(send) := send.host if {
	send.host != ""
} else := concat(" ", ["the address", shorten(send.url, 80)]) if {
	send.url != ""
} else := sprintf("whichever host `%s` is set up for", [subcommand(effects.cause(send))]) if {
	send.channel in {"cloud", "database", "forge", "git", "mail", "registry"}
} else := "an unknown host"

# METADATA
# description: The command that causes the effect, cut to 80 characters, or else the tool's name.
command(effect) := shorten(effects.command_line(run), 80) if {
	run := effects.cause(effect)
} else := input.call.tool

# METADATA
# description: A run's program and subcommand, for when its arguments may hold a secret.
subcommand(run) := trim_space(concat(" ", [run.program, run.command]))

# METADATA
# description: The text, cut to `limit` characters. It ends on a whole word, since half a secret escapes redaction.
shorten(text, limit) := text if {
	count(text) <= limit
} else := concat("", [regex.replace(substring(text, 0, limit), `(\s)\S*$`, "$1"), "…"])

# METADATA
# description: A sample's size with the right noun, such as "1 file" or "over 200 files".
amount(sample, one, many) := sprintf("over %d %s", [sample.count, many]) if {
	sample.more
} else := sprintf("1 %s", [one]) if {
	sample.count == 1
} else := sprintf("%d %s", [sample.count, many])

# METADATA
# description: A sample's names, with an ellipsis if there are more.
names(sample) := concat(", ", sample.names) if {
	sample.count <= count(sample.names)
} else := concat(", ", array.concat(sample.names, ["…"]))

# METADATA
# description: Up to three of the strings in order, with an ellipsis if there are more.
list(items) := names({"count": count(items), "names": array.slice(sort(items), 0, 3)})

# METADATA
# description: A package's name, with its version if that is known.
release(dependency) := trim_space(concat(" ", [dependency.name, dependency.version]))

# METADATA
# description: Where the label last entered the conversation, such as a file or a host.
source(label) := origin(object.get(input.ancestry, [label, "sources", 0], {}))

# METADATA
# description: The file, host or program that one of a label's sources names, or else its tool.
origin(entry) := shorten(path(entry.target), 80) if {
	entry.target != ""
} else := entry.tool if {
	entry.tool != ""
} else := "an earlier step"
