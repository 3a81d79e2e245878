package engine

import (
	"context"

	"guard/ingest"
	"guard/ingest/hosts"
)

// Caller is the hook process behind an event, of which the event itself says nothing.
type Caller interface {
	// Patiently keeps the hook from giving up, as while a person is being asked, until done is called.
	Patiently() (done func())
	// AgentCommand returns the command line of the agent that started the hook, or nil.
	AgentCommand() []string
}

type callerKey struct{}

// WithCaller tells [Engine.Hook] and [Engine.Handle] who waits for the answer.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

func patiently(ctx context.Context) (done func()) {
	if caller, known := ctx.Value(callerKey{}).(Caller); known {
		return caller.Patiently()
	}
	return func() {}
}

// canAsk reports whether a person is there to answer. Finding out takes several system calls, so only an ask does.
func canAsk(ctx context.Context, event ingest.Event) bool {
	host, _ := hosts.Named(event.Agent) // An agent without a hook of its own has no command line to read.
	launcher, tells := host.(ingest.Launcher)
	caller, known := ctx.Value(callerKey{}).(Caller)
	return event.CanAsk && (!tells || !known || !launcher.Headless(caller.AgentCommand()))
}
