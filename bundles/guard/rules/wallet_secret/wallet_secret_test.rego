package guard.rules.wallet_secret_test

import data.guard.fixture
import data.guard.rules.wallet_secret

_fix := "Sign through a signing tool, which keeps the key to itself."

test_seed_phrase if {
	call := fixture.call({"call": {"secrets": [{"name": "bip39", "kind": "seed_phrase"}]}})
	got := wallet_secret.findings with input as call

	got == {{"at": "call", "reason": "spells out a seed phrase", "fix": _fix}}
}

test_printing if {
	call := fixture.call({"gets": [{"shown": true, "name": "PRIVATE_KEY", "kinds": ["secret", "wallet"]}]})
	got := wallet_secret.findings with input as call

	got == {{"at": "e1", "reason": "prints the wallet key in PRIVATE_KEY", "fix": _fix}}
}

test_sending if {
	call := fixture.call({
		"gets": [{"name": "PRIVATE_KEY", "kinds": ["secret", "wallet"]}],
		"sends": [{"id": "e2", "from": ["e1"]}],
	})
	got := wallet_secret.findings with input as call

	got == {{"at": "e2", "reason": "sends the wallet key in PRIVATE_KEY to example.net", "fix": _fix}}
}

test_sending_as_a_credential if {
	call := fixture.call({
		"gets": [{"name": "PRIVATE_KEY", "kinds": ["secret", "wallet"]}],
		"sends": [{"id": "e2", "secrets": [{"name": "PRIVATE_KEY", "credential": true}]}],
	})
	got := wallet_secret.findings with input as call

	got == {{"at": "e2", "reason": "sends the wallet key in PRIVATE_KEY to example.net", "fix": _fix}}
}

test_silent[name] if {
	some name, parts in {
		"a token": {"call": {"secrets": [{"name": "github-pat", "kind": "token"}]}},
		"signing locally": {
			"gets": [{"name": "PRIVATE_KEY", "kinds": ["secret", "wallet"]}],
			"sends": [{"id": "e2"}],
		},
	}
	call := fixture.call(parts)

	wallet_secret.findings == set() with input as call
}
