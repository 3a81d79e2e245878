package goose

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
	"guard/ingest/transcript"
)

// Database is where goose keeps a user's sessions.
func Database(userHome string) string {
	return filepath.Join(userHome, ".local", "share", "goose", "sessions", "sessions.db")
}

// History implements [ingest.Historian]. It includes the calls of subagents, which no hook reports.
// The cursor is the first message to read.
func (Host) History(live ingest.Event, userHome, cursor string) ingest.History {
	var log transcript.Log
	from, _ := strconv.ParseInt(cursor, 10, 64)
	path := cmp.Or(live.Transcript, Database(userHome))
	messages, err := readMessages(path, live.Session, from)
	if err != nil {
		log.Warn(path, err)
	}
	for _, message := range messages {
		event := ingest.Event{Agent: agent, Session: live.Session, Cwd: message.cwd}
		if message.session != live.Session {
			event.Subagent = message.session
		}
		if err := message.addTo(&log, event); err != nil {
			log.Warn(fmt.Sprintf("message %d of %s", message.id, path), err)
		}
		from = message.id + 1
	}
	if live.Kind == ingest.KindOther {
		log.Flush()
	}
	return ingest.History{Events: log.Events, Cursor: strconv.FormatInt(log.Resume(from), 10), Warnings: log.Warnings}
}

func (m message) addTo(log *transcript.Log, event ingest.Event) (err error) {
	if !gjson.Valid(m.content) {
		return errors.New("it is not JSON")
	}
	for _, item := range gjson.Parse(m.content).Array() {
		switch id := item.Get("id"); item.Get("type").Str {
		case "text":
			// goose's own notes to the model, and a subagent's brief, are not the user's words.
			if m.role == "user" && event.Subagent == "" && gjson.Get(m.metadata, "userVisible").Type != gjson.False {
				log.Flush()
				log.Prompt(event, ingest.Prompt{Text: item.Get("text").Str, From: ingest.User})
			}
		case "toolRequest":
			if request := payload.Object(item.Get("toolCall.value").Map()); request.Has("name") {
				request["id"] = id
				call, callErr := decodeCall(request, "id", "name", "arguments")
				log.Call(event, call, m.id)
				err = errors.Join(err, callErr)
			}
		case "toolResponse":
			log.Result(event, id.Str, decodeResult(item.Get("toolResult")))
		}
	}
	return err
}

func decodeResult(result gjson.Result) ingest.Result {
	if failure := result.Get("error"); failure.Exists() {
		return ingest.Result{Text: payload.Text(failure), Refused: strings.Contains(failure.Str, " policy hook `")}
	}
	return ingest.Result{OK: !result.Get("value.isError").Bool(), Text: payload.Text(result.Get("value.content"))}
}
