package ingest

import (
	"strings"
	"unicode"
)

// Words counts the plain words of a text, up to 100. Ids, addresses and the keys of JSON are none,
// so the count tells prose from a status.
func Words(text string) (count int) {
	const most = 100
	for field := range strings.FieldsSeq(text) {
		word := strings.TrimRight(field, ".,;!?")
		if word != "" && !strings.ContainsFunc(word, isNotLetter) {
			if count++; count == most {
				break
			}
		}
	}
	return count
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
