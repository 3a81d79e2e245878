# METADATA
# description: What Guard cannot read does not pass as harmless.
# custom:
#   level: deny
#   denies: Input past a limit; a known tool's call that lacks the field that says what it does.
#   asks: Shell that does not parse.
#   instead: Mend the syntax, or split the work into smaller calls.
#   why: A shell runs the lines before a syntax error, and no rule can judge what was not read.
#   story:
#     steps:
#       - {run: 'echo "unclosed', want: ask, rule: unparsed}
package guard.rules.unparsed

findings contains object.union({"at": gap.id}, _trouble(gap)) if some gap in input.gaps

_trouble(gap) := {"level": "ask", "reason": reason, "fix": "Mend the syntax and try again."} if {
	gap.kind == "syntax"
	reason := sprintf("does not parse, so what it would do is unknown: %s", [gap.detail])
} else := {"reason": reason, "fix": "Split the work into smaller calls."} if {
	gap.kind == "limit"
	reason := sprintf("is past a limit of what Guard reads: %s", [gap.detail])
} else := {
	"reason": sprintf("cannot be read: %s", [gap.detail]),
	"fix": "Call the tool with all of its fields.",
}
