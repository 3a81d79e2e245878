package mcp

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

type object = map[string]any

// encode writes what the proxy itself composes, which always has a JSON form.
func encode(value object) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// raw passes on a part of a message that has been checked. An absent part is null.
func raw(part gjson.Result) json.RawMessage {
	if !part.Exists() {
		return nil
	}
	return json.RawMessage(part.Raw)
}

func errorReply(id gjson.Result, code int, text string) string {
	reply := object{"jsonrpc": "2.0", "id": nil, "error": object{"code": code, "message": text}}
	if usable(id) && gjson.Valid(id.Raw) {
		reply["id"] = raw(id)
	}
	return encode(reply)
}

func resultReply(id gjson.Result, result object) string {
	return encode(object{"jsonrpc": "2.0", "id": raw(id), "result": result})
}

// refusal answers a tool call with a result, since clients need not show errors to the model.
func refusal(request message, text string) string {
	if request.method != methodCall {
		return errorReply(request.id, codeRefused, text)
	}
	result := object{"content": []object{{"type": "text", "text": text}}, "isError": true}
	if request.stateless() {
		result["resultType"] = "complete"
	}
	return resultReply(request.id, result)
}

// form is an elicitation with no fields, so that accepting it is the whole answer.
func form(question string) object {
	return object{"message": question, "requestedSchema": object{"type": "object", "properties": object{}}}
}
