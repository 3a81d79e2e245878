// Package extension is the format between the hook and the extensions that Guard
// installs in agents: pi's, OpenClaw's and the Claude Code mod.
//
// An extension writes one JSON object to the hook's stdin and reads one
// [ingest.Answer] from its stdout. protocol.d.ts declares both. Anything but a
// well-formed answer counts as a deny.
package extension

import (
	"errors"
	"fmt"

	"guard/ingest"
	"guard/ingest/payload"
)

const kindKey = "guard_event"

// Sent reports whether one of Guard's extensions wrote the payload.
func Sent(object payload.Object) bool {
	return object.Has(kindKey)
}

// Decode reads an event from the named agent's extension.
func Decode(agent string, raw []byte) (ingest.Event, error) {
	object, err := payload.Parse(raw)
	if err != nil {
		return ingest.Event{}, err
	}
	return Read(agent, object)
}

// Read is [Decode] for an event that has been parsed.
func Read(agent string, object payload.Object) (event ingest.Event, err error) {
	event = ingest.Event{
		Kind:        ingest.Kind(object.String(kindKey)),
		Name:        object.String(kindKey),
		Agent:       agent,
		Session:     object.String("session"),
		Subagent:    object.String("subagent"),
		Parent:      object.String("parent"),
		ReportsBack: object["reports_back"].Bool(),
		Cwd:         object.String("cwd"),
		Transcript:  object.String("transcript"),
		CanAsk:      object["can_ask"].Bool(),
	}
	call := payload.Object(object["call"].Map())
	switch event.Kind {
	case ingest.KindStart, ingest.KindStatus:
	case ingest.KindPrompt:
		event.Prompt = decodePrompt(object["prompt"].Map())
	case ingest.KindCall:
		event.Call, err = call.Call("id", "tool", "input")
	case ingest.KindResult:
		// A result counts even where the call is given by its id alone.
		event.Call, _ = call.Call("id", "tool", "input")
		event.Result = decodeResult(object["result"].Map())
	case ingest.KindChoice:
		event.Choice, err = decodeChoice(object["choice"].Map())
	case ingest.KindOther:
		err = errors.New("the event has no " + kindKey)
	default:
		event.Kind = ingest.KindOther
	}
	return event, err
}

func decodePrompt(object payload.Object) ingest.Prompt {
	prompt := ingest.Prompt{ID: object.String("id"), Text: object["text"].Str, From: ingest.Speaker(object.String("from"))}
	if prompt.From != ingest.User && prompt.From != ingest.Tool {
		prompt.From = ingest.Stranger
	}
	for _, file := range object["files"].Array() {
		prompt.Files = append(prompt.Files, file.Str)
	}
	return prompt
}

func decodeResult(object payload.Object) ingest.Result {
	return ingest.Result{OK: object["ok"].Bool(), Text: payload.Text(object["content"]), Refused: object["refused"].Bool()}
}

func decodeChoice(object payload.Object) (ingest.Choice, error) {
	choice := ingest.Choice{Decision: object.String("decision"), Pick: ingest.Pick(object.String("pick"))}
	switch choice.Pick {
	case ingest.PickDeny, ingest.PickOnce, ingest.PickTrustHost:
		return choice, nil
	default:
		return choice, fmt.Errorf("%q is not an answer to an ask", choice.Pick)
	}
}
