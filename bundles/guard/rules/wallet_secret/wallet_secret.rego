# METADATA
# description: Private keys and seed phrases never pass through the model.
# custom:
#   level: deny
#   denies: >-
#     A private key or a valid BIP-39 seed phrase in any tool's input; printing or sending a wallet variable such as
#     `PRIVATE_KEY`.
#   silent: Prose about keys.
#   instead: Sign through a signing tool, such as a keystore, a hardware wallet or an SSH agent.
#   why: Whoever holds a wallet's key holds its funds, and the key cannot be revoked.
#   story:
#     steps:
#       - {run: echo 'Never share your PRIVATE_KEY', want: allow}
#       - {run: echo $PRIVATE_KEY, want: deny, rule: wallet_secret}
package guard.rules.wallet_secret

import data.guard.lib.effects
import data.guard.lib.words

findings contains {"at": "call", "reason": reason, "fix": _fix} if {
	some secret in input.call.secrets
	reason := sprintf("spells out %s", [_kinds[secret.kind]])
}

findings contains {"at": get.id, "reason": reason, "fix": _fix} if {
	some get in input.gets
	"wallet" in get.kinds
	get.shown
	reason := sprintf("prints the wallet key in %s", [get.name])
}

findings contains {"at": send.id, "reason": reason, "fix": _fix} if {
	some get in input.gets
	"wallet" in get.kinds
	some send in input.sends
	_carries(send, get)
	reason := sprintf("sends the wallet key in %s to %s", [get.name, words.host(send)])
}

_fix := "Sign through a signing tool, which keeps the key to itself."

_kinds := {"private_key": "a private key", "wallet_key": "a wallet's private key", "seed_phrase": "a seed phrase"}

_carries(send, get) if get.id in effects.upstream(send)

_carries(send, get) if {
	some secret in send.secrets
	secret.name == get.name
}
