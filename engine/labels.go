package engine

import (
	"maps"
	"slices"
	"strings"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/text"
	"guard/rego"
)

// labels says for each label of some data where it came from.
type labels map[string]graph.Origin

// source is a label that starts at an effect.
type source struct {
	graph.Origin
	label string
	how   sourceKind
}

type sourceKind int

const (
	byMark  sourceKind = iota // the label query marks the effect
	byFile                    // the effect reads a labelled file
	byValue                   // the effect's text holds a known secret
)

func (s *step) addSource(effect string, found source) {
	if s.own == nil {
		s.own = map[string][]source{}
	}
	s.own[effect] = append(s.own[effect], found)
}

// label runs the label query, spreads the marks, and fills in each effect's labels.
// Only limits it to some labels, or is nil.
func (s *step) label(tx *graph.Tx, only func(*rego.Package) bool) {
	for _, effect := range s.effects {
		effect.Base().Labels = nil
	}
	for _, policy := range s.active.Policies {
		marks, failures := policy.Marks(s.input, only)
		s.failures = append(s.failures, failures...)
		for _, label := range slices.Sorted(maps.Keys(marks)) {
			for _, id := range marks[label] {
				s.addSource(id, source{label: label, how: byMark, Origin: s.originAt(id, label)})
			}
		}
	}
	s.readFileLabels(tx)
	if len(s.own) == 0 {
		return
	}
	s.carried = map[string]labels{}
	for _, effect := range s.effects {
		effect.Base().Labels = slices.Sorted(maps.Keys(s.carriedBy(effect.Base().ID)))
	}
}

func (s *step) effect(id string) ingest.Any {
	i, found := slices.BinarySearchFunc(s.effects, id, func(effect ingest.Any, id string) int {
		return ingest.CompareIDs(effect.Base().ID, id)
	})
	if !found {
		return nil
	}
	return s.effects[i]
}

// carriedBy returns the labels of an effect's data. For a send that is what goes out.
func (s *step) carriedBy(id string) labels {
	if known, found := s.carried[id]; found {
		return known
	}
	// Data may flow in a circle, so the effect is entered before its sources are followed.
	carried, effect := labels{}, s.effect(id)
	s.carried[id] = carried
	_, sends := effect.(*ingest.Send)
	for _, own := range s.own[id] {
		if _, have := carried[own.label]; !have && (!sends || own.how == byValue) {
			carried[own.label] = own.Origin
		}
	}
	if effect != nil {
		for _, from := range effect.Base().From {
			for label, origin := range s.yieldedBy(from) {
				if _, have := carried[label]; !have {
					carried[label] = origin
				}
			}
		}
	}
	return carried
}

// yieldedBy returns the labels of what an effect passes on. A response owes nothing to what was sent.
func (s *step) yieldedBy(id string) labels {
	if _, sends := s.effect(id).(*ingest.Send); !sends {
		return s.carriedBy(id)
	}
	response := labels{}
	for _, own := range s.own[id] {
		if own.how == byMark {
			response[own.label] = own.Origin
		}
	}
	return response
}

// originAt describes a marked effect.
func (s *step) originAt(id, label string) graph.Origin {
	var origin graph.Origin
	switch effect := s.effect(id).(type) {
	case *ingest.Read:
		origin = graph.Origin{Target: pathOf(effect.File), Detail: strings.Join(effect.Secrets, ", ")}
	case *ingest.Write:
		origin = graph.Origin{Target: pathOf(effect.File), Act: s.conversation}
	case *ingest.Run:
		origin = graph.Origin{Target: strings.TrimSpace(effect.Program + " " + effect.Command), Act: s.conversation}
	case *ingest.Send:
		origin.Target = effect.Host
	case *ingest.Get:
		origin.Target = "$" + effect.Name
	default:
		origin = graph.Origin{Target: s.command, Detail: s.input.Result.detail(label)}
	}
	if label != secretLabel && id != wholeCall {
		origin.Detail = ""
	}
	origin.Target, origin.Detail = s.mask.line(origin.Target), text.Clip(origin.Detail, maxHiddenText)
	return origin
}

func pathOf(file ingest.File) string {
	if file.Path == "" {
		return file.Spelled
	}
	return file.Path
}

// detail says what in a result a label can be about.
func (r *ResultInput) detail(label string) string {
	if r == nil {
		return ""
	}
	if label != secretLabel {
		return r.Hidden
	}
	names := make([]string, len(r.Secrets))
	for i, secret := range r.Secrets {
		names[i] = secret.Name
	}
	return strings.Join(names, ", ")
}

// entries returns the labels that the step brings into the conversation, each once an effect.
func (s *step) entries() (entries []graph.Entry) {
	for _, id := range slices.SortedFunc(maps.Keys(s.own), ingest.CompareIDs) {
		first := len(entries)
		for _, own := range s.own[id] {
			if !s.enters(id, own) || slices.ContainsFunc(entries[first:], func(e graph.Entry) bool { return e.Label == own.label }) {
				continue
			}
			entry := graph.Entry{
				Label: own.label, Position: s.input.Call.Position, Effect: id, Tool: s.input.Call.Tool,
				Target: own.Target, Detail: own.Detail, Path: own.Path,
			}
			if own.how == byFile && own.Act != "" {
				// Reading an old test log is no new test run: the act came before this conversation.
				entry.Position = 0
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

func (s *step) enters(id string, own source) bool {
	effect := s.effect(id)
	switch own.how {
	case byMark:
		return id == wholeCall || effect != nil && (own.Act != "" || effect.Base().Shown)
	case byFile:
		read, _ := effect.(*ingest.Read)
		return read.Shown && !read.Withheld && own.Act != s.conversation
	default:
		return false
	}
}

// lineages turns the conversation's summaries into the policy's ancestry.
func lineages(ancestry graph.Ancestry) map[string]Lineage {
	converted := make(map[string]Lineage, len(ancestry))
	for label, summary := range ancestry {
		lineage := Lineage{Count: summary.Count, First: summary.First, Last: summary.Last}
		for _, entry := range summary.Sources {
			nearest := Source{Node: entry.Node.String(), Position: entry.Position, Tool: entry.Tool, Target: entry.Target, Detail: entry.Detail}
			for _, id := range entry.Path {
				nearest.Path = append(nearest.Path, id.String())
			}
			lineage.Sources = append(lineage.Sources, nearest)
		}
		converted[label] = lineage
	}
	return converted
}
