package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"guard/cmd/internal/wire"
	"guard/engine"
)

var procedures = map[string]func(context.Context, *Server, *Caller, []byte) ([]byte, error){}

// Procedure is something that a command asks of the engine, wherever the engine runs.
type Procedure[Request, Response any] struct{ method string }

// Define registers a procedure. Call it only to initialise a package-level variable.
func Define[Request, Response any](method string, answer func(context.Context, *Server, *Caller, Request) (Response, error)) Procedure[Request, Response] {
	procedures[method] = func(ctx context.Context, server *Server, caller *Caller, payload []byte) ([]byte, error) {
		var request Request
		if err := json.Unmarshal(payload, &request); err != nil {
			return nil, err
		}
		response, err := answer(ctx, server, caller, request)
		if err != nil {
			return nil, err
		}
		return json.Marshal(response)
	}
	return Procedure[Request, Response]{method}
}

// Expose registers one of the engine's own methods as a procedure.
func Expose[Request, Response any](method string, answer func(*engine.Engine, Request) (Response, error)) Procedure[Request, Response] {
	return Define(method, func(_ context.Context, server *Server, _ *Caller, request Request) (Response, error) {
		return answer(server.Engine, request)
	})
}

// Call runs the procedure.
func (p Procedure[Request, Response]) Call(client *Client, request Request) (response Response, err error) {
	payload, err := json.Marshal(request)
	if err != nil {
		return response, err
	}
	reply, err := client.exchange(wire.Request{Method: p.method, Payload: payload})
	if err != nil {
		return response, fmt.Errorf("%w. %s", err, engine.Remedy(err))
	}
	if reply.Exit != 0 {
		return response, errors.New(string(reply.Stderr))
	}
	return response, json.Unmarshal(reply.Stdout, &response)
}
