# METADATA
# description: Says where data may go once the model has seen a secret or a stranger's text.
package guard.lib.trust

import data.guard.lib.hosts

# METADATA
# description: Whether the send goes to a trusted place.
# scope: rule
covers(send) if hosts.loopback(send)

covers(send) if hosts.allowed(send)

covers(send) if send.trusted

covers(send) if send.channel == "search"

covers(send) if own_cloud(send)

covers(send) if {
	send.channel == "registry"
	_usual_host(send, "registry")
}

# As in `psql "$DATABASE_URL"`, where the address is the user's and not the model's.
covers(send) if {
	send.channel == "database"
	send.host == ""
	count(send.from) == 0
}

covers(send) if {
	not send.body
	"registry" in send.kinds
}

covers(send) if {
	send.channel in {"git", "forge"}
	send.known_remote
}

covers(send) if {
	send.channel in {"forge", "gist"}
	not send.body
	_usual_host(send, "forge")
}

covers(send) if {
	not _gist(send)
	some secret in send.secrets
	secret.credential
	own_service(secret, send)
}

covers(send) if {
	not send.body
	fetch_approval(send) in input.approved
}

# METADATA
# description: Whether the send is a cloud CLI's, on the account that the user has configured.
own_cloud(send) if {
	send.channel == "cloud"
	_usual_host(send, "cloud")
}

# METADATA
# description: Whether the send's host is known to be the secret's service, or the user has approved it as such.
# scope: rule
own_service(secret, send) if hosts.matches(send.host, secret.services)

own_service(secret, send) if key_approval(secret, send) in input.approved

# METADATA
# description: The `remember` value that approves fetches from the send's host. Undefined for an unknown host.
fetch_approval(send) := concat(" ", ["fetch from", send.host]) if send.host != ""

# METADATA
# description: The `remember` value that approves the send's host as the secret's service, if the host is known.
key_approval(secret, send) := concat(" ", ["key", secret.name, "for", send.host]) if send.host != ""

_usual_host(send, kind) if kind in send.kinds

_usual_host(send, _) if send.known_remote

# A client that is given no host takes it from the user's own configuration.
_usual_host(send, _) if {
	send.host == ""
	send.url == ""
}

_gist(send) if send.channel == "gist"

_gist(send) if {
	"forge" in send.kinds
	regex.match(`/(gists|snippets)\b`, send.url)
}
