# METADATA
# description: Whatever strangers can write, such as web pages, downloads, issues and mail.
package guard.labels.untrusted

import data.guard.lib.hosts

marks contains send.id if {
	some send in input.sends
	send.fetches == true
	not hosts.loopback(send)
}

# The reply to a post is content, as a search's is, unless it is too short to be more than an acknowledgement.
marks contains send.id if {
	input.result.words >= 12
	some send in input.sends
	send.channel == "http"
	not hosts.loopback(send)
}

marks contains "call" if input.result.stranger == true
