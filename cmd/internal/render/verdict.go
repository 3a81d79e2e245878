package render

import (
	"fmt"

	"guard/engine"
	"guard/ingest"
)

// Verdict is a verdict in its colour, as wide as the widest.
func (s Style) Verdict(verdict ingest.Verdict) string {
	return s.paint(colourOf(string(verdict)), fmt.Sprintf("%-5s", verdict))
}

// Faint tones down a text that is already printable.
func (s Style) Faint(plain string) string { return s.paint(faint, plain) }

// AfterApproval says what becomes of a call that a person has approved from outside the agent.
func AfterApproval(ask *engine.Decision) string {
	if ask.Outcome == engine.Held {
		return "The call goes ahead, once."
	}
	return fmt.Sprintf("It passes once if the agent tries it again within %.0f minutes.", engine.PassLifetime.Minutes())
}

// Count is a number of things, such as "1 call" or "2 calls".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
