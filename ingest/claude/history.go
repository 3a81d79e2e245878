package claude

import (
	"cmp"
	"errors"
	"html"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/payload"
	"guard/ingest/transcript"
)

// The cursor is a query string. Beside these keys it has one for each subagent that is at work.
const (
	mainKey = "main"
	forkKey = "fork"
)

// Claude Code copies a fork's history into its transcript shortly after the fork has begun.
const (
	forkPolls = 40
	forkPause = 25 * time.Millisecond
)

// History implements [ingest.Historian]. One cursor serves a session and all its subagents.
// A live event of no kind asks for a finished transcript, with the calls that got no result.
func (Host) History(live ingest.Event, _, cursor string) ingest.History {
	if live.Transcript == "" {
		return ingest.History{Cursor: cursor}
	}
	positions, _ := url.ParseQuery(cursor)
	main := &reader{live: live, positions: positions}
	main.read(mainKey, live.Transcript)
	if live.Forked {
		positions.Set(forkKey, "")
	}
	if positions.Has(forkKey) && live.Kind == ingest.KindCall {
		for i := 0; i < forkPolls && main.message == ""; i++ {
			time.Sleep(forkPause)
			main.read(mainKey, live.Transcript)
		}
		positions.Del(forkKey)
	}
	if main.message != "" {
		positions.Del(forkKey)
	}
	main.readSubagent(live.Subagent)
	return ingest.History{Events: main.log.Events, Cursor: positions.Encode(), Warnings: main.log.Warnings}
}

// A reader turns the rows of one file into events.
type reader struct {
	live      ingest.Event
	positions url.Values
	log       transcript.Log
	subagent  string
	depth     int
	parent    string
	// message is the id of the model's latest reply, which may span several rows.
	message string
	// typed is the id of the user's own !command that waits for its output.
	typed string
}

func (r *reader) read(key, path string) {
	r.positions.Set(key, r.log.Read(path, transcript.ParsePosition(r.positions.Get(key)), r.row).String())
	if r.live.Kind == ingest.KindOther {
		r.log.Flush()
	}
}

func (r *reader) readSubagent(id string) {
	const deepest = 8
	if id == "" || id == r.subagent || r.depth > deepest || strings.Contains(id, "/") {
		return
	}
	sub := &reader{live: r.live, positions: r.positions, subagent: id, depth: r.depth + 1}
	sub.read("agent-"+id, filepath.Join(strings.TrimSuffix(r.live.Transcript, ".jsonl"), "subagents", "agent-"+id+".jsonl"))
	r.log.Events = append(r.log.Events, sub.log.Events...)
	r.log.Warnings = append(r.log.Warnings, sub.log.Warnings...)
}

// collect reads the rest of what a subagent did, just before its report.
func (r *reader) collect(id string) {
	r.readSubagent(id)
	r.positions.Del("agent-" + id)
}

func (r *reader) row(row payload.Object, offset int64) error {
	event := ingest.Event{
		Agent:      agent,
		Session:    cmp.Or(r.live.Session, row.String("sessionId")),
		Subagent:   r.subagent,
		Cwd:        row.String("cwd"),
		Transcript: r.live.Transcript,
		CanAsk:     true,
	}
	if parent := row["forkedFrom"].Get("sessionId").Str; parent != "" && parent != r.parent {
		r.parent = strings.Clone(parent)
		start := event
		start.Kind, start.Parent = ingest.KindStart, r.parent
		r.log.Events = append(r.log.Events, start)
	}
	switch row["type"].Str {
	case "assistant":
		return r.assistant(event, row["message"], offset)
	case "user":
		r.user(event, row, offset)
	case "attachment":
		r.attachment(event, row, offset)
	}
	return nil
}

func (r *reader) assistant(event ingest.Event, message gjson.Result, offset int64) (err error) {
	if id := cmp.Or(message.Get("id").Str, "unnamed"); id != r.message {
		r.message = id
		r.log.Flush()
	}
	for _, block := range message.Get(`content.#(type=="tool_use")#`).Array() {
		call, callErr := payload.Object(block.Map()).Call("id", "name", "input")
		if callErr == nil {
			r.log.Call(event, call, offset)
		}
		err = errors.Join(err, callErr)
	}
	return err
}

func (r *reader) user(event ingest.Event, row payload.Object, offset int64) {
	content := row["message"].Get("content")
	results := content.Get(`#(type=="tool_result")#`)
	if !content.IsArray() || len(results.Array()) == 0 {
		r.userText(event, row, payload.Text(content), offset)
		return
	}
	r.collect(row["toolUseResult"].Get("agentId").Str)
	permission := row["permissionDecision"].Map()
	refused := row.Has("toolDenialKind") || permission["decision"].Str == "reject"
	for _, raw := range results.Array() {
		block := payload.Object(raw.Map())
		r.log.Result(event, block.String("tool_use_id"), ingest.Result{
			OK:         !block["is_error"].Bool(),
			Text:       payload.Text(block["content"]),
			Refused:    refused,
			Unattended: permission["decision"].Str == "accept" && !strings.HasPrefix(permission["source"].Str, "user"),
		})
	}
}

func (r *reader) userText(event ingest.Event, row payload.Object, text string, offset int64) {
	switch {
	case strings.HasPrefix(text, "<bash-input>"):
		r.typed = "typed:" + row["uuid"].Str
		command := strings.TrimSuffix(strings.TrimPrefix(text, "<bash-input>"), "</bash-input>")
		r.log.Call(event, ingest.Call{ID: r.typed, Tool: "Bash", Input: map[string]any{"command": command}}, offset)
	case strings.HasPrefix(text, "<bash-stdout>"):
		output := strings.TrimSpace(element(text, "bash-stdout") + "\n" + element(text, "bash-stderr"))
		r.log.Result(event, cmp.Or(r.typed, "typed:"+row["parentUuid"].Str), ingest.Result{OK: true, Text: html.UnescapeString(output)})
	case text == "", row["isCompactSummary"].Bool(), row["rowSource"].Str == "harness":
	case row["isMeta"].Bool(), r.subagent != "", strings.HasPrefix(text, "<local-command-"):
		// Skills, their commands' output and a subagent's brief are not the user's words.
		r.prompt(event, ingest.Prompt{ID: row.String("uuid"), Text: text, From: ingest.Tool})
	default:
		r.prompt(event, newPrompt(cmp.Or(row["promptId"].Str, row["uuid"].Str), text))
	}
}

func (r *reader) prompt(event ingest.Event, prompt ingest.Prompt) {
	if prompt.From == ingest.Tool {
		r.collect(element(prompt.Text, "task-id"))
	}
	r.log.Prompt(event, prompt)
}

func (r *reader) attachment(event ingest.Event, row payload.Object, offset int64) {
	attachment := payload.Object(row["attachment"].Map())
	switch attachment["type"].Str {
	case "file":
		id := ingest.AttachmentID(event.Session, attachment.String("filename"))
		r.log.Call(event, ingest.Call{ID: id, Tool: "Read", Input: map[string]any{"file_path": attachment.String("filename")}}, offset)
		r.log.Result(event, id, ingest.Result{OK: true, Text: shown("Read", attachment["content"])})
	case "queued_command":
		r.prompt(event, newPrompt(row["uuid"].Str, payload.Text(attachment["prompt"])))
	}
}
