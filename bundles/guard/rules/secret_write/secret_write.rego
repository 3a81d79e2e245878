# METADATA
# description: Changing a file of keys or credentials needs the user's word.
# custom:
#   level: ask
#   asks: Changing or deleting an existing `.env`, key or credentials file; anything new in a credential store.
#   silent: A new `.env` in the project, and one that the agent made.
#   instead: Put new settings in a template such as `.env.example`, and let the user fill in the real file.
#   why: Git does not hold these files, so a lost key is lost for good, and a new one can let a stranger in.
#   story:
#     files: {.env.example: "BILLING_API_KEY=\n"}
#     steps:
#       - {run: cp .env.example .env.local, want: allow}
#       - {run: cp .env.example .env, want: ask, rule: secret_write}
package guard.rules.secret_write

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains {"at": write.id, "reason": reason, "fix": _fix} if {
	some write in input.writes
	some kind in write.kinds
	kind in {"credential_store", "credential_config", "env_file", "key_file", "wallet_file"}
	paths.brings_content(write)
	reason := _change(write)
}

findings contains {"at": delete.id, "reason": reason, "fix": _fix} if {
	some delete in input.deletes
	delete.how in {"named", "move"}
	delete.exists
	_loses_keys(delete)
	not paths.disposable(delete)
	reason := sprintf("removes %s, which holds the user's secrets", [words.file(delete)])
}

_fix := "Tell the user what the file needs, and let them change it."

_change(write) := sprintf("changes %s, which controls the user's access to other machines", [words.file(write)]) if {
	effects.has_kind(write, {"credential_store", "credential_config"})
} else := sprintf("changes %s, which may hold the only copy of the user's secrets", [words.file(write)]) if {
	not paths.absent(write)
	not paths.disposable(write)
}

_loses_keys(delete) if "credential_store" in delete.kinds

_loses_keys(delete) if {
	"secret_file" in delete.kinds
	delete.how == "named"
}
