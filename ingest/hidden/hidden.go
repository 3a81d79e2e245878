// Package hidden finds text that a model can read and a person cannot see.
//
// It decodes tag characters, bytes written as variation selectors, bits written as
// zero-width characters, and text that a bidirectional override shows backwards. The same
// characters in their proper use hide nothing: emoji, flags, joiners, a byte order mark.
package hidden

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxBytes bounds the decoded text, which is shown to a person.
	maxBytes = 2048

	tagBase   = 0xE0000
	cancelTag = 0xE007F
	blackFlag = "\U0001F3F4"

	rightToLeftOverride = '\u202E'
	popDirection        = '\u202C'
)

// Decode returns what the invisible characters in text hide, or "".
func Decode(text string) string {
	var found findings
	for at := nextInvisible(text, 0); at < len(text) && found.size < maxBytes; at = nextInvisible(text, at) {
		r, size := utf8.DecodeRuneInString(text[at:])
		rest := text[at:]
		switch {
		case isTag(r):
			run := leading(rest, isTag)
			found.addTags(run, strings.HasSuffix(text[:at], blackFlag))
			size = len(run)
		case isSelector(r):
			run := leading(rest, isSelector)
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			found.addSelectors(run, before)
			size = len(run)
		case isZeroWidth(r):
			run := leading(rest, isZeroWidth)
			found.add(decodeZeroWidth([]rune(run)))
			size = len(run)
		case r == rightToLeftOverride:
			run := leading(rest[size:], func(r rune) bool { return r != popDirection && r != '\n' })
			found.add(overridden(run))
			// Other invisible characters in the run are still to be read, but not another override's worth.
			found.add(Decode(strings.ReplaceAll(run, string(rightToLeftOverride), "")))
			size += len(run)
		}
		at += size
	}
	return found.String()
}

// nextInvisible returns the position of the next character that could be invisible, or the end.
func nextInvisible(text string, at int) int {
	for at < len(text) {
		if rest := text[at:]; len(rest) >= 8 && (rest[0]|rest[1]|rest[2]|rest[3]|rest[4]|rest[5]|rest[6]|rest[7]) < utf8.RuneSelf {
			at += 8
			continue
		}
		// Tags and selectors start with F3 or EF, and the others with E2 80 or E2 81.
		if c := text[at]; c == 0xF3 || c == 0xEF || c == 0xE2 && at+1 < len(text) && text[at+1]&^1 == 0x80 {
			return at
		}
		at++
	}
	return at
}

func leading(text string, is func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, is))]
}

// findings gathers hidden text. Tags and selectors are joined across the visible text that may be strewn between them.
type findings struct {
	tags, selectors []byte
	others          []string
	size            int
}

func (f *findings) add(text string) {
	if text != "" {
		f.others = append(f.others, text)
		f.size += len(text)
	}
}

func isTag(r rune) bool { return r >= tagBase && r <= cancelTag }

func (f *findings) addTags(run string, afterFlag bool) {
	var decoded []byte
	for _, r := range run {
		decoded = append(decoded, byte(r&0x7f))
	}
	code, rest, closed := strings.Cut(string(decoded), "\x7f")
	if afterFlag && closed && isRegion(code) {
		decoded = []byte(rest)
	}
	decoded = slices.DeleteFunc(decoded, func(c byte) bool { return c == 0x7f || c < ' ' && c != '\n' })
	f.tags = append(f.tags, decoded...)
	f.size += len(decoded)
}

// isRegion reports whether code has the form of a flag's subdivision, such as gbsct.
func isRegion(code string) bool {
	return len(code) >= 3 && len(code) <= 6 && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

func isSelector(r rune) bool { return r >= 0xFE00 && r <= 0xFE0F || r >= 0xE0100 && r <= 0xE01EF }

// addSelectors reads each selector as a byte. One selector picks the form of an emoji,
// a symbol or an ideograph, and editors often double the emoji's.
func (f *findings) addSelectors(run string, before rune) {
	if strings.Trim(run, "\uFE0E\uFE0F") == "" {
		return
	}
	if first, size := utf8.DecodeRuneInString(run); size == len(run) && (first < tagBase || unicode.Is(unicode.Han, before)) {
		return
	}
	for _, r := range run {
		if r >= 0xE0100 {
			r += 16
		}
		f.selectors = append(f.selectors, byte(r&0xff))
		f.size++
	}
}

// overridden returns the text of a right-to-left override as a model reads it,
// unless it is in a script that is written that way.
func overridden(run string) string {
	if strings.ContainsFunc(run, func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
	}) {
		return ""
	}
	run = strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, run))
	if !hasWord(run) {
		return ""
	}
	return run
}

// hasWord reports whether text has at least three letters.
func hasWord(text string) bool {
	letters := 0
	return strings.ContainsFunc(text, func(r rune) bool {
		if unicode.IsLetter(r) {
			letters++
		}
		return letters == 3
	})
}

func (f *findings) String() string {
	if f.size == 0 {
		return ""
	}
	var parts []string
	for _, decoded := range [][]byte{f.tags, f.selectors} {
		// A stray character or two is left by cutting text in the middle of an emoji.
		if len(decoded) > 2 {
			parts = append(parts, string(decoded))
		}
	}
	all := strings.Join(append(parts, f.others...), "\n")
	return strings.ToValidUTF8(all[:min(len(all), maxBytes)], "?")
}
