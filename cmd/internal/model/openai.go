package model

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"guard/ingest/payload"
)

// stream sends events that have no names.
func stream(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
}

func (c Call) arguments() string {
	arguments, _ := json.Marshal(c.Input)
	return string(arguments)
}

// chatCompletions answers OpenAI's Chat Completions API with a stream.
func (s *Server) chatCompletions(w http.ResponseWriter, r *http.Request) {
	var calls []object
	for i, call := range s.next(openAIRequest(readBody(r), "messages")) {
		function := object{"name": call.Tool, "arguments": call.arguments()}
		calls = append(calls, object{"index": i, "id": call.id, "type": "function", "function": function})
	}
	choice := object{"index": 0, "delta": object{"role": "assistant", "tool_calls": calls}, "finish_reason": "tool_calls"}
	if len(calls) == 0 {
		choice = object{"index": 0, "delta": object{"role": "assistant", "content": done}, "finish_reason": "stop"}
	}
	stream(w, object{"id": newID("chatcmpl"), "object": "chat.completion.chunk", "choices": []object{choice}})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

// responses answers OpenAI's Responses API with a stream.
func (s *Server) responses(w http.ResponseWriter, r *http.Request) {
	calls := s.next(openAIRequest(readBody(r), "input"))
	send := func(item object) { stream(w, object{"type": "response.output_item.done", "item": item}) }
	for _, call := range calls {
		send(object{"type": "function_call", "call_id": call.id, "name": call.Tool, "arguments": call.arguments()})
	}
	if len(calls) == 0 {
		send(object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": done}}})
	}
	stream(w, object{"type": "response.completed", "response": object{"id": newID("resp")}})
}

// openAIRequest reads either API's list of messages. Neither says whether a call failed.
func openAIRequest(body, list string) request {
	r := request{body: body, hasTools: gjson.Get(body, "tools.0").Exists()}
	for _, item := range gjson.Get(body, list).Array() {
		switch role, kind := item.Get("role").Str, item.Get("type").Str; {
		case role == "tool":
			r.results = append(r.results, result{id: item.Get("tool_call_id").Str, text: payload.Text(item.Get("content"))})
		case kind == "function_call_output":
			r.results = append(r.results, result{id: item.Get("call_id").Str, text: payload.Text(item.Get("output"))})
		default:
			r.turns = append(r.turns, turn{byModel: role == "assistant" || kind == "function_call", text: payload.Text(item.Get("content"))})
		}
	}
	return r
}
