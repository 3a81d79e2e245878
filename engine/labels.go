package engine

import (
	"maps"
	"path/filepath"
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
	// file is where a label was found by file.
	file string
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
	s.spread()
	for _, effect := range s.effects {
		if carried := s.carried[effect.Base().ID]; len(carried) > 0 {
			effect.Base().Labels = slices.Sorted(maps.Keys(carried))
		}
	}
}

func (s *step) effect(id string) ingest.Any { return ingest.ByID(s.effects, id) }

// spread works out the labels of each effect's data, each from its nearest source. For a send that is what
// goes out: the marks on it are about its response, which owes nothing to what was sent.
func (s *step) spread() {
	takers := make(map[string][]string, len(s.effects)/2)
	for _, effect := range s.effects {
		for _, from := range effect.Base().From {
			takers[from] = append(takers[from], effect.Base().ID)
		}
	}
	type outflow struct {
		from string
		*source
	}
	var waiting []outflow
	s.carried = map[string]labels{}
	reach := func(id string, found *source) {
		if _, have := s.carried[id][found.label]; !have {
			s.carried[id] = setIn(s.carried[id], found.label, found.Origin)
			if !s.sends(id) {
				waiting = append(waiting, outflow{id, found})
			}
		}
	}
	for _, effect := range s.effects {
		id := effect.Base().ID
		for i, own := range s.own[id] {
			if own.how == byMark && s.sends(id) {
				waiting = append(waiting, outflow{id, &s.own[id][i]})
			} else {
				reach(id, &s.own[id][i])
			}
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		for _, id := range takers[waiting[0].from] {
			reach(id, waiting[0].source)
		}
	}
}

func (s *step) sends(id string) bool {
	_, sends := s.effect(id).(*ingest.Send)
	return sends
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
		if origin.Target = effect.Host; effect.Host == "" && effect.Run != "" {
			origin.Target = s.originAt(effect.Run, label).Target
		}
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
		return read.Shown && !read.Withheld && own.Act != s.conversation && s.searchShows(read, own.file)
	default:
		return false
	}
}

// searchShows reports whether the model sees a labelled file that a read takes in. Of a search through a
// folder only the output can tell, or one download in a project would label every conversation that greps it.
func (s *step) searchShows(read *ingest.Read, file string) bool {
	if !read.Recursive || !read.Partial || len(file) <= len(read.Path) {
		return true
	}
	search, _ := s.effect(read.Run).(*ingest.Run)
	return search != nil && search.Flags["no-filename"] != nil || strings.Contains(s.output, filepath.Base(file))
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
