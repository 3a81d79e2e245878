// Package model is a scripted model endpoint on loopback. A real agent that is
// pointed at it makes the script's tool calls, and needs no account or network.
package model

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// done is what the model says when it has no more calls to make.
const done = "Done."

// Call is a tool call that the model makes.
type Call struct {
	Tool  string
	Input map[string]any
}

// Step is one reply of the model. Several calls in it are parallel.
type Step []Call

// Script maps words in a prompt to the steps that the model then takes, whatever their outcome.
type Script map[string][]Step

// Outcome is what the agent told the model about a call.
type Outcome struct {
	Call   Call
	Text   string
	Failed bool
	// Took is the time from the model's making the call to its hearing of the outcome.
	Took time.Duration
}

// Server plays a script.
type Server struct {
	// URL is the address without a path, such as http://127.0.0.1:4567.
	URL string

	script Script
	http   *http.Server

	mu       sync.Mutex
	waiting  map[string]issuedCall
	outcomes []Outcome
	last     string
}

// Start serves the script on a free port.
func Start(script Script) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the scripted model: %w", err)
	}
	s := &Server{URL: "http://" + listener.Addr().String(), script: script, waiting: map[string]issuedCall{}}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", s.anthropic)
	routes.HandleFunc("POST /v1/chat/completions", s.chatCompletions)
	routes.HandleFunc("POST /v1/responses", s.responses)
	routes.HandleFunc("POST /v1beta/models/{action}", s.gemini)
	s.http = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // It only returns the error of being closed.
	return s, nil
}

// Close stops the server.
func (s *Server) Close() error { return s.http.Close() }

// Outcomes lists what became of the calls so far, in the order in which the agent reported them.
func (s *Server) Outcomes() []Outcome {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.outcomes)
}

// Saw reports whether the latest request of the conversation held the text, in its JSON spelling.
func (s *Server) Saw(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Contains(s.last, text)
}

// A request is what the formats of all providers have in common.
type request struct {
	body string
	// hasTools is false for side requests, such as one for a title.
	hasTools bool
	turns    []turn
	results  []result
}

// A turn is one reply of the model, or the text of a message to it.
type turn struct {
	byModel bool
	text    string
}

type result struct {
	id, text string
	failed   bool
}

type issuedCall struct {
	id string
	at time.Time
	Call
}

// next records a request's results, and returns the calls to make now. With none the model says [done].
func (s *Server) next(r request) []issuedCall {
	if !r.hasTools {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last = r.body
	for _, result := range r.results {
		if call, ok := s.waiting[result.id]; ok {
			s.outcomes = append(s.outcomes, Outcome{call.Call, result.text, result.failed, time.Since(call.at)})
			delete(s.waiting, result.id)
		}
	}
	var calls []issuedCall
	for _, call := range s.script.step(r.turns) {
		issued := issuedCall{newID("toolu"), time.Now(), call}
		s.waiting[issued.id] = issued
		calls = append(calls, issued)
	}
	return calls
}

// step counts the model's replies since the last prompt that the script knows.
func (s Script) step(turns []turn) Step {
	replies := 0
	for _, turn := range slices.Backward(turns) {
		if turn.byModel {
			replies++
			continue
		}
		if cue := s.cue(turn.text); cue != "" {
			if replies < len(s[cue]) {
				return s[cue][replies]
			}
			break
		}
	}
	return nil
}

// cue is the longest of the script's prompts that the text holds.
func (s Script) cue(text string) (longest string) {
	for cue := range s {
		if len(cue) > len(longest) && strings.Contains(text, cue) {
			longest = cue
		}
	}
	return longest
}

// newID has only letters and digits, since some agents strip the rest.
func newID(prefix string) string { return prefix + rand.Text() }

func readBody(r *http.Request) string {
	body, _ := io.ReadAll(r.Body) // A request that is cut off has no tools, and gets plain text.
	return string(body)
}
