package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"
	"syscall"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/hosts"
	"guard/ingest/text"
)

// Hook answers one payload of the named agent's hook, in that agent's format.
// It never fails: what it cannot decide it blocks, unless fail_open is set.
func (e *Engine) Hook(ctx context.Context, hostName string, payload []byte) ingest.Reply {
	host, event, err := decode(hostName, payload)
	var answer ingest.Answer
	if err == nil {
		answer, err = e.Handle(ctx, event)
	}
	if err != nil {
		answer = failure(event, err, e.loader.Settings().FailOpen)
	}
	return encode(host, event, answer)
}

// Refuse answers a payload where no engine can be had, and names the cause.
func Refuse(options Options, hostName string, payload []byte, cause error) ingest.Reply {
	host, event, _ := decode(hostName, payload) // The first cause is the one to report.
	return encode(host, event, failure(event, cause, options.Loader().Settings().FailOpen))
}

// Handle records an event and, if it is a call, decides on it.
func (e *Engine) Handle(ctx context.Context, event ingest.Event) (answer ingest.Answer, err error) {
	if event.Kind == ingest.KindOther {
		return ingest.Answer{Verdict: ingest.Allow}, nil
	}
	e.backlog.retry(func(late ingest.Event) error {
		_, err := e.handle(ctx, late)
		return err
	})
	answer, err = e.handle(ctx, event)
	e.backlog.keep(event, err)
	return answer, err
}

func (e *Engine) handle(ctx context.Context, event ingest.Event) (answer ingest.Answer, err error) {
	defer recovered(&err)
	answer.Verdict = ingest.Allow
	in, err := e.enter(ctx, event)
	if err != nil {
		return answer, err
	}
	switch event.Kind {
	case ingest.KindCall:
		answer, err = in.check(ctx)
	case ingest.KindPrompt:
		err = in.prompt(event, false)
	case ingest.KindResult:
		err = in.result(event, false)
	case ingest.KindChoice:
		answer, err = in.choose(event.Choice)
	case ingest.KindStatus:
		answer.Status, err = in.status()
	case ingest.KindStart:
		// A person sees this once, at the start, and not before every call.
		answer.Message = warningText(in.active.Warnings)
	case ingest.KindOther:
	}
	answer.Warning = warningText(in.warnings)
	return answer, err
}

func warningText(warnings []string) string {
	if len(warnings) == 0 {
		return ""
	}
	return text.Printable("[guard] warning: " + strings.Join(warnings, "\n[guard] warning: "))
}

func recovered(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("an internal error: %v\n%s", cause, debug.Stack())
	}
}

var errBadEvent = errors.New("the event cannot be read")

func decode(hostName string, payload []byte) (host ingest.Host, event ingest.Event, err error) {
	defer recovered(&err)
	if host, err = hosts.For(hostName, payload); err != nil {
		return nil, event, fmt.Errorf("%w: %w", errBadEvent, err)
	}
	if len(payload) > ingest.MaxEventBytes {
		return host, event, fmt.Errorf("%w: it is past the limit of %d MiB", errBadEvent, ingest.MaxEventBytes>>20)
	}
	if event, err = host.Decode(payload); err != nil {
		err = fmt.Errorf("%w: %w", errBadEvent, err)
	}
	return host, event, err
}

func encode(host ingest.Host, event ingest.Event, answer ingest.Answer) ingest.Reply {
	if host == nil {
		// Every agent with command hooks takes this as a block.
		return ingest.Reply{Stderr: []byte(answer.Message + "\n"), Exit: 2}
	}
	reply := host.Encode(event, answer)
	if answer.Warning != "" && reply.Exit == 0 {
		reply.Stderr = append(reply.Stderr, answer.Warning+"\n"...)
	}
	return reply
}

// failure blocks a call, or whatever may have been one. Other events have nothing to block.
func failure(event ingest.Event, cause error, failOpen bool) ingest.Answer {
	firstLine, _, _ := strings.Cut(cause.Error(), "\n")
	answer := ingest.Answer{Verdict: ingest.Deny, Rule: "error", Reason: text.Line(firstLine, 600), Fix: Remedy(cause)}
	answer.Message = fmt.Sprintf("[guard] cannot decide: %s. %s", answer.Reason, answer.Fix)
	unread := event.Kind == ingest.KindOther && errors.Is(cause, errBadEvent)
	if event.Kind != ingest.KindChoice && (failOpen || event.Kind != ingest.KindCall && event.Name != "" && !unread) {
		answer.Verdict = ingest.Allow
	}
	return answer
}

// Remedy says what a person can do about an error.
func Remedy(cause error) string {
	var known interface{ Remedy() string }
	switch {
	case errors.As(cause, &known):
		return known.Remedy()
	case errors.Is(cause, errBadEvent):
		return "The user can check the hook with `guard doctor`."
	case errors.Is(cause, graph.ErrFull), errors.Is(cause, syscall.ENOSPC):
		return "The user must free some disk space."
	case errors.Is(cause, graph.ErrTooNew):
		return "The user must upgrade Guard."
	case errors.Is(cause, graph.ErrDamaged):
		return "The user can set it aside with `guard doctor`."
	case errors.Is(cause, fs.ErrPermission), errors.Is(cause, syscall.EROFS), errors.Is(cause, syscall.ENOTDIR):
		return "The user must make the folder writable, or name another with `guard install --home DIR`."
	}
	return "The user can find the cause with `guard doctor`."
}
