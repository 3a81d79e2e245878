package render

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"guard/engine"
	"guard/ingest"
	"guard/ingest/text"
)

const (
	// shownLines is how many lines without a fault are shown of a long command.
	shownLines = 8
	indent     = "  "
)

// command shows the command, with the part at fault underlined and the reason beside it.
func (s Style) command(out *strings.Builder, x *engine.Explanation) {
	shown, faults := x.Command, distinct(x.Faults)
	if x.Tool != "Bash" && shown != x.Tool {
		out.WriteString(indent + s.paint(faint, text.Printable(x.Tool)) + "\n")
	}
	start, plain, skipping := 0, 0, false
	placed := make([]bool, len(faults))
	for line := range strings.Lines(shown) {
		end := start + len(line)
		atFault := slices.ContainsFunc(faults, func(fault engine.Fault) bool { return begins(fault, start, end) })
		if plain++; atFault || plain <= shownLines {
			s.line(out, faults, placed, strings.TrimSuffix(line, "\n"), start)
			skipping = false
		} else if !skipping {
			out.WriteString(indent + "…\n")
			skipping = true
		}
		start = end
	}
	for i, fault := range faults {
		if !placed[i] {
			out.WriteString(indent + s.reason(fault, len(faults) > 1) + "\n")
		}
	}
}

// distinct keeps one of the faults that would look the same, as those for the files of a glob do.
func distinct(faults []engine.Fault) (kept []engine.Fault) {
	type looks struct {
		rule, reason, why string
		span              ingest.Span
	}
	seen := map[looks]bool{}
	for _, fault := range faults {
		if these := (looks{fault.Rule, fault.Reason, fault.Why, fault.Span}); !seen[these] {
			seen[these], kept = true, append(kept, fault)
		}
	}
	return kept
}

func begins(fault engine.Fault, start, end int) bool {
	return fault.Span.End > fault.Span.Start && start <= fault.Span.Start && fault.Span.Start < end
}

func (s Style) line(out *strings.Builder, faults []engine.Fault, placed []bool, line string, offset int) {
	show := func(part string) string { return strings.ReplaceAll(text.Printable(part), "\t", "    ") }
	whole := show(line)
	fits := uniseg.StringWidth(whole) <= s.Width-len(indent)
	out.WriteString(indent + text.Clip(whole, 8*s.Width) + "\n")
	for i, fault := range faults {
		if !begins(fault, offset, offset+len(line)) {
			continue
		}
		from, to := fault.Span.Start-offset, min(fault.Span.End-offset, len(line))
		before, part := uniseg.StringWidth(show(line[:from])), show(line[from:to])
		if !fits {
			// Marks under a line that wraps would point at the wrong place, so the part is repeated.
			before, part = len(indent), text.Clip(part, s.Width-4*len(indent))
			out.WriteString(indent + indent + part + "\n")
		}
		marks, reason := strings.Repeat("^", max(1, uniseg.StringWidth(part))), s.reason(fault, len(faults) > 1)
		gap := " "
		if len(indent)+before+len(marks)+1+len(fault.Reason) > s.Width {
			gap = "\n" + indent
		}
		out.WriteString(indent + strings.Repeat(" ", before) + s.paint(colourOf(fault.Level), marks) + gap + reason + "\n")
		placed[i] = true
	}
}

func (s Style) reason(fault engine.Fault, named bool) string {
	reason := text.Line(fault.Reason, 1000)
	if named {
		reason = s.Bold(text.Printable(fault.Rule)) + ": " + reason
	}
	if fault.Why != "" {
		reason += s.paint(faint, " (lifted by "+text.Line(fault.Why, 200)+")")
	}
	return reason
}
