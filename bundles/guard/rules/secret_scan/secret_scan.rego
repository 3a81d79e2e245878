# METADATA
# description: Commits that hold a secret are not pushed.
# custom:
#   level: deny
#   denies: A push whose outgoing commits hold a secret.
#   silent: Secrets in ignored files, and in commits that the remote already has.
#   instead: Take the secret out of the unpushed commits, and load it from the environment.
#   why: A pushed secret stays in every clone and fork, even after a later commit removes it.
#   story:
#     steps:
#       - {run: git add -f .env && git commit -m 'Add settings' && git push origin main, want: deny, rule: secret_scan}
package guard.rules.secret_scan

import data.guard.lib.words

findings contains {"at": push.id, "reason": reason, "fix": _fix} if {
	some push in input.pushes
	push.secrets.count > 0
	reason := sprintf("pushes %s: %s", [words.amount(push.secrets, "secret", "secrets"), words.names(push.secrets)])
}

_fix := "Take it out of every unpushed commit, and load it from the environment."
