// Package payload reads the JSON that agents send to their hooks, without
// decoding the parts that nobody asks for.
package payload

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"guard/ingest"
)

// Object is a JSON object's members.
type Object map[string]gjson.Result

// Parse reads an event. Beside an error it returns the strings that are legible
// all the same, so that the reply can suit the kind of event.
func Parse(raw []byte) (Object, error) { return Confirm(raw, nil) }

// Confirm is [Parse], given what [Peek] has made of the event, or nil.
func Confirm(raw []byte, object Object) (Object, error) {
	if len(raw) > ingest.MaxEventBytes {
		return nil, fmt.Errorf("the event is past the limit of %d MiB", ingest.MaxEventBytes>>20)
	}
	raw = trim(raw)
	if len(raw) == 0 {
		return nil, errors.New("the event is empty")
	}
	if object == nil {
		object = Peek(raw)
	}
	if !valid(raw) {
		maps.DeleteFunc(object, func(_ string, value gjson.Result) bool { return value.Type != gjson.String || !gjson.Valid(value.Raw) })
		// The slower parser says where the fault lies.
		return object, fmt.Errorf("the event is cut off or is not JSON: %w", json.Unmarshal(raw, new(json.RawMessage)))
	}
	if raw[0] != '{' {
		return nil, errors.New("the event is not a JSON object")
	}
	return object, nil
}

func valid(raw []byte) bool {
	// The quick check recurses without a bound, so it only gets what cannot nest deeply.
	const shallow = 10_000
	if bytes.Count(raw, []byte("["))+bytes.Count(raw, []byte("{")) < shallow {
		return gjson.ValidBytes(raw)
	}
	return json.Valid(raw)
}

// Peek returns the members of what may be a JSON object, without checking it.
func Peek(raw []byte) Object {
	const usualMembers = 12
	object := make(Object, usualMembers)
	if parsed := gjson.ParseBytes(trim(raw)); parsed.IsObject() {
		parsed.ForEach(func(key, value gjson.Result) bool {
			if !object.Has(key.Str) {
				object[key.Str] = value
			}
			return true
		})
	}
	return object
}

func trim(raw []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF")))
}

// Has reports whether the object has the member.
func (o Object) Has(key string) bool {
	return o[key].Exists()
}

// String is a short member such as an id, or "". Keeping it does not keep the whole event in memory.
func (o Object) String(key string) string {
	return strings.Clone(o[key].String())
}

// Call reads a tool call from the members that hold its id, tool and input.
func (o Object) Call(id, tool, input string) (ingest.Call, error) {
	call := ingest.Call{ID: o.String(id), Tool: o.String(tool)}
	if o[tool].Str == "" {
		return call, fmt.Errorf("the call has no %s", tool)
	}
	if !o[input].IsObject() {
		return call, fmt.Errorf("the call's %s is missing or is not a JSON object", input)
	}
	value, err := decode(o[input], 1)
	call.Input, _ = value.(map[string]any)
	if name, ok := strings.CutPrefix(call.Tool, "mcp__"); ok {
		call.Server, _, _ = strings.Cut(name, "__")
	}
	return call, err
}

func decode(value gjson.Result, depth int) (decoded any, err error) {
	switch {
	case value.Type != gjson.JSON:
		return value.Value(), nil
	case depth > ingest.MaxNesting:
		return nil, fmt.Errorf("the call's input is past the nesting limit of %d", ingest.MaxNesting)
	case value.IsArray():
		list := []any{}
		value.ForEach(func(_, item gjson.Result) bool {
			decoded, err = decode(item, depth+1)
			list = append(list, decoded)
			return err == nil
		})
		return list, err
	default:
		object := map[string]any{}
		value.ForEach(func(key, item gjson.Result) bool {
			object[key.Str], err = decode(item, depth+1)
			return err == nil
		})
		return object, err
	}
}

// Text is what a model reads in a tool's output: every string in it, one a line.
// Of a content block it takes only the text, and of a picture or a sound nothing.
func Text(output gjson.Result) string {
	return strings.Join(appendText(nil, output, 1), "\n")
}

func appendText(texts []string, value gjson.Result, depth int) []string {
	switch {
	case value.Str != "":
		return append(texts, value.Str)
	case value.Type != gjson.JSON:
		return texts
	case depth > ingest.MaxNesting:
		return append(texts, value.Raw)
	}
	before, media := len(texts), false
	value.ForEach(func(key, item gjson.Result) bool {
		switch {
		case key.Str == "type" && item.Str == "text":
		case key.Str == "type" && (item.Str == "image" || item.Str == "audio"):
			media = true
		default:
			// A key can hide text too. Plain ones are only structure.
			if len(key.Str) != utf8.RuneCountInString(key.Str) {
				texts = append(texts, key.Str)
			}
			texts = appendText(texts, item, depth+1)
		}
		return true
	})
	if media && value.Get("[data,source.data,file.base64].0").Exists() {
		return texts[:before]
	}
	return texts
}

// Reply prints one JSON object.
func Reply(object any) ingest.Reply {
	out, err := json.Marshal(object)
	if err != nil {
		return Block("[guard] Guard could not write its answer: " + err.Error())
	}
	return ingest.Reply{Stdout: append(out, '\n')}
}

// Block is the refusal that every agent with command hooks understands: exit 2, and the reason on stderr.
func Block(reason string) ingest.Reply {
	return ingest.Reply{Stderr: []byte(reason + "\n"), Exit: 2}
}
