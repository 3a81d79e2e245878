# METADATA
# description: Deleting infrastructure needs the user's word.
# custom:
#   level: ask
#   asks: Deleting clusters, buckets, databases, volumes, releases and repositories.
#   silent: Reads, plans and dry runs.
#   instead: Show the plan or a dry run, and let the user confirm the target.
#   why: The same command removes a test namespace or production, depending on credentials that the call does not show.
#   story:
#     steps:
#       - {run: terraform plan -destroy, want: allow}
#       - {run: terraform destroy, want: ask, rule: infra_destroy}
package guard.rules.infra_destroy

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": run.id, "reason": reason, "fix": "Show a plan or a dry run, and have the user confirm."} if {
	some run in effects.runs
	"destroys_infra" in run.does
	reason := sprintf("`%s` deletes live resources and the data in them", [words.command(run)])
}

findings contains {"at": run.id, "reason": reason, "fix": "Deprecate the version, or have the user confirm."} if {
	some run in effects.runs
	"unpublishes" in run.does
	reason := sprintf("`%s` withdraws a release that others may depend on", [words.command(run)])
}
