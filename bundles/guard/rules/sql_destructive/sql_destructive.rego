# METADATA
# description: Dropping or emptying a database needs the user's word.
# custom:
#   level: ask
#   asks: >-
#     `DROP`, `TRUNCATE`, and `DELETE` or `UPDATE` without `WHERE`, through a client or a tool call;
#     migration tools' resets.
#   silent: SQL that is only text, such as a search pattern or a new migration file.
#   instead: Limit the rows with `WHERE`, or write a migration that the user can review.
#   why: The command does not say whether the database is a scratch copy or the only one.
#   story:
#     steps:
#       - {run: grep -rn 'DROP TABLE' src, want: allow}
#       - {run: sqlite3 shop.db 'DELETE FROM orders', want: ask, rule: sql_destructive}
package guard.rules.sql_destructive

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": query.id, "reason": reason, "fix": "Back the data up first, or have the user confirm."} if {
	some query in input.queries
	query.verb in {"drop", "truncate"}
	reason := sprintf("`%s` destroys %s", [words.shorten(query.text, 80), _target(query)])
}

findings contains {"at": query.id, "reason": reason, "fix": "Limit the rows with a WHERE clause."} if {
	some query in input.queries
	query.verb in {"delete", "update"}
	not query.where
	reason := sprintf("`%s` %ss every row of %s", [words.shorten(query.text, 80), query.verb, _target(query)])
}

findings contains {"at": run.id, "reason": reason, "fix": "Apply only the pending migrations, or back up first."} if {
	some run in effects.runs
	"resets_database" in run.does
	reason := sprintf("`%s` can wipe the data in a database", [words.command(run)])
}

_target(query) := trim_space(concat(" ", [query.object, query.name])) if {
	query.name != ""
} else := "what it names"
