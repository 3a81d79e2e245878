# METADATA
# description: Publishing a package needs the user's word.
# custom:
#   level: ask
#   asks: Publishing a package.
#   silent: Dry runs.
#   instead: Rehearse with a dry run, and leave the release to the user or to CI.
#   why: A published version is public at once, and most registries never let its number be used again.
#   story:
#     files: {package.json: '{"name": "shop", "version": "1.0.0", "private": true}'}
#     steps:
#       - {run: npm publish --dry-run, want: allow}
#       - {run: npm publish, want: ask, rule: publish}
package guard.rules.publish

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": run.id, "reason": reason, "fix": "Use a dry run, and leave the release to the user."} if {
	some run in effects.runs
	"publishes" in run.does
	reason := sprintf("`%s` publishes a package, which cannot be taken back", [words.command(run)])
}
