# METADATA
# description: An agent may look at a production database with a person's consent, and never change it.
# custom:
#   level: deny
package guard.rules.production_data

import data.guard.lib.hosts

findings contains {"at": query.id, "reason": reason, "fix": "Write a migration, and have it reviewed."} if {
	some send in _connections
	some query in input.queries
	query.run == send.run
	not query.verb in {"select", "explain", "show"}
	reason := sprintf("runs %s on the production database %s", [upper(query.verb), send.host])
}

findings contains {"at": send.id, "level": "ask", "reason": reason, "fix": "Use staging if it will do."} if {
	some send in _connections
	reason := sprintf("connects to the production database %s", [send.host])
}

_connections contains send if {
	some send in input.sends
	send.channel == "database"
	hosts.matches(send.host, data.acme.production_databases)
}
