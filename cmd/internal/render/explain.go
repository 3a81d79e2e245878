package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"guard/engine"
	"guard/graph"
	"guard/ingest/text"
)

const (
	shownEffects = 40
	cellWidth    = 60
)

// Explanation lays out a decision: the call, how labelled data could reach it, the rules and the ways forward.
// A decision that was only tried, and an allowed one, also show their effects.
func (s Style) Explanation(x *engine.Explanation) string {
	var out strings.Builder
	s.headline(&out, x)
	out.WriteString("\n")
	s.command(&out, x)
	if x.ID == 0 || !x.Stopped() {
		s.effects(&out, x)
	}
	for i, trail := range x.Trails {
		if i == 0 || x.Trails[i-1].Label != trail.Label {
			fmt.Fprintf(&out, "\n%s\n", s.Bold(trailTitle(trail)))
		} else {
			out.WriteString("  or\n")
		}
		s.trail(&out, trail, x.Cwd)
	}
	out.WriteString("\n")
	s.grounds(&out, x)
	return out.String()
}

func (s Style) headline(out *strings.Builder, x *engine.Explanation) {
	out.WriteString(s.paint(colourOf(string(x.Outcome)), strings.ToUpper(string(x.Outcome))))
	if rules := x.Rules(); len(rules) > 0 {
		out.WriteString("  " + s.Bold(text.Printable(strings.Join(rules, ", "))))
	}
	if x.ID != 0 {
		facts := []string{x.ID.String(), clock(x.Time), AgentTitle(x.Agent), s.Path(x.Cwd)}
		if x.Subagent != "" {
			facts = append(facts, "subagent "+text.Line(x.Subagent, cellWidth))
		}
		out.WriteString("    " + s.paint(faint, strings.Join(facts, " · ")))
	}
	out.WriteString("\n")
}

// clock leaves out the date if it is today's.
func clock(at time.Time) string {
	switch at = at.Local(); {
	case at.IsZero():
		return "-"
	case at.Format(time.DateOnly) == time.Now().Format(time.DateOnly):
		return at.Format(time.TimeOnly)
	}
	return at.Format(time.DateTime)
}

// Table aligns rows of cells. Only the last cell of a row may have colour.
func Table(out *strings.Builder, prefix string, rows [][]string) {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(writer, prefix+strings.Join(row, "\t"))
	}
	_ = writer.Flush() // A builder cannot fail.
	for line := range strings.Lines(aligned.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

func (s Style) effects(out *strings.Builder, x *engine.Explanation) {
	if len(x.Effects) == 0 {
		return
	}
	var rows [][]string
	for i, effect := range x.Effects {
		atFault := slices.ContainsFunc(x.Faults, func(fault engine.Fault) bool { return fault.At == effect.ID })
		if i < shownEffects || atFault {
			notes := slices.Clone(effect.Notes)
			for _, label := range effect.Labels {
				notes = append(notes, "label "+label)
			}
			rows = append(rows, []string{
				effect.Verb, text.Line(s.relative(effect.Object, x.Cwd), cellWidth), s.paint(faint, text.Line(strings.Join(notes, ", "), 200)),
			})
		}
	}
	fmt.Fprintf(out, "\n%s\n", s.Bold("Effects"))
	Table(out, indent, rows)
	if more := len(x.Effects) - len(rows); more > 0 {
		fmt.Fprintf(out, "%sand %d more; --format json has all\n", indent, more)
	}
}

func trailTitle(trail engine.Trail) string {
	what := map[string]string{"secret": "a secret", "untrusted": "untrusted content", "downloaded": "a download", "hidden": "hidden text"}
	title := fmt.Sprintf("How %s could get there", cmp.Or(what[trail.Label], "data labelled "+text.Printable(trail.Label)))
	if trail.Count > 3 {
		title += fmt.Sprintf(" (the nearest of %d sources)", trail.Count)
	}
	return title
}

func (s Style) trail(out *strings.Builder, trail engine.Trail, cwd string) {
	edges := map[graph.EdgeKind]string{
		graph.ContextEdge: "seen by the model", graph.SpawnEdge: "passed between a conversation and its subagent or fork",
		graph.FileEdge: "written to a file, then read", graph.ValueEdge: "the same secret value",
	}
	var rows [][]string
	for _, step := range trail.Steps {
		who, what, note := step.Tool, text.Line(s.relative(step.Text, cwd), cellWidth), ""
		if step.Kind == graph.PromptNode {
			who, what = strings.Replace(who, "user", "you", 1), `"`+what+`"`
		}
		if step.Source {
			note = strings.TrimSuffix(trail.Label+": "+cmp.Or(step.Detail, s.relative(step.Target, cwd)), ": ")
		}
		if step.Elsewhere {
			note = strings.TrimPrefix(note+", in another conversation", ", ")
		}
		rows = append(rows, []string{clock(step.Time), text.Line(who, cellWidth), what, s.paint(yellow, text.Line(note, 300))})
	}
	var table strings.Builder
	Table(&table, indent, rows)
	for i, line := range slices.Collect(strings.Lines(table.String())) {
		out.WriteString(line)
		if step := trail.Steps[i]; step.Edge != "" && (step.Source || step.Kind != graph.PromptNode) {
			fmt.Fprintf(out, "%s%s\n", strings.Repeat(" ", len(indent+clock(step.Time))+2), s.paint(faint, "└─ "+edges[step.Edge]))
		}
	}
}

// grounds says which rules decided and what can be done, or why none did.
func (s Style) grounds(out *strings.Builder, x *engine.Explanation) {
	var rows [][]string
	add := func(title, line string) {
		if row := []string{title, text.Printable(line)}; line != "" && !slices.ContainsFunc(rows, func(had []string) bool { return slices.Equal(had, row) }) {
			rows = append(rows, row)
		}
	}
	for _, fault := range x.Faults {
		add("Rule", fmt.Sprintf("%s:%d, %s bundle %s", s.relative(fault.File, ""), fault.Line, fault.Layer, fault.Revision))
		add("Level", fmt.Sprintf("%s: %s, %s", fault.Rule, fault.Level, cmp.Or(prefixed("set by ", s.relative(fault.SetBy, "")), "the rule's own")))
	}
	if x.Stopped() {
		add("Fix", x.Faults[0].Fix)
	}
	for i, way := range x.Next {
		add(map[bool]string{true: "Next"}[i == 0], way)
	}
	for i, line := range WhyItRan(x) {
		add(map[bool]string{true: "Why"}[i == 0], line)
	}
	Table(out, "", rows)
}

func prefixed(prefix, value string) string {
	if value == "" {
		return ""
	}
	return prefix + value
}

// WhyItRan says, a line for each ground, why a call was not stopped. Some lines may be empty.
func WhyItRan(x *engine.Explanation) []string {
	switch x.Outcome {
	case engine.Observed:
		return []string{"Guard learned of this call only after it had run"}
	case engine.Approved:
		return []string{"a person had approved this very call"}
	case engine.Waved:
		return []string{"nobody could be asked, and the settings say unattended: allow"}
	case engine.Asked, engine.Denied, engine.Blocked, engine.Held, engine.Refused:
		return nil
	case engine.Allowed:
	}
	silent := slices.DeleteFunc(slices.Clone(x.Evaluated), func(rule string) bool {
		return slices.ContainsFunc(x.Faults, func(fault engine.Fault) bool { return fault.Rule == rule })
	})
	lines := []string{"no rule concerns these effects"}
	if len(x.Evaluated) > 0 {
		lines = []string{"no other rule concerns these effects"}
	}
	if len(silent) > 0 {
		lines = slices.Insert(lines, 0, "found nothing: "+strings.Join(silent, ", "))
	}
	if x.ID != 0 {
		lines = append(lines, cmp.Or(prefixed("the conversation had met: ", strings.Join(x.Met, ", ")), "the conversation had met no label"))
	}
	return append(lines, prefixed("switched off: ", strings.Join(x.Off, ", ")))
}

// LogLine is a decision on one line.
func (s Style) LogLine(d *engine.Decision) string {
	start := fmt.Sprintf("%s  %s  ", clock(d.Time), d.ID)
	middle := fmt.Sprintf("  %-7s %-9s ", text.Line(d.Agent, 12), text.Line(d.Tool, cellWidth))
	rules := prefixed("  ", text.Printable(strings.Join(d.Rules(), ", ")))
	room := max(s.Width-len(start)-len(middle)-len(rules)-10, 20)
	target := s.relative(d.Command, d.Cwd)
	if target == d.Tool {
		target = ""
	}
	return s.paint(faint, start) + s.paint(colourOf(string(d.Outcome)), fmt.Sprintf("%-7s", d.Outcome)) + middle +
		text.Line(target, room) + s.Bold(rules) + "\n"
}
