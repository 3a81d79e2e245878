// Package secrets finds secrets in text, and recognises them later from keyed hashes alone.
//
// [Find] reads any text. A hit taints a conversation, so it reports only what has the
// shape of a real secret: what gitleaks' rules match, private keys, wallet keys, seed
// phrases and passwords in URLs. [FindInFile] reads a file that is meant to hold secrets,
// and there every value counts unless it is a plain setting.
//
// An [Index] holds keyed hashes of values, and finds those values again, whole or in
// part, plain or encoded.
package secrets

import (
	"cmp"
	"slices"
)

// The kinds of secret.
const (
	Token      = "token"
	PrivateKey = "private_key"
	WalletKey  = "wallet_key"
	SeedPhrase = "seed_phrase"
)

// Secret is a secret value in some text.
type Secret struct {
	// Name is the variable's name where there is one, else the detecting rule's.
	Name string
	// Kind is [Token], [PrivateKey], [WalletKey] or [SeedPhrase].
	Kind  string
	Value string
	// Start and End are the value's bytes in the text.
	Start, End int
	// Services are the hosts that the secret belongs to. *.example.com covers subdomains.
	Services []string
}

// Find returns the secrets in any text, in order and without overlaps.
func Find(text string) []Secret {
	return withoutOverlaps(slices.Concat(
		findKeyBlocks(text, minKeyBody), findPhrases(text), findURLPasswords(text), findTokens(text)))
}

// newSecret describes text[start:end], which rule detected.
func newSecret(text string, start, end int, rule, kind string) Secret {
	name, _ := nameBefore(text, start)
	// What stands before a colon may be any label, or a token, and a name is stored and shown.
	if !isWordy(name) || hasByte(name, isLower) && !namesSecret(nameWords(name)) {
		name = ""
	}
	services := servicesOfRule(rule)
	if services == nil {
		services = servicesOfName(name)
	}
	return Secret{Name: cmp.Or(name, rule), Kind: kind, Value: text[start:end], Start: start, End: end, Services: services}
}

// withoutOverlaps sorts the secrets. Of two that overlap it keeps the one that starts
// first, then the longer one, then the one that was listed first.
func withoutOverlaps(found []Secret) []Secret {
	slices.SortStableFunc(found, func(a, b Secret) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	kept, end := found[:0], 0
	for _, secret := range found {
		if secret.Start >= end {
			kept, end = append(kept, secret), secret.End
		}
	}
	return kept
}
