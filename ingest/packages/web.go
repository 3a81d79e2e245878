package packages

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// maxReplyBytes holds npm's largest documents.
	maxReplyBytes = 64 << 20
	maxPause      = 10 * time.Minute
)

var (
	errNotFound = errors.New("not found")
	errGarbled  = errors.New("a reply that Guard cannot read")
)

// web makes requests, and leaves a host alone for as long as it has asked. There is no time to try again.
type web struct {
	client http.Client
	// paused holds, by host, the time until which it must not be asked.
	paused sync.Map
}

// getJSON fetches a JSON document. The accept header may be "".
func (w *web) getJSON(ctx context.Context, address, accept string) (gjson.Result, error) {
	return parsed(w.fetch(ctx, address, accept, nil))
}

func (w *web) postJSON(ctx context.Context, address string, query any) (gjson.Result, error) {
	body, err := json.Marshal(query)
	if err != nil {
		return gjson.Result{}, err
	}
	return parsed(w.fetch(ctx, address, "", body))
}

func parsed(reply []byte, err error) (gjson.Result, error) {
	if err != nil {
		return gjson.Result{}, err
	}
	// Unlike gjson's own check, this one bounds the depth of nesting.
	if !json.Valid(reply) {
		return gjson.Result{}, errGarbled
	}
	return gjson.ParseBytes(reply), nil
}

func (w *web) fetch(ctx context.Context, address, accept string, body []byte) ([]byte, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("a service's address is not valid")
	}
	request.Header.Set("User-Agent", "guard")
	if accept != "" {
		request.Header.Set("Accept", accept)
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	reply, err := w.do(request)
	if err != nil && ctx.Err() != nil {
		err = errors.New("no answer in time")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request.URL.Host, err)
	}
	return reply, nil
}

func (w *web) do(request *http.Request) ([]byte, error) {
	errLimited := errors.New("too many requests")
	stored, _ := w.paused.Load(request.URL.Host)
	if until, ok := stored.(time.Time); ok && time.Now().Before(until) {
		return nil, errLimited
	}
	response, err := w.client.Do(request)
	if err != nil {
		// The outer error repeats the address, which may hold a mirror's password.
		return nil, errors.Unwrap(err)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxReplyBytes))
	case http.StatusNotFound, http.StatusGone:
		return nil, errNotFound
	case http.StatusTooManyRequests:
		pause := failureLifetime
		if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16); err == nil {
			pause = min(maxPause, time.Duration(seconds)*time.Second)
		}
		w.paused.Store(request.URL.Host, time.Now().Add(pause))
		return nil, errLimited
	}
	return nil, statusError(response.StatusCode)
}

type statusError int

func (e statusError) Error() string { return "status " + strconv.Itoa(int(e)) }
