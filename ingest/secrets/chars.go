package secrets

import (
	"iter"
	"strings"
)

const (
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lowers = "abcdefghijklmnopqrstuvwxyz"
	digits = "0123456789"
	alnums = uppers + lowers + digits
)

// charset is a set of bytes.
type charset [256]bool

var (
	wordChars   = charsetOf(alnums + "_-+/.~")
	nameChars   = charsetOf(alnums + "_-.")
	base64Chars = charsetOf(alnums + "+/=")
	hexChars    = charsetOf(digits + "abcdefABCDEF")
	letterChars = charsetOf(uppers + lowers)
	alnumChars  = charsetOf(alnums)
	urlChars    = charsetOf(alnums + "-._~:/?#@!$&*+=%")
)

func charsetOf(members string) (set charset) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// runs yields the bounds of each longest stretch of at least minimum members. It looks at
// the far end of a possible stretch first, and so skips most of ordinary text.
func (set *charset) runs(text string, minimum int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start+minimum <= len(text); {
			if first := set.back(text, start+minimum, minimum); first > start {
				start = first
				continue
			}
			end := set.skip(text, start+minimum)
			if !yield(start, end) {
				return
			}
			start = end + 1
		}
	}
}

// skip returns the position of the first byte from i on that is not a member.
func (set *charset) skip(text string, i int) int {
	for i < len(text) && set[text[i]] {
		i++
	}
	return i
}

// back returns where the members that end at i begin, going back over at most limit of them.
func (set *charset) back(text string, i, limit int) int {
	for floor := max(0, i-limit); i > floor && set[text[i-1]]; {
		i--
	}
	return i
}

func (set *charset) all(text string) bool { return set.skip(text, 0) == len(text) }

func isUpper(c byte) bool { return c-'A' < 26 }
func isLower(c byte) bool { return c-'a' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

func toLower(c byte) byte {
	if isUpper(c) {
		return c + 'a' - 'A'
	}
	return c
}

func hasByte(text string, is func(byte) bool) bool {
	for i := range len(text) {
		if is(text[i]) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// occurrences yields the position of each part in text.
func occurrences(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], part)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(part)
		}
	}
}

// lineBefore is the part of a line that ends at i, at most limit bytes of it.
func lineBefore(text string, i, limit int) string {
	before := text[max(0, i-limit):i]
	return before[strings.LastIndexByte(before, '\n')+1:]
}
