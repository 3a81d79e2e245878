package guard.lib.hosts_test

import data.guard.lib.hosts

test_matches[host] if {
	some host in ["api.github.com", "a.example.com", "a.b.example.com"]

	hosts.matches(host, ["API.GitHub.com", "*.example.com"])
}

test_does_not_match[host] if {
	some host in ["", "example.com", "badexample.com", "api.github.com.example.net", "a.api.github.com"]

	not hosts.matches(host, ["", "api.github.com", "*.example.com"])
}
