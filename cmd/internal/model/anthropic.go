package model

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"guard/ingest/payload"
)

type object = map[string]any

// anthropic answers Anthropic's Messages API with a stream.
func (s *Server) anthropic(w http.ResponseWriter, r *http.Request) {
	body := readBody(r)
	calls := s.next(anthropicRequest(body))

	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
	}
	block := func(index int, start, delta object) {
		send("content_block_start", object{"index": index, "content_block": start})
		send("content_block_delta", object{"index": index, "delta": delta})
		send("content_block_stop", object{"index": index})
	}
	send("message_start", object{"message": object{
		"id": newID("msg"), "type": "message", "role": "assistant", "model": gjson.Get(body, "model").Str,
		"content": []any{}, "usage": object{"input_tokens": 1, "output_tokens": 1},
	}})
	stop := "tool_use"
	for i, call := range calls {
		input, _ := json.Marshal(call.Input)
		block(i, object{"type": "tool_use", "id": call.id, "name": call.Tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": string(input)})
	}
	if len(calls) == 0 {
		stop = "end_turn"
		block(0, object{"type": "text", "text": ""}, object{"type": "text_delta", "text": done})
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 1}})
	send("message_stop", object{})
}

func anthropicRequest(body string) request {
	r := request{body: body, hasTools: gjson.Get(body, "tools.0").Exists()}
	for _, message := range gjson.Get(body, "messages").Array() {
		turn := turn{byModel: message.Get("role").Str == "assistant"}
		for _, block := range message.Get("content").Array() {
			if block.Get("type").Str == "tool_result" {
				r.results = append(r.results, result{block.Get("tool_use_id").Str, payload.Text(block.Get("content")), block.Get("is_error").Bool()})
			} else {
				turn.text += block.Str + block.Get("text").Str
			}
		}
		r.turns = append(r.turns, turn)
	}
	return r
}
