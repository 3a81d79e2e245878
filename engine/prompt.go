package engine

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"guard/engine/settings"
	"guard/graph"
	"guard/ingest"
)

// maxNamedHosts bounds what a pasted log can add.
const maxNamedHosts = 200

// hostName matches a name with dots, or an IPv4 address.
var hostName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z0-9](?:[a-z0-9-]*[a-z0-9])?`)
})

// prompt records text that reaches the model outside a call. It is labelled like a call that has run.
func (v *visit) prompt(event ingest.Event, recalled bool) error {
	files := make([]any, len(event.Prompt.Files))
	for i, file := range event.Prompt.Files {
		files[i] = file
	}
	event.Call = ingest.Call{Tool: "prompt", Input: map[string]any{"files": files, "from": string(event.Prompt.From)}}
	s := v.analyse(event)
	s.command = event.Prompt.Text
	s.input.Result = s.detect(event.Prompt.Text, false)
	s.input.Result.OK, s.input.Result.Stranger = true, event.Prompt.From == ingest.Stranger
	return s.commit(func(tx *graph.Tx) error {
		if s.alreadyHeard(tx, event.Prompt, recalled) {
			return nil
		}
		if event.Prompt.From == ingest.User {
			noteNamedHosts(tx, event.Prompt.Text)
		}
		s.situate(tx)
		s.label(tx, nil)
		s.node.Kind, s.node.Tool, s.node.Entries = graph.PromptNode, string(event.Prompt.From), s.entries()
		s.command = s.mask.line(s.command)
		s.input.Ancestry = nil
		if err := s.seal(&record{Outcome: Observed}); err != nil {
			return err
		}
		if progress, found := tx.Progress(callKey(event.Agent, event.Prompt.Call)); found {
			s.node.Link(graph.AnswerEdge, progress.Node)
		}
		s.record(tx, event)
		for _, file := range event.Prompt.Files {
			// The content comes later, like a call's result.
			attachment := ingest.AttachmentID(event.Session, settings.Expand(file, v.options.UserHome))
			tx.SetProgress(callKey(event.Agent, attachment), graph.Progress{Node: s.node.ID})
		}
		return nil
	})
}

// alreadyHeard pairs each prompt that a hook reports with its row in the transcript, whichever comes first.
// Either may also repeat itself, as when a transcript is read again from a call that still runs.
func (s *step) alreadyHeard(tx *graph.Tx, prompt ingest.Prompt, recalled bool) bool {
	if prompt.ID != "" {
		heard := heardNote + string(s.vault.hash([]byte(strconv.FormatBool(recalled)+prompt.ID)))
		if tx.Note(heard) != "" {
			return true
		}
		tx.SetNote(heard, yes)
	}
	note := promptNote + string(s.vault.hash([]byte(prompt.Text)))
	ahead, _ := strconv.Atoi(tx.Note(note)) // No note means zero.
	move := 1
	if recalled {
		move = -1
	}
	if balance := ahead + move; balance == 0 {
		tx.SetNote(note, "")
	} else {
		tx.SetNote(note, strconv.Itoa(balance))
	}
	return ahead*move < 0
}

func noteNamedHosts(tx *graph.Tx, prompt string) {
	named := 0
	for word := range strings.FieldsSeq(prompt) {
		if !strings.Contains(word, ".") {
			continue
		}
		for _, host := range hostName().FindAllString(strings.ToLower(word), maxNamedHosts-named) {
			tx.SetNote(namedNote+strings.TrimPrefix(host, "www."), yes)
			named++
		}
	}
}
