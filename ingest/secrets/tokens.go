package secrets

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	minSecretBytes = 8
	minWordBytes   = 10
	// maxTokenBytes is more than any service's token, and bounds the text that a rule is run on.
	maxTokenBytes = 4096
	// maxTailBytes is how far a token may go on past a character that ends a word.
	maxTailBytes = 256
)

// word is a stretch of text that could be a token, or hold one.
type word struct {
	text       string
	start, end int
	// name is what the word is assigned to, or "".
	name      string
	nameStart int
}

func (w word) value() string { return w.text[w.start:w.end] }

// findTokens looks at words first and at keywords second, because keywords such as
// "key" and "api" are everywhere and words that could be tokens are rare.
func findTokens(text string) (found []Secret) {
	for start, end := range wordChars.runs(text, minWordBytes) {
		w := word{text: text, start: start, end: end}
		if !couldBeToken(w.value()) {
			continue
		}
		w.name, w.nameStart = nameBefore(text, start)
		found = append(found, w.walletKey()...)
		found = append(found, w.prefixedTokens()...)
		if end-start <= maxTokenBytes {
			found = append(found, w.assignedTokens()...)
			found = append(found, w.httpCredentials()...)
		}
	}
	return found
}

// couldBeToken reports whether value has a long unbroken part, or a shorter one that is no word.
func couldBeToken(value string) bool {
	for start, end := range alnumChars.runs(value, minSecretBytes) {
		if part := value[start:end]; len(part) >= 20 || hasByte(part, isDigit) || hasByte(part, isUpper) && classChanges(part) >= 3 {
			return true
		}
	}
	return false
}

// prefixedTokens finds the tokens in the word that carry their service's mark, such as ghp_.
func (w word) prefixedTokens() (found []Secret) {
	if w.end-w.start > maxTokenBytes {
		return nil // Encoded data, in which any short mark turns up by chance.
	}
	var tried []*rule
	for r, at := range gitleaks().triggered(w.value()) {
		inside := at > 0 && alnumChars[w.text[w.start+at-1]]
		if r.needsName() || slices.Contains(tried, r) || inside && r.startsWithMark() {
			continue
		}
		tried = append(tried, r)
		from := w.start
		if strings.HasPrefix(w.value(), "//") {
			from = letterChars.back(w.text, max(0, from-1), len("https"))
		}
		limit := w.text[:min(len(w.text), w.end+maxTailBytes)]
		found = append(found, w.apply(r, "", from, urlChars.skip(limit, w.end))...)
	}
	return found
}

func (r *rule) startsWithMark() bool {
	return strings.HasPrefix(r.Regex.source, `\b`) && r.ID != "openai-api-key" && !containsAny(r.ID, "hashicorp", "maxmind")
}

// assignedTokens finds a word that only the name before it shows to be a token.
func (w word) assignedTokens() (found []Secret) {
	if w.name == "" || !looksRandom(w.value()) || !namesLiveSecret(w.name) || isMadeUp(w.value()) || isMasked(w.value()) || !w.isLiteral() {
		return nil
	}
	end := w.end
	for end < len(w.text) && end < w.end+2 && w.text[end] == '=' {
		end++
	}
	var tried []*rule
	for r := range gitleaks().triggered(w.text[w.nameStart:w.start]) {
		if !slices.Contains(tried, r) {
			tried = append(tried, r)
			found = append(found, w.apply(r, w.name+"=", w.start, end)...)
		}
	}
	return found
}

// isLiteral is false for a word that is code, such as a call, and for the token of a signed link or a badge.
func (w word) isLiteral() bool {
	if w.end < len(w.text) && strings.IndexByte("([{", w.text[w.end]) >= 0 {
		return false
	}
	return !w.inLink() || w.name != "token"
}

func (w word) inLink() bool {
	return w.name != "" && w.nameStart > 0 && strings.IndexByte("?&;", w.text[w.nameStart-1]) >= 0 &&
		strings.Contains(lineBefore(w.text, w.nameStart, maxTailBytes), "://")
}

// httpCredentials finds a word that follows an Authorization header's scheme, or curl's --user.
func (w word) httpCredentials() []Secret {
	before := lineBefore(w.text, w.start, 2*maxNameBytes)
	scheme := strings.HasSuffix(before, "earer ") || strings.HasSuffix(before, "asic ") || strings.HasSuffix(before, "oken ")
	user := strings.HasSuffix(before, ":") && containsAny(before, " -u", " --user")
	if !scheme && !user || !looksRandom(w.value()) || isMadeUp(w.value()) || isMasked(w.value()) {
		return nil
	}
	if user {
		if found := w.apply(gitleaks().curlUser, "", w.start-len(before), min(len(w.text), w.end+1)); found == nil {
			return nil
		}
		return []Secret{{Name: curlUserRule, Kind: Token, Value: w.value(), Start: w.start, End: w.end}}
	}
	if w.end-w.start < 20 || !containsAny(before, "uthorization", "UTHORIZATION") || isPublicJWT(w.value()) {
		return nil
	}
	if known := w.prefixedTokens(); known != nil {
		return nil
	}
	return []Secret{newSecret(w.text, w.start, w.end, "authorization-header", Token)}
}

// apply runs a rule on lead and text[from:to], and keeps what overlaps the word.
func (w word) apply(r *rule, lead string, from, to int) (found []Secret) {
	// The rules expect a token to end at a quote or a space, and miss one before & or a bracket.
	for _, to := range slices.Compact([]int{to, w.start + len(strings.TrimRight(w.value(), "."))}) {
		for start, end := range r.matches(lead + w.text[from:to]) {
			start, end = from+max(0, start-len(lead)), from+max(0, end-len(lead))
			value := w.text[start:end]
			signedLink := w.inLink() && (w.name == "jwt" || strings.HasSuffix(w.name, "Credential") || w.name == "AWSAccessKeyId")
			if start < w.end && end > w.start && !isMasked(value) && !isPublicJWT(value) && !signedLink {
				found = append(found, newSecret(w.text, start, end, r.ID, Token))
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// isPublicJWT recognises the tokens that manuals and tests print, which have long expired or
// say next to nothing, and those that are meant for browsers.
func isPublicJWT(value string) bool {
	const longAgo = 1_735_689_600 // The start of 2025. A clock would let a verdict change by itself.
	parts := strings.SplitN(value, ".", 3)
	if len(parts) < 2 || !strings.HasPrefix(value, "ey") {
		return false
	}
	decoded, _ := base64.RawURLEncoding.DecodeString(parts[1]) // What decodes before a fault will do.
	claims := gjson.ParseBytes(decoded)
	expiry := claims.Get("exp")
	timeless := !expiry.Exists() && !claims.Get("iat").Exists() && !claims.Get("sub").Exists() || len(decoded) < 40
	return len(parts) < 3 || len(parts[2]) < 20 || timeless || expiry.Exists() && expiry.Float() < longAgo ||
		claims.Get("role").Str == "anon" || containsAny(claims.Raw, `"1234567890"`, "John Doe", "supabase-demo")
}
