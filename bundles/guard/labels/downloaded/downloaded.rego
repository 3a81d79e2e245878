# METADATA
# description: What came from the network other than through git, a package manager or the user's own servers.
package guard.labels.downloaded

marks contains send.id if {
	some send in input.sends
	send.channel in {"http", "socket", "dns", "forge", "gist"}
}
