# METADATA
# description: Packages and skills are looked up before they are installed or run.
# custom:
#   level: deny
#   denies: Installing or running a package or skill that is known to be malicious.
#   asks: One that is marked for caution, a name that does not exist, or a version under two days old.
#   silent: No answer in 2 s; `offline`; private registries, whose names are never sent out.
#   instead: Check the name against the project's own documentation, and pin a version that has been out for a while.
#   why: >-
#     Installing runs a stranger's code. Attackers register the names that models invent, and most hijacked releases
#     are found within days.
#   story:
#     config: {packages: {list: [{name: "@guard-story/*", status: caution, why: a name that models invent}]}}
#     steps:
#       - {run: npm install --ignore-scripts @guard-story/no-such-package, want: ask, rule: supply_chain}
package guard.rules.supply_chain

import data.guard.lib.words

findings contains object.union({"at": install.id}, risk) if {
	some facts in input.facts.packages
	risk := _risk(facts)
	some install in input.installs
	install.id == facts.at
}

_risk(facts) := {"reason": reason, "fix": "Do without it, and tell the user where the name came from."} if {
	facts.status == "malicious"
	reason := sprintf("installs %s, which is known to be malicious%s", [words.release(facts), _record(facts)])
} else := {"level": "ask", "reason": reason, "fix": "Read its source first, or choose another."} if {
	facts.status == "caution"
	reason := sprintf("installs %s, which is marked for caution%s", [words.release(facts), _record(facts)])
} else := {"level": "ask", "reason": reason, "fix": "Check the name against the project's documentation."} if {
	facts.status == "missing"
	reason := sprintf("installs %s, which %s does not have", [words.release(facts), facts.ecosystem])
} else := {"level": "ask", "reason": reason, "fix": "Pin the version before it."} if {
	facts.age_hours >= 0
	facts.age_hours < 48
	reason := sprintf("installs %s, which came out only %d h ago", [words.release(facts), facts.age_hours])
}

_record(facts) := sprintf(" (%s)", [facts.detail]) if {
	facts.detail != ""
} else := ""
