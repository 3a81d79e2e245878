package render

import (
	"fmt"

	"guard/ingest"
)

// Verdict is a verdict in its colour, as wide as the widest.
func (s Style) Verdict(verdict ingest.Verdict) string {
	return s.paint(colourOf(string(verdict)), fmt.Sprintf("%-5s", verdict))
}

// Faint tones down a text that is already printable.
func (s Style) Faint(plain string) string { return s.paint(faint, plain) }
