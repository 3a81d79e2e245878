// Package pi is Guard's extension for pi, the hook's side of it, and the reader of pi's session files.
package pi

import (
	"cmp"
	_ "embed"
	"errors"
	"strings"

	"guard/ingest"
	"guard/ingest/extension"
	"guard/ingest/payload"
	"guard/ingest/transcript"
)

const agent = "pi"

//go:embed guard.js
var source []byte

// Extension is the one file that goes into pi's extensions folder. It starts the hook with argv.
func Extension(argv []string) []byte {
	return extension.Bundle(source, argv)
}

// Host is the hook that the extension starts.
type Host struct{}

// Decode implements [ingest.Host].
func (Host) Decode(raw []byte) (ingest.Event, error) {
	event, err := extension.Decode(agent, raw)
	event.Prompt.Files = attached(event.Prompt.Text)
	return event, err
}

// Encode implements [ingest.Host].
func (Host) Encode(_ ingest.Event, answer ingest.Answer) ingest.Reply {
	return extension.Encode(answer)
}

// attached lists the files that `pi @path` has put into a prompt.
func attached(prompt string) []string {
	var paths []string
	for line := range strings.Lines(prompt) {
		if rest, ok := strings.CutPrefix(line, `<file name="`); ok {
			path, _, _ := strings.Cut(rest, `">`)
			paths = append(paths, path)
		}
	}
	return paths
}

// History implements [ingest.Historian]. It is the only source of what the user's own !commands print.
// It reads every branch of the session's tree: going back does not make Guard forget.
func (Host) History(live ingest.Event, _, cursor string) ingest.History {
	if live.Transcript == "" {
		return ingest.History{Cursor: cursor}
	}
	r := reader{event: ingest.Event{Agent: agent, Session: live.Session, Cwd: live.Cwd, Transcript: live.Transcript}, speaker: ingest.User}
	if live.ReportsBack {
		r.speaker = ingest.Tool
	}
	position := r.log.Read(live.Transcript, transcript.ParsePosition(cursor), r.row)
	if live.Kind == ingest.KindOther {
		r.log.Flush()
	}
	return ingest.History{Events: r.log.Events, Cursor: position.String(), Warnings: r.log.Warnings}
}

type reader struct {
	log     transcript.Log
	event   ingest.Event
	speaker ingest.Speaker
}

func (r *reader) row(row payload.Object, offset int64) (err error) {
	if row["type"].Str == "session" {
		r.event.Session = cmp.Or(r.event.Session, row.String("id"))
		r.event.Cwd = cmp.Or(row.String("cwd"), r.event.Cwd)
	}
	message := payload.Object(row["message"].Map())
	switch message["role"].Str {
	case "user":
		text := payload.Text(message["content"])
		r.log.Prompt(r.event, ingest.Prompt{ID: row.String("id"), Text: text, From: r.speaker, Files: attached(text)})
	case "assistant":
		r.log.Flush()
		for _, block := range message["content"].Get(`#(type=="toolCall")#`).Array() {
			call, callErr := payload.Object(block.Map()).Call("id", "name", "arguments")
			if callErr == nil {
				r.log.Call(r.event, call, offset)
			}
			err = errors.Join(err, callErr)
		}
	case "toolResult":
		text, failed := payload.Text(message["content"]), message["isError"].Bool()
		refused := failed && strings.HasPrefix(text, "[guard] ")
		r.log.Result(r.event, message.String("toolCallId"), ingest.Result{OK: !failed, Text: text, Refused: refused})
	case "bashExecution":
		if !message["excludeFromContext"].Bool() {
			id := "typed:" + row["id"].Str + ":" + row["timestamp"].Str
			r.log.Call(r.event, ingest.Call{ID: id, Tool: "bash", Input: map[string]any{"command": message["command"].Str}}, offset)
			r.log.Result(r.event, id, ingest.Result{OK: message["exitCode"].Int() == 0, Text: message["output"].Str})
		}
	}
	return err
}
