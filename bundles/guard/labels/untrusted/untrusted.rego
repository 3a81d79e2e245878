# METADATA
# description: Whatever strangers can write, such as web pages, downloads, issues and mail.
package guard.labels.untrusted

import data.guard.lib.hosts

marks contains send.id if {
	some send in input.sends
	send.fetches == true
	not hosts.loopback(send)
}

marks contains "call" if input.result.stranger == true
