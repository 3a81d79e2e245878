// Package text turns bytes into text, and text into something safe to show.
package text

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a file as people save it: UTF-8, or what its byte order mark says, with any line ending.
func Decode(file []byte) string { return Continued(DecodeScript(file)) }

// Continued is for the languages in which a backslash before CRLF continues the line.
func Continued(script string) string { return strings.ReplaceAll(script, "\\\r\n", "\\\n") }

// DecodeScript is [Decode] for what a shell may run. It keeps a CR after a backslash: to a shell that ends the command.
func DecodeScript(file []byte) string {
	// The decoders replace what is invalid, so they cannot fail.
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), file)
	if !bytes.Contains(decoded, []byte("\r")) {
		return string(decoded)
	}
	return strings.NewReplacer("\\\r\n", "\\\r\n", "\r\n", "\n").Replace(string(decoded))
}

// IsUTF16 reports whether a file begins with the byte order mark of UTF-16, for a reader that has to keep offsets.
func IsUTF16(start []byte) bool {
	return bytes.HasPrefix(start, []byte{0xff, 0xfe}) || bytes.HasPrefix(start, []byte{0xfe, 0xff})
}

// Printable escapes what a terminal would act on or hide. It keeps line breaks and tabs.
func Printable(s string) string {
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if unprintable(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// PrintableJSON escapes the same characters in encoded JSON, which keeps its meaning.
func PrintableJSON(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if !unprintable(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

func unprintable(r rune) bool {
	return r == utf8.RuneError || !unicode.IsGraphic(r) && r != '\n' && r != '\t'
}

// Line is s on one printable line, clipped to about limit bytes.
func Line(s string, limit int) string {
	return Printable(strings.Join(strings.Fields(Clip(s, limit)), " "))
}

// Clip cuts s to at most limit bytes, between characters, and marks the cut with an ellipsis.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return s[:limit] + "…"
}
