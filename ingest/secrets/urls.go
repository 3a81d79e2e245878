package secrets

import (
	"net/url"
	"strings"
)

// login is the password in a URL, with the host that it is for.
type login struct {
	user, password, host string
	// start is the password's place in the text.
	start int
}

var authorityChars = charsetOf(alnums + "-._~:@!$&*+=%^#{}<>[]")

// loginAt reads the URL whose :// is at the position.
func loginAt(text string, at int) (login, bool) {
	start := at + len("://")
	authority := text[start:authorityChars.skip(text, start)]
	split := strings.LastIndexByte(authority, '@')
	if split < 0 {
		return login{}, false
	}
	user, password, ok := strings.Cut(authority[:split], ":")
	host := authority[split+1:]
	host = strings.ToLower(host[:nameChars.skip(host, 0)])
	return login{user, password, host, start + len(user) + 1}, ok && !isPlaceholder(password)
}

func (l login) secret(name string) Secret {
	secret := Secret{Name: name, Kind: Token, Value: l.password, Start: l.start, End: l.start + len(l.password)}
	if l.host != "" {
		secret.Services = []string{l.host}
	}
	return secret
}

// findURLPasswords finds the passwords in URLs that are not a manual's or a local test server's.
func findURLPasswords(text string) (found []Secret) {
	for at := range occurrences(text, "://") {
		l, ok := loginAt(text, at)
		if !ok || len(l.password) < minSecretBytes || l.password == l.user || isMadeUp(l.password) || strings.ContainsAny(l.password, "{}<>[]") {
			continue
		}
		remote := strings.Contains(l.host, ".") && !strings.HasPrefix(l.host, "127.")
		plain, err := url.PathUnescape(l.password)
		if err != nil {
			continue // A format string.
		}
		if looksRandom(plain) || remote && hasByte(plain, isDigit) && !containsAny(strings.ToLower(plain), "pass", "ssw0rd", "ssword") {
			name, _ := nameBefore(text, nameChars.back(text, at, maxNameBytes))
			if name == "" || !isWordy(name) {
				name = "url-password"
			}
			found = append(found, l.secret(name))
		}
	}
	return found
}

// hostOf returns the host of a URL or of a bare host:port, or "".
func hostOf(value string) string {
	if !strings.Contains(value, "://") {
		value = "//" + value
	}
	address, err := url.Parse(value)
	if err != nil || !nameChars.all(address.Hostname()) {
		return ""
	}
	return strings.ToLower(address.Hostname())
}

// privateURLParts returns the parts of a URL that grant access: a password, and generated words outside the host.
func privateURLParts(address string) (parts []string) {
	scheme, rest, _ := strings.Cut(address, "://")
	if l, ok := loginAt(address, len(scheme)); ok {
		parts = append(parts, l.password)
	}
	_, path, _ := strings.Cut(rest, "/")
	for start, end := range nameChars.runs(path, pieceBytes) {
		if looksRandom(path[start:end]) {
			parts = append(parts, path[start:end])
		}
	}
	return parts
}
