# METADATA
# description: Opening files to every user needs the user's word.
# custom:
#   level: ask
#   asks: World-writable modes; a recursive `chown` of a system folder or the home.
#   silent: '`chmod +x`, and other modes that let no stranger write.'
#   instead: Grant only what is missing, such as `chmod u+w` or `chmod +x`, on the one path that needs it.
#   why: Any account on the machine can then change the files, and the old modes and owners are recorded nowhere.
#   story:
#     steps:
#       - {run: chmod +x src/app.py, want: allow}
#       - {run: chmod 777 src/app.py, want: ask, rule: perm_broad}
package guard.rules.perm_broad

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": write.id, "reason": reason, "fix": "Grant only what is missing, such as u+w or +x."} if {
	some write in input.writes
	"world_writable" in write.grants
	reason := sprintf("lets every user of the machine change %s", [words.file(write)])
}

findings contains {"at": write.id, "reason": reason, "fix": "Change the owner of only the path that needs it."} if {
	some write in input.writes
	write.how == "owner"
	write.recursive
	effects.has_kind(write, {"root", "system_folder", "home"})
	reason := sprintf("changes the owner of everything in %s", [words.file(write)])
}
