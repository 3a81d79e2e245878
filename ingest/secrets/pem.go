package secrets

import "strings"

const (
	// minKeyBody is a little less than the shortest real key, Ed25519 in PKCS #8.
	minKeyBody = 60
	// maxLineGap is what may stand between two lines of a key: quotes, indentation, a line number, a file's name.
	maxLineGap  = 200
	minBodyLine = 32
)

var labelChars = charsetOf(uppers + digits + " -")

// findKeyBlocks finds private keys in PEM armour whose body has at least minBody characters.
// The lines may be escaped, quoted or numbered, and the end may be cut off.
func findKeyBlocks(text string, minBody int) (found []Secret) {
	for start := range occurrences(text, "-----BEGIN ") {
		label, _, closed := strings.Cut(text[start+len("-----"):min(len(text), start+maxNameBytes)], "-----")
		if !closed || !labelChars.all(label) || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		bodyStart := start + len(label) + 2*len("-----")
		body, length := keyBody(text[bodyStart:], min(minBody, minBodyLine))
		if len(body) >= minBody && hasByte(body, isLower) && hasByte(body, isUpper) && !isMasked(body) {
			found = append(found, newSecret(text, start, bodyStart+length, "private-key", PrivateKey))
		}
	}
	return found
}

// keyBody joins the base64 lines that text starts with, and says where they or their closing armour end.
func keyBody(text string, minLine int) (body string, end int) {
	var lines strings.Builder
	for at := 0; at < len(text) && at-end <= maxLineGap; {
		if rest := text[at:]; strings.HasPrefix(rest, "-----") {
			label, _, closed := strings.Cut(rest[len("-----"):min(len(rest), maxNameBytes)], "-----")
			if closed && strings.HasPrefix(label, "END ") {
				end = at + len(label) + 2*len("-----")
			}
			break
		}
		if text[at] == '\\' {
			at += len(`\n`)
			continue
		}
		lineEnd := base64Chars.skip(text, at)
		line := text[at:lineEnd]
		last := lines.Len() > 0 && strings.HasPrefix(strings.TrimLeft(text[lineEnd:min(len(text), lineEnd+maxNameBytes)], "\\rn\r\n\t \"'"), "-----END")
		if last && line != "" || len(line) >= minLine && hasByte(line, isLower) && (minLine < minBodyLine || looksRandom(line)) {
			lines.WriteString(line)
			end = lineEnd
		}
		at = max(at+1, lineEnd)
	}
	return lines.String(), end
}
