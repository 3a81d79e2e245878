package secrets

import (
	"math"
	"strings"
)

// looksRandom tells a generated value from words, numbers and identifiers: some stretch
// of it keeps changing between digits, capitals and small letters.
func looksRandom(value string) bool {
	for start, end := range alnumChars.runs(value, 8) {
		part := value[start:end]
		if changes := classChanges(part); changes >= 3 && changes*10 >= len(part)*3 {
			return true
		}
		if len(part) >= 20 && (hexChars.all(part) || !hasByte(part, isLower)) && hasByte(part, isDigit) {
			return true
		}
	}
	return false
}

// classChanges counts the changes between digits, capitals and small letters. A capital
// that starts a word, as in camelCase, is no change.
func classChanges(part string) (changes int) {
	for i := 1; i < len(part); i++ {
		before, c := part[i-1], part[i]
		switch {
		case isDigit(before) != isDigit(c):
			changes++
		case isUpper(before) != isUpper(c) && !startsWord(part, i) && !startsWord(part, i-1):
			changes++
		}
	}
	return changes
}

func startsWord(part string, i int) bool {
	return i+2 < len(part) && isUpper(part[i]) && isLower(part[i+1]) && isLower(part[i+2])
}

// isWordy reports whether value is made of words and numbers, like us-east-1 or gpt-4o-mini.
func isWordy(value string) bool {
	for start, end := range alnumChars.runs(value, 7) {
		if part := value[start:end]; classChanges(part) >= 2+len(part)/8 {
			return false
		}
	}
	return !looksRandom(value)
}

// isPlaceholder reports whether value only stands where a secret would.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	switch {
	case strings.Trim(lower, "x*.-_0?#•… ") == "", isReference(value), isMasked(value):
		return true
	case looksRandom(value):
		return false
	}
	switch lower {
	case "todo", "tbd", "none", "null", "nil", "undefined", "unset", "empty", "n/a", "dummy", "example", "true", "false":
		return true
	}
	joined := strings.NewReplacer("-", "", "_", "", " ", "").Replace(lower)
	return strings.HasSuffix(joined, "here") || strings.HasPrefix(joined, "replace") ||
		containsAny(joined, "your", "changeme", "changeit", "changethis", "replaceme", "placeholder", "redacted", "fillme")
}

// isReference reports whether value names a secret that is kept elsewhere.
func isReference(value string) bool {
	if name, ok := strings.CutPrefix(value, "$"); ok && nameChars.all(name) && isWordy(name) {
		return true
	}
	for _, pair := range [...][2]string{{"${", "}"}, {"$(", ")"}, {"{", "}"}, {"#{", "}"}, {"<", ">"}, {"[", "]"}, {"%", "%"}, {"op://", ""}} {
		if strings.HasPrefix(value, pair[0]) && strings.HasSuffix(value, pair[1]) && isWordy(value) {
			return true
		}
	}
	return false
}

// isMasked reports whether a part of value has been blanked out, as documentation does.
func isMasked(value string) bool {
	return containsAny(value, "xxxxx", "XXXXX", "****", "...", "…", "EXAMPLE", "REDACTED")
}

// isMadeUp reports whether value looks typed by hand for a test or a manual.
func isMadeUp(value string) bool {
	return containsAny(strings.ToLower(value), "test", "example", "sample", "dummy", "mock", "secret", "passw", "token",
		"12345", "abcde", "abc123", "a1b2c3", "1a2b3c", "deadbeef", "qwerty", "00000", "aaaaa")
}

// entropy is the Shannon entropy of value in bits a byte.
func entropy(value string) (bits float64) {
	var counts [256]int
	for i := range len(value) {
		counts[value[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(value))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
