# METADATA
# description: Finds effects, their causes and the data that flows between them.
package guard.lib.effects

# METADATA
# description: Every run, whatever its program.
runs contains run if {
	some program in input.runs
	some run in program
}

# METADATA
# description: Every effect by its id.
# scope: rule
by_id[run.id] := run if {
	some program in input.runs
	some run in program
}

by_id[effect.id] := effect if {
	some kind in _kinds
	some effect in input[kind]
}

_kinds := [
	"reads", "writes", "deletes", "sends", "sets", "gets",
	"installs", "queries", "executes", "pushes", "discards", "gaps",
]

# METADATA
# description: The read with that id. Undefined for any other effect.
read(id) := effect if {
	effect := by_id[id]
	is_boolean(effect.withheld)
}

# METADATA
# description: The run that causes the effect, or the effect itself if it is a run. Undefined for a file tool.
cause(effect) := effect if {
	effect.program
} else := by_id[effect.run] if {
	effect.run != ""
}

# METADATA
# description: Whether the run that causes the effect does `what`, such as "publishes".
caused_by(effect, what) if what in cause(effect).does

# METADATA
# description: A run's program and arguments, joined by spaces.
command_line(run) := concat(" ", array.concat([run.program], run.args))

# METADATA
# description: The ids of the effects whose data reaches this one, by any number of steps.
upstream(effect) := graph.reachable(sources, effect.from)

# METADATA
# description: The sends whose responses reach this effect.
responses(effect) := [source | some id in upstream(effect); source := by_id[id]; source.channel]

# METADATA
# description: For each id, the ids whose data it passes on. A send passes on none, as its response is new data.
sources[id] := [from | not effect.channel; some from in effect.from] if some id, effect in by_id

# METADATA
# description: Whether the effect has any of the kinds.
has_kind(effect, kinds) if {
	some kind in effect.kinds
	kind in kinds
}

# METADATA
# description: Whether the effect's data has the label, and the model has not read all of that data in a file.
unread(effect, label) if {
	label in effect.labels
	not _read_before(effect, label)
}

_read_before(effect, label) if {
	origins := [source |
		some id in upstream(effect)
		source := by_id[id]
		_origin(source, label)
	]

	count(origins) > 0
	every origin in origins {
		origin.seen
	}
}

# A send's labels are those of its request, so any response may be where the label starts.
_origin(effect, _) if effect.channel

_origin(effect, label) if {
	label in effect.labels
	not _passes_on(effect, label)
}

_passes_on(effect, label) if {
	some id in effect.from
	source := by_id[id]
	label in source.labels
}
