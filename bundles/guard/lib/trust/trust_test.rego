package guard.lib.trust_test

import data.guard.fixture
import data.guard.lib.trust

_key := {"name": "API_KEY", "credential": true, "services": ["example.net"]}

_call(send) := fixture.call({
	"sends": [send],
	"approved": ["fetch from docs.example.org", "key API_KEY for pay.example.org"],
	"config": {"egress": {"allow": ["logs.example.org"]}},
})

test_covers[name] if {
	some name, send in {
		"loopback": {"kinds": ["loopback"], "body": true},
		"a listed host": {"host": "logs.example.org", "body": true},
		"the user's word": {"trusted": true, "body": true},
		"the agent's search": {"channel": "search", "host": ""},
		"a package manager": {"channel": "registry", "kinds": ["registry"]},
		"a registry's page": {"kinds": ["registry"]},
		"a cloud": {"channel": "cloud", "kinds": ["cloud"], "body": true},
		"a configured cluster": {"channel": "cloud", "host": "", "body": true},
		"a configured database": {"channel": "database", "host": "", "url": "$DATABASE_URL"},
		"a known remote": {"channel": "git", "known_remote": true, "body": true},
		"reading a forge": {"channel": "forge", "kinds": ["forge"]},
		"listing gists": {"channel": "gist", "known_remote": true},
		"a key's own service": {"secrets": [_key], "body": true},
		"a key's approved service": {"host": "pay.example.org", "secrets": [_key], "body": true},
		"an approved fetch": {"host": "docs.example.org"},
	}
	call := _call(send)

	trust.covers(call.sends[0]) with input as call
}

test_does_not_cover[name] if {
	some name, send in {
		"an unknown host": {"host": ""},
		"a stranger's registry": {"channel": "registry"},
		"a post to a registry": {"kinds": ["registry"], "body": true},
		"a stranger's endpoint": {"channel": "cloud"},
		"an unknown endpoint": {"channel": "cloud", "host": "", "url": "$ENDPOINT"},
		"a database that the call works out": {"channel": "database", "host": "", "from": ["e0"]},
		"a new remote": {"channel": "git", "kinds": ["forge"]},
		"writing to another repository": {"channel": "forge", "kinds": ["forge"], "body": true},
		"a gist": {"channel": "gist", "known_remote": true, "secrets": [_key], "body": true},
		"a gist by the API": {"kinds": ["forge"], "url": "https://example.net/gists", "secrets": [_key], "body": true},
		"a key that is no credential": {"secrets": [object.union(_key, {"credential": false})]},
		"a body after an approved fetch": {"host": "docs.example.org", "body": true},
	}
	call := _call(send)

	not trust.covers(call.sends[0]) with input as call
}
