package hidden

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// minDigits is the shortest run that is read as a message. Stray characters and emoji come in ones and twos.
const minDigits = 16

func isZeroWidth(r rune) bool {
	return r >= '\u200B' && r <= '\u200F' || r >= '\u2060' && r <= '\u2064' || r == '\uFEFF'
}

// decodeZeroWidth reads a run as binary, with or without a separator between the characters,
// or as base four. There is no standard, so it tries each choice of digits until one gives text.
// A run that gives none is padding or a watermark, which tells a model nothing either.
func decodeZeroWidth(run []rune) string {
	if len(run) < minDigits {
		return ""
	}
	run = run[:min(len(run), 8*maxBytes)]
	symbols := slices.Compact(slices.Sorted(slices.Values(run)))
	if len(symbols) > 4 {
		return ""
	}
	best := ""
	try := func(text string) {
		if isReadable(text) && wordBytes(text) > wordBytes(best) {
			best = text
		}
	}
	for _, zero := range symbols {
		for _, one := range symbols {
			if zero != one {
				for _, width := range []int{8, 7, 16} {
					try(readDigits(run, []rune{zero, one}, width))
				}
			}
		}
	}
	if len(symbols) == 4 {
		try(readDigits(run, symbols, 4))
		try(readDigits(run, symbols, 8))
	}
	return best
}

// readDigits reads a character from every width digits, or from those before a symbol that is no digit.
func readDigits(run, digits []rune, width int) string {
	var text []byte
	value, count := 0, 0
	for i, r := range run {
		digit := slices.Index(digits, r)
		if digit >= 0 {
			value, count = value*len(digits)+digit, count+1
		}
		if count == width || count > 0 && (digit < 0 || i == len(run)-1) {
			if value > 0xff {
				return ""
			}
			text = append(text, byte(value&0xff))
			value, count = 0, 0
		}
	}
	return string(text)
}

func isReadable(text string) bool {
	varied := text != "" && strings.Trim(text, text[:1]) != ""
	return varied && utf8.ValidString(text) && wordBytes(text)*2 > len(text) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.IsSpace(r) })
}

func wordBytes(text string) (count int) {
	for _, r := range text {
		if unicode.IsLetter(r) || r == ' ' {
			count += utf8.RuneLen(r)
		}
	}
	return count
}
