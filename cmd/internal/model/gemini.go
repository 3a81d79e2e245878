package model

import (
	"net/http"

	"github.com/tidwall/gjson"

	"guard/ingest/payload"
)

// gemini answers the Gemini API's streamGenerateContent.
func (s *Server) gemini(w http.ResponseWriter, r *http.Request) {
	var parts []object
	for _, call := range s.next(geminiRequest(readBody(r))) {
		parts = append(parts, object{"functionCall": object{"id": call.id, "name": call.Tool, "args": call.Input}})
	}
	if len(parts) == 0 {
		parts = []object{{"text": done}}
	}
	stream(w, object{"candidates": []object{{"content": object{"role": "model", "parts": parts}, "finishReason": "STOP"}}})
}

func geminiRequest(body string) request {
	r := request{body: body, hasTools: gjson.Get(body, "tools.0.functionDeclarations.0").Exists()}
	for _, content := range gjson.Get(body, "contents").Array() {
		for _, reply := range content.Get("parts.#.functionResponse").Array() {
			response := reply.Get("response")
			r.results = append(r.results, result{reply.Get("id").Str, payload.Text(response), response.Get("error").Exists()})
		}
		r.turns = append(r.turns, turn{byModel: content.Get("role").Str == "model", text: payload.Text(content.Get("parts.#.text"))})
	}
	return r
}
