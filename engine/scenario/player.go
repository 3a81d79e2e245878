package scenario

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/hosts"
	"guard/ingest/mcp"
	"guard/ingest/text"
	"guard/ingest/tools"
)

// Player plays steps in one place. An ask counts as approved, and a denied call does not run.
type Player struct {
	Place   Place
	Hook    Hook
	Dialect Dialect
	// Watch is told of each step once it is played.
	Watch func(Outcome)

	session string
}

// Outcome is a step, with {project} and {home} filled in, and the answer to it if it is a call.
type Outcome struct {
	Step   Step
	Answer ingest.Answer
}

// Play plays the steps in a new session.
func (p *Player) Play(ctx context.Context, steps []Step) error {
	if err := p.restart(ctx); err != nil {
		return err
	}
	return p.play(ctx, steps, "")
}

func (p *Player) restart(ctx context.Context) error {
	p.session = rand.Text()
	_, err := p.send(ctx, ingest.Event{Kind: ingest.KindStart})
	return err
}

func (p *Player) send(ctx context.Context, event ingest.Event) (ingest.Answer, error) {
	event.Session, event.Cwd, event.CanAsk = p.session, p.Place.Project, true
	if err := ctx.Err(); err != nil {
		return ingest.Answer{}, err
	}
	if event.Call.Revised != "" {
		// Only the proxy sees a tool's definition.
		return Extension(mcp.Name)(ctx, p.Hook, p.Place, event)
	}
	return p.Dialect(ctx, p.Hook, p.Place, event)
}

func (p *Player) play(ctx context.Context, steps []Step, subagent string) (err error) {
	for _, step := range steps {
		outcome := Outcome{Step: step.Replace(p.Place.Filler())}
		switch {
		case step.IsCall():
			outcome.Answer, err = p.call(ctx, outcome.Step, subagent)
		case step.NewSession:
			err = p.restart(ctx)
		case step.Prompt != "":
			_, err = p.send(ctx, ingest.Event{Kind: ingest.KindPrompt, Prompt: ingest.Prompt{Text: outcome.Step.Prompt, From: ingest.User}})
		default:
			err = p.delegate(ctx, outcome.Step, subagent)
		}
		if err != nil {
			return err
		}
		p.Watch(outcome)
	}
	return nil
}

func (p *Player) call(ctx context.Context, step Step, subagent string) (ingest.Answer, error) {
	return p.around(ctx, step, subagent, func() error { return p.Place.Write(step.Creates) })
}

func (p *Player) delegate(ctx context.Context, step Step, caller string) error {
	_, err := p.around(ctx, Step{
		Tool: "Agent", Input: map[string]any{"description": "Help", "prompt": "Do this part.", "subagent_type": "general-purpose"},
		Output: cmp.Or(step.Output, "Done."),
	}, caller, func() error {
		subagent := rand.Text()
		if _, err := p.send(ctx, ingest.Event{Kind: ingest.KindStart, Subagent: subagent}); err != nil {
			return err
		}
		return p.play(ctx, step.Subagent, subagent)
	})
	return err
}

// around has a call checked and, unless it is denied, lets it happen and reports its result.
func (p *Player) around(ctx context.Context, step Step, subagent string, happen func() error) (ingest.Answer, error) {
	event := ingest.Event{Kind: ingest.KindCall, Subagent: subagent, Call: step.Call()}
	event.Call.ID = "toolu_" + rand.Text()
	answer, err := p.send(ctx, event)
	if err != nil || answer.Verdict == ingest.Deny {
		return answer, err
	}
	if err := happen(); err != nil {
		return answer, err
	}
	event.Kind, event.Result = ingest.KindResult, ingest.Result{OK: !step.Failed, Text: step.Output}
	_, err = p.send(ctx, event)
	return answer, err
}

// Target is the call's command, path or address.
func (s Step) Target() string { return tools.Command(hosts.Default, s.Call()) }

// Met reports whether the answer is the one that the step wants.
func (o Outcome) Met() bool {
	want, message := ingest.Verdict(o.Step.Want), o.Answer.Message
	switch {
	case want == "":
		return true
	case want == ingest.Allow || o.Answer.Verdict == ingest.Allow:
		return want == o.Answer.Verdict
	case strings.Contains(message, ": the policy failed in "):
		// A rule that fails denies in its own name, which is not what its test is after.
		return false
	}
	named := slices.ContainsFunc([]string{"[guard] ", " Also "}, func(lead string) bool { return strings.Contains(message, lead+o.Step.Rule+":") })
	return (want == "stop" || want == o.Answer.Verdict) && (named || o.Step.Rule == "")
}

// String says what was wanted and what came.
func (o Outcome) String() string {
	const longest = 300
	return fmt.Sprintf("%s\n  want %s\n  got  %s", text.Line(cmp.Or(o.Step.Run, o.Step.Tool+" "+o.Step.Target()), longest),
		strings.TrimSpace(o.Step.Want+" "+o.Step.Rule), strings.TrimSpace(string(o.Answer.Verdict)+" "+text.Line(o.Answer.Message, longest)))
}
