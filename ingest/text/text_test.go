package text_test

import (
	"testing"

	"guard/ingest/text"
)

func TestDecode(t *testing.T) {
	for name, file := range map[string]string{
		"clean":     "é\nb",
		"CRLF":      "é\r\nb",
		"BOM":       "\xef\xbb\xbfé\nb",
		"UTF-16 LE": "\xff\xfe\xe9\x00\r\x00\n\x00b\x00",
		"UTF-16 BE": "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		if got := text.Decode([]byte(file)); got != "é\nb" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestLine(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{"ls\n  -l", "ls -l"},
		{"a\x1b[2Jb", `a\x1b[2Jb`},
		{"a\u202eb", `a\u202eb`},
		{"a\x9bb", `a\ufffdb`},
		{"aéééééé", "aéééé…"},
	} {
		if got := text.Line(c.in, 10); got != c.want {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.want)
		}
	}
}
