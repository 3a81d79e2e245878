# METADATA
# description: New dependencies are checked for known vulnerabilities before they are pushed.
# custom:
#   level: 'off'
#   asks: A push that adds a dependency with a known vulnerability.
#   silent: Dependencies that the remote already has; no answer in 2 s; `offline`.
#   instead: Move to a version that has the fix.
#   why: Models choose the versions that they learned, which are often old enough to have published exploits.
#   story:
#     config:
#       rules: {dep_scan: ask}
#       packages: {list: [{name: guard-story, status: malicious, why: a hijacked release}]}
#     commit: {requirements.txt: "guard-story==2.4.1\n"}
#     steps:
#       - {run: git push origin main, want: ask, rule: dep_scan}
package guard.rules.dep_scan

import data.guard.lib.words

findings contains {"at": push.id, "reason": reason, "fix": "Move to a version that has the fix."} if {
	some facts in input.facts.packages
	some push in input.pushes
	push.id == facts.at
	reason := sprintf("pushes a dependency on %s, %s", [words.release(facts), _flaw(facts)])
}

_flaw(facts) := "which is known to be malicious" if {
	facts.status == "malicious"
} else := concat(" ", ["which is affected by", words.list(facts.vulnerabilities)]) if {
	count(facts.vulnerabilities) > 0
}
