package secrets

import (
	"slices"
	"strings"
)

const maxNameBytes = 64

var (
	paddingChars  = charsetOf(" \t\"'`\\")
	operatorChars = charsetOf("=:>")
)

// Variable says what an environment variable holds, judging by its name: "secret", and also
// "wallet" for a wallet's key. Kinds is nil for a name that holds no secret.
func Variable(name string) (kinds, services []string) {
	words := nameWords(name)
	switch {
	case !namesSecret(words) && !namesConnection(words):
		return nil, nil
	case namesWallet(words):
		return []string{"secret", "wallet"}, nil
	}
	return []string{"secret"}, servicesOfName(name)
}

// nameBefore returns the name that the value at start is assigned to, and where it begins.
// Without one it returns "" and start.
func nameBefore(text string, start int) (string, int) {
	operatorEnd := paddingChars.back(text, start, 8)
	operator := operatorChars.back(text, operatorEnd, 2)
	end := paddingChars.back(text, operator, 24)
	begin := nameChars.back(text, end, maxNameBytes)
	if begin > 0 && text[begin-1] == '\\' && begin < end {
		begin++ // The n of an escaped line break.
	}
	name := strings.TrimLeft(text[begin:end], "-.")
	isFlag := strings.HasPrefix(text[begin:end], "--")
	if operator == operatorEnd && !isFlag || name == "" || isDigit(name[0]) {
		return "", start
	}
	return name, end - len(name)
}

// nameWords splits snake_case, kebab-case and camelCase into words in upper case.
func nameWords(name string) []string {
	upper := strings.Map(func(r rune) rune {
		if r < 0x80 && isLower(byte(r)) {
			return r - 'a' + 'A'
		}
		return r
	}, strings.ToValidUTF8(name, "_"))
	if len(upper) != len(name) {
		return nil
	}
	words := make([]string, 0, 4)
	for start, end := range alnumChars.runs(name, 1) {
		for i := start + 1; i < end; i++ {
			if isUpper(name[i]) && isLower(name[i-1]) {
				words, start = append(words, upper[start:i]), i
			}
		}
		words = append(words, upper[start:end])
	}
	return words
}

func hasWord(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// namesSecret reports whether the words of a name say that it holds a secret.
func namesSecret(words []string) bool {
	if len(words) == 0 || namesSetting(words) {
		return false
	}
	for i, word := range words {
		switch word {
		case "SECRET", "PASSPHRASE", "MNEMONIC", "APIKEY", "PRIVKEY", "PRIVATEKEY", "CREDENTIAL", "CREDENTIALS", "CREDS", "PEPPER":
			return true
		case "TOKEN":
			return i == 0 || !hasWord(words[:i], "PAGE", "NEXT", "CONTINUATION", "PAGINATION", "CSRF", "XSRF", "SYNC", "CANCEL", "EOS", "BOS", "PAD")
		case "PASS", "PWD", "PW", "PAT", "AUTH", "SALT", "PSK", "JWT", "BEARER":
			if i > 0 && i == len(words)-1 {
				return true
			}
		case "KEY", "KEYS":
			if i > 0 && !isLookupKey(words[i-1]) {
				return true
			}
		case "PHRASE", "SEED", "PK":
			if hasWord(words[:i], "SEED", "RECOVERY", "WALLET", "DEPLOYER") {
				return true
			}
		}
		if endsInSecretWord(word) {
			return true
		}
	}
	return false
}

// namesLiveSecret is the stricter test for a name in any text. There it must not belong to a
// test or a digest, and code calls too many things a key for that word alone to count.
func namesLiveSecret(name string) bool {
	words := nameWords(name)
	if !namesSecret(words) || hasWord(words, "HASH", "HASHED", "ENCRYPTED", "TEST", "EXPECTED", "WANT", "EXAMPLE", "SAMPLE", "MOCK", "DUMMY", "INVALID") {
		return false
	}
	onlyKey := !namesSecret(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "KEY" || word == "KEYS" }))
	return !onlyKey || !hasByte(name, isLower) ||
		hasWord(words, "API", "ACCESS", "PRIVATE", "AUTH", "MASTER", "SIGNING", "ENCRYPTION", "APP", "ACCOUNT", "SERVICE", "ADMIN", "CLIENT", "LICENSE")
}

// endsInSecretWord covers names that run their words together, such as PGPASSWORD.
func endsInSecretWord(word string) bool {
	word = strings.TrimRight(word, digits)
	return slices.ContainsFunc([]string{"PASSWORD", "PASSWD", "SECRET", "TOKEN", "APIKEY", "SECRETKEY", "ACCESSKEY", "SSHPASS"},
		func(suffix string) bool { return strings.HasSuffix(word, suffix) })
}

// isLookupKey reports whether the word before KEY makes it a key to look things up with.
func isLookupKey(word string) bool {
	switch word {
	case "CACHE", "SORT", "PARTITION", "PRIMARY", "FOREIGN", "ROW", "OBJECT", "S3", "PROJECT", "ISSUE", "ROUTING", "IDEMPOTENCY",
		"STORAGE", "SITE", "HOST", "GPG", "HOT", "MAP", "QUERY", "CONFIG", "LOOKUP", "UNIQUE", "GROUP", "WEBSOCKET", "SOCKET", "ANON":
		return true
	}
	return false
}

// namesSetting reports whether a name says that its value is public, or only describes a secret.
func namesSetting(words []string) bool {
	switch words[len(words)-1] {
	case "ID", "IDS", "NAME", "USER", "USERNAME", "LOGIN", "EMAIL", "HOST", "HOSTNAME", "PORT", "REGION", "BUCKET", "DOMAIN",
		"FILE", "PATH", "DIR", "HOME", "SOCK", "URL", "URI", "ENDPOINT", "ADDRESS", "ADDR", "ARN", "REF", "HELPER", "COMMAND", "CMD",
		"TTL", "TIMEOUT", "EXPIRY", "EXPIRES", "EXPIRATION", "IN", "AT", "LIFETIME", "MINUTES", "SECONDS", "DAYS", "LENGTH", "SIZE",
		"LIMIT", "COUNT", "BUDGET", "TYPE", "MODE", "ALGORITHM", "VERSION", "MODEL", "PREFIX", "HEADER", "ENABLED", "REQUIRED",
		"STORE", "PROVIDER", "SHA", "SHA256", "COMMIT", "DIGEST", "CHECKSUM", "FINGERPRINT", "TAG", "IMAGE", "PROJECT", "ENV":
		return true
	}
	return hasWord(words, "PUBLIC", "PUB", "PUBLISHABLE") || slices.Equal(words, []string{"GOOGLE", "APPLICATION", "CREDENTIALS"})
}

// namesConnection reports whether a name stands for an address that is a credential in itself.
func namesConnection(words []string) bool {
	return hasWord(words, "WEBHOOK") && hasWord(words, "URL") || hasWord(words, "CONNECTION") && hasWord(words, "STRING")
}

// namesWallet reports whether the name of a secret says that it is a wallet's.
func namesWallet(words []string) bool {
	if hasWord(words, "MNEMONIC", "PHRASE") || hasWord(words, "WALLET", "DEPLOYER") && !hasWord(words, "API", "SSH", "TOKEN") {
		return true
	}
	private := hasWord(words, "PRIVKEY", "PRIVATEKEY") || hasWord(words, "PRIVATE", "PRIV") && hasWord(words, "KEY", "KEYS")
	return private && !hasWord(words, "SSH", "GPG", "PGP", "TLS", "SSL", "RSA", "JWT", "APP", "API", "GITHUB", "GOOGLE", "GCP",
		"FIREBASE", "APPLE", "VAPID", "SAML", "CERT", "DKIM", "WIREGUARD", "WG", "DOTENV", "COSIGN", "BRAINTREE", "RECAPTCHA")
}
