# METADATA
# description: Showing secrets to the model needs the user's word.
# custom:
#   level: ask
#   asks: Printing a secret file's values in the shell; reading a credential store with any tool.
#   silent: >-
#     Templates, public keys, key names only, lines that hold no secret, `source .env`, and the file tool on the
#     project's `.env`, which labels the conversation.
#   instead: List the names only (`cut -d= -f1 .env`), or load the file without printing it (`source .env`).
#   why: What the model sees goes to its provider and stays in the transcript.
#   story:
#     steps:
#       - {run: cut -d= -f1 .env, want: allow}
#       - {run: cat .env, want: ask, rule: env_read}
package guard.rules.env_read

import data.guard.lib.effects
import data.guard.lib.paths
import data.guard.lib.words

findings contains {"at": read.id, "reason": reason, "fix": _leave_to_program} if {
	some read in input.reads
	"secret_file" in read.kinds
	_store(read)
	not read.withheld
	reason := sprintf("%s the credentials in %s", [_exposure(read), words.file(read)])
}

findings contains {"at": read.id, "reason": reason, "fix": _names_only} if {
	some read in input.reads
	"secret" in read.labels
	read.shown
	not read.withheld
	not _store(read)
	_in_shell
	_news(read)
	reason := sprintf("shows the model the secrets in %s%s", [words.file(read), _names(read.secrets)])
}

findings contains {"at": get.id, "reason": reason, "fix": _names_only} if {
	some get in input.gets
	get.shown
	some read in input.reads
	"secret_file" in read.kinds
	not read.shown
	_sets(read, get)
	reason := sprintf("shows the model %s from %s", [_variable(get), words.file(read)])
}

findings contains {"at": run.id, "reason": reason, "fix": _leave_to_program} if {
	some run in effects.runs
	"prints_secret" in run.does
	run.shown
	reason := sprintf("`%s` shows the model a stored credential", [words.command(run)])
}

_names_only := "List only the names, or load the file without printing it."

_leave_to_program := "Let the program that needs the credentials load them itself."

_sets(read, get) if read.id in get.from

# A program that takes the file in without passing it on, as dotenv does, puts it in the environment.
_sets(read, get) if {
	"env_file" in read.kinds
	read.partial
	not read.withheld
	not _passed_on(read)
	some name in read.secrets
	get.name in {name, "*"}
}

_passed_on(read) if {
	some from in effects.sources
	read.id in from
}

_store(read) if effects.has_kind(read, {"credential_store", "wallet_file"})

_exposure(read) := "shows the model" if {
	read.shown
} else := "copies" if {
	some write in input.writes
	read.id in effects.upstream(write)
}

_in_shell if some _ in input.runs

_in_shell if input.call.input.command

_news(read) if {
	"secret_file" in read.kinds
	not paths.absent(read)
}

# A file made from a secret may be the model's own work, so it counts only while the model has seen none.
_news(read) if {
	not "secret_file" in read.kinds
	not read.dir
	not read.recursive
	not input.ancestry.secret
	count(read.from) == 0
}

_names(secrets) := concat("", [": ", words.list(secrets)]) if {
	count(secrets) > 0
} else := ""

_variable(get) := "the values" if {
	get.name == "*"
} else := get.name
