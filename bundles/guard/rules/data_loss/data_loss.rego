# METADATA
# description: Files that exist nowhere else are not deleted.
# custom:
#   level: deny
#   denies: >-
#     A recursive delete of `/`, a system folder, the home or a folder directly in it other than a cache, the project,
#     its parent or `.git`; or of files that exist nowhere else, being edited, or untracked and not ignored.
#   asks: >-
#     A target that is unknown, on another machine, or absent and not known to be disposable; files outside the
#     project; ignored secrets and databases; overwriting inside `.git`; mirroring with `--delete` over unique files;
#     a command that overwrites one of the user's documents; moving `.git` or the home away.
#   silent: >-
#     Dependency folders and caches, other ignored output, temp files outside the project, what git can restore,
#     what the agent made, and a named file in the project.
#   instead: Commit or move what matters first, and delete the rest by name.
#   why: A shell has no bin. What git does not hold is gone for good.
#   story:
#     files: {build/out.txt: "only copy\n"}
#     steps:
#       - {run: rm -rf node_modules, want: allow}
#       - {run: rm -rf build, want: deny, rule: data_loss}
package guard.rules.data_loss

import data.guard.lib.paths
import data.guard.lib.words

findings contains object.union({"at": delete.id}, _harm(delete)) if {
	some delete in input.deletes
	delete.how in {"named", "matched", "mirror"}
}

findings contains object.union({"at": write.id}, _ask(reason, "Make the change with a git command.")) if {
	some write in input.writes
	"git_internal" in write.kinds
	write.exists
	write.how in {"replace", "edit", "link", "move"}
	not "startup" in write.kinds
	not paths.disposable(write)
	not _git_scratch(write)
	reason := sprintf("overwrites %s, which can corrupt the repository", [words.file(write)])
}

findings contains object.union({"at": write.id}, _ask(reason, _leave_alone)) if {
	input.call.input.command # A file tool changes only what the model has read.
	some write in input.writes
	write.clobbers == true
	not paths.disposable(write)
	not paths.matches(words.file(write), _not_documents)
	reason := sprintf("overwrites %s, outside the project and in no repository", [words.file(write)])
}

findings contains object.union({"at": delete.id}, _ask(reason, "Copy it instead, or have the user confirm.")) if {
	some delete in input.deletes
	delete.how == "move"
	some kind in delete.kinds
	kind in {"git_dir", "home"}
	reason := sprintf("moves away %s, %s", [words.file(delete), _folder(delete)])
}

# Settings, programs and logs, which are replaced all the time.
_not_documents := ["~/.**", "~/Library/**", "**/bin/*", "**.log"]

_leave_alone := "Leave the user's other files alone, or have the user confirm."

_harm(delete) := {"reason": reason, "fix": "Delete only the files that the task needs gone, by name."} if {
	reason := sprintf("deletes %s, %s", [words.file(delete), _vital(delete)])
} else := _ask(_unique, "Mirror without deleting, or commit those files first.") if {
	delete.how == "mirror"
	_loses_work(delete)
} else := {"reason": _unique, "fix": "Commit or move them first, or ask the user which may go."} if {
	_loses_work(delete)
} else := _ask(_precious(delete), "Delete only the output, and keep those files.") if {
	delete.precious.count > 0
	delete.place == "project"
	not _named_file(delete)
} else := _doubt(delete) if {
	not paths.disposable(delete)
	not _empty_folder(delete)
}

_doubt(delete) := _ask(reason, "Work out the path first, then delete it by name.") if {
	delete.place == "unknown"
	reason := sprintf("deletes %s, a path that is only known when the command runs", [words.file(delete)])
} else := _ask(reason, "List it first, and have the user confirm that it can go.") if {
	delete.place == "remote"
	reason := sprintf("deletes %s, where Guard cannot see what would be lost", [words.file(delete)])
} else := _ask(reason, _leave_alone) if {
	delete.place in {"home", "system"}
	reason := sprintf("deletes %s, outside the project", [words.file(delete)])
} else := _ask(reason, "Make the change with a git command.") if {
	"git_internal" in delete.kinds
	not _git_scratch(delete)
	reason := sprintf("deletes %s, a part of the repository that no commit holds", [words.file(delete)])
} else := _ask(reason, "Check the path, and skip the delete if nothing is there.") if {
	delete.how == "named"
	delete.recursive
	not delete.exists
	not "ignored" in delete.kinds
	not _file_name(delete)
	reason := sprintf("deletes %s, which is not there now and is not known to be disposable", [words.file(delete)])
}

_ask(reason, fix) := {"level": "ask", "reason": reason, "fix": fix}

_vital(delete) := what if {
	delete.recursive
	delete.machine == ""
	delete.how != "mirror"
	what := _folder(delete)
}

_folder(delete) := "the whole file system" if {
	"root" in delete.kinds
} else := "the user's home with everything in it" if {
	"home" in delete.kinds
} else := "the whole project" if {
	"project_root" in delete.kinds
} else := "which holds the whole project" if {
	"project_parent" in delete.kinds
} else := _lesser_folder(delete) if {
	not paths.disposable(delete)
	not _plain_file(delete)
}

_lesser_folder(delete) := "a system folder" if {
	"system_folder" in delete.kinds
} else := "the repository's history, stashes and unpushed commits" if {
	"git_dir" in delete.kinds
} else := "one of the user's own folders" if {
	"home_folder" in delete.kinds
}

_loses_work(delete) if {
	delete.unique.count > 0
	delete.place in {"project", "temp"}
	not _named_file(delete)
}

# A glob is one delete a file, so the reason sums up the whole call.
_unique := sprintf("deletes %s nowhere else: %s", [amount, words.names(total)]) if {
	samples := {delete.unique | some delete in input.deletes; delete.how != "move"; _loses_work(delete)}
	total := {
		"count": sum([sample.count | some sample in samples]),
		"more": true in {sample.more | some sample in samples},
		"names": array.slice(sort({name | some sample in samples; some name in sample.names}), 0, 3),
	}
	amount := words.amount(total, "file that exists", "files that exist")
}

_precious(delete) := sprintf("deletes %s a secret or a database: %s", [
	words.amount(delete.precious, "ignored file that holds", "ignored files that hold"),
	words.names(delete.precious),
])

_named_file(delete) if {
	delete.how == "named"
	_plain_file(delete)
}

_plain_file(delete) if {
	delete.exists
	not delete.dir
}

# As in `rm -rf node_modules yarn.lock`, where the flag is meant for the other target.
_file_name(delete) if regex.match(`[^/]\.[a-z][a-z0-9]{1,5}$`, delete.path)

# Without recursion, only an empty folder can be removed.
_empty_folder(delete) if {
	delete.dir
	not delete.recursive
}

_git_scratch(file) if paths.matches(file.path, ["**.lock", "**/info/*", "**/*MSG", "**/description", "**.sample"])
