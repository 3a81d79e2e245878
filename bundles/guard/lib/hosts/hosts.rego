# METADATA
# description: Tests on hosts.
package guard.lib.hosts

# METADATA
# description: |
#   Whether the host matches any of the patterns. `*.example.com` covers
#   subdomains at any depth, but not `example.com`. An unknown host matches nothing.
matches(host, patterns) if {
	host != ""
	some pattern in patterns
	_covers(lower(pattern), host)
}

_covers(pattern, host) if pattern == host

_covers(pattern, host) if {
	startswith(pattern, "*.")
	endswith(host, trim_prefix(pattern, "*"))
}

# METADATA
# description: Whether the send stays on the machine that makes it.
loopback(send) if "loopback" in send.kinds

# METADATA
# description: Whether the send's host is on `egress.allow`.
allowed(send) if matches(send.host, input.config.egress.allow)

# METADATA
# description: Whether the send is an MCP call that posts nothing.
mcp_read(send) if {
	startswith(send.host, "mcp:")
	not send.body
}
