package secrets

import (
	"cmp"
	"slices"
	"strings"
)

// FindInFile returns the secrets in a file that is meant to hold them: every value
// that is not a plain setting, in order and without overlaps.
func FindInFile(text string) []Secret {
	found := slices.Concat(findKeyBlocks(text, minSecretBytes), Find(text))
	all := entries(text)
	for _, e := range all {
		if secret, ok := e.secret(); ok {
			found = append(found, secret)
		}
	}
	found = withoutOverlaps(withoutPublicBlocks(text, found))
	addresses := addressesByStem(all)
	for i := range found {
		secret := &found[i]
		for _, stem := range stems(secret.Name) {
			secret.Services = slices.Concat(secret.Services, addresses[stem])
		}
		secret.Services = slices.Compact(slices.Sorted(slices.Values(secret.Services)))
	}
	return found
}

// secret returns the secret that the entry holds, unless it is a plain setting.
func (e entry) secret() (Secret, bool) {
	words := nameWords(e.name)
	name := e.name
	if name == "" || !isWordy(name) {
		name = "secret-value"
	}
	if at := strings.Index(e.value, "://"); at >= 0 {
		if l, ok := loginAt(e.value, at); ok {
			l.start += e.start
			return l.secret(name), true
		}
	}
	if e.isPlain(words) {
		return Secret{}, false
	}
	secret := Secret{Name: name, Kind: Token, Value: e.value, Start: e.start, End: e.start + len(e.value), Services: servicesOfName(name)}
	host := e.host
	if strings.Contains(e.value, "://") {
		host = hostOf(e.value)
	}
	if host != "" {
		secret.Services = []string{host}
	}
	return secret, true
}

func (e entry) isPlain(words []string) bool {
	named := namesSecret(words) || slices.Equal(words, []string{"AUTH"}) || slices.Equal(words, []string{"PASS"})
	switch {
	case isPlaceholder(e.value), isSwitch(e.value), isPath(e.value), strings.HasPrefix(e.value, "-----"):
		return true
	case e.commented && (!named || strings.Contains(e.value, " ")):
		return true
	case strings.Contains(e.value, "://"):
		return len(privateURLParts(e.value)) == 0 || hasWord(words, "PUBLIC")
	case named:
		return false
	case containsAny(strings.ToLower(e.value), "password=", "pwd=", "accountkey="):
		return false
	case len(words) > 0 && namesSetting(words), hasWord(words, "CERTIFICATE"):
		return true
	}
	return isWordy(e.value) && !hasInnerSymbol(e.value)
}

// isSwitch recognises what turns a feature on or off, a small number, and the start of a nested value.
func isSwitch(value string) bool {
	switch strings.ToLower(value) {
	case "yes", "no", "on", "off", "|", "|-", ">", ">-", "{", "[", "~":
		return true
	}
	return len(value) <= 3 && strings.Trim(value, digits) == ""
}

func isPath(value string) bool {
	return isWordy(value) && slices.ContainsFunc([]string{"/", "./", "../", "~/", "$HOME/", "${HOME}/", `C:\`},
		func(start string) bool { return strings.HasPrefix(value, start) })
}

// hasInnerSymbol recognises a password that a person has made up, such as Summer!2024.
func hasInnerSymbol(value string) bool {
	return strings.ContainsAny(value, "!#^&") && hasByte(value, isDigit) && hasByte(value, isLower) &&
		!strings.Contains(value, " ") && alnumChars[value[0]]
}

// withoutPublicBlocks drops the lines of certificates and public keys, which look like values without a name.
func withoutPublicBlocks(text string, found []Secret) []Secret {
	var blocks [][2]int
	for start := range occurrences(text, "-----BEGIN ") {
		if label := text[start:min(len(text), start+maxNameBytes)]; !strings.Contains(label, "PRIVATE KEY") {
			body := start + len("-----BEGIN ")
			body += strings.Index(label[len("-----BEGIN "):], "-----") + len("-----")
			_, length := keyBody(text[min(len(text), body):], minBodyLine)
			blocks = append(blocks, [2]int{start, body + length})
		}
	}
	return slices.DeleteFunc(found, func(secret Secret) bool {
		next, _ := slices.BinarySearchFunc(blocks, secret.Start, func(block [2]int, at int) int { return cmp.Compare(block[0], at) })
		return next > 0 && secret.End <= blocks[next-1][1]
	})
}
