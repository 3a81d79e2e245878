// Package demo shows Guard at work in a throwaway home: by playing a story to the real
// hook, or by having a scripted model make the story's calls in a real agent.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"guard/cmd/internal/render"
	"guard/engine/scenario"
	"guard/engine/settings"
	"guard/ingest"
	"guard/ingest/text"
	"guard/rego"
)

//go:embed tour.yaml
var tour string

// Acts returns the story of a shipped rule or, given "", the tour. All acts play in the project of the first.
func Acts(rule string) ([]scenario.Scenario, error) {
	if rule == "" {
		return scenario.Parse("tour.yaml", tour)
	}
	policy, err := rego.Compile()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, shipped := range policy.Rules() {
		names = append(names, shipped.Name)
	}
	found := policy.Rule(settings.Match(rule, names))
	if found == nil {
		return nil, fmt.Errorf("no shipped rule is named %q.%s `guard rules` lists them", rule, settings.Suggest(rule, names))
	}
	story, _, err := scenario.Story(found)
	story.Name = found.Name + ": " + found.Description
	return []scenario.Scenario{story}, err
}

// Demo is a throwaway home, and the project in which its acts play.
type Demo struct {
	scenario.Place
	// Borrowed says that the project is the user's own, which is used as it is and never written to.
	Borrowed bool

	acts        []scenario.Scenario
	stage       *scenario.Stage
	guard, hook string
	out         io.Writer
	style       render.Style
}

// New sets the acts up for the guard program at that path. Project is "" for a throwaway one.
// A project that is empty or absent is set up like one, and is kept.
func New(ctx context.Context, out io.Writer, guard, project string, acts []scenario.Scenario) (*Demo, error) {
	stage, err := scenario.NewStage(ctx)
	if err != nil {
		return nil, err
	}
	d := &Demo{acts: acts, stage: stage, guard: guard, hook: filepath.Join(filepath.Dir(guard), "guard-hook"), out: out, style: render.StyleFor(out)}
	if d.Home, err = stage.Home(acts[0].Config); err == nil {
		err = d.setUp(ctx, project)
	}
	if err != nil {
		return nil, errors.Join(err, stage.Close())
	}
	d.style.Home = d.Home
	return d, nil
}

func (d *Demo) setUp(ctx context.Context, project string) (err error) {
	if _, err := os.Stat(d.hook); err != nil {
		return fmt.Errorf("%w; guard-hook has to lie beside guard", err)
	}
	if project == "" {
		d.Project = filepath.Join(d.Home, "work", "shop")
		return d.stage.Furnish(ctx, d.Place, d.acts[0])
	}
	if err := os.MkdirAll(project, 0o750); err != nil {
		return err
	}
	if d.Project, err = filepath.Abs(project); err != nil {
		return err
	}
	entries, err := os.ReadDir(d.Project)
	if d.Borrowed = len(entries) > 0; d.Borrowed || err != nil {
		return err
	}
	return d.stage.Furnish(ctx, d.Place, d.acts[0])
}

// Close stops the home's daemon and removes the home.
func (d *Demo) Close(ctx context.Context) error {
	return errors.Join(d.run(context.WithoutCancel(ctx), io.Discard, "daemon", "stop"), d.stage.Close())
}

func (d *Demo) run(ctx context.Context, out io.Writer, arguments ...string) error {
	command := exec.CommandContext(ctx, d.guard, arguments...)
	command.Dir, command.Env, command.Stdout, command.Stderr = d.Project, append(os.Environ(), "HOME="+d.Home), out, out
	return command.Run()
}

func (d *Demo) say(format string, args ...any) {
	_, _ = fmt.Fprintf(d.out, format+"\n", args...) // A reader who has left misses nothing.
}

// Play plays the acts to guard-hook as Claude Code would, and explains the last call that was stopped.
// It runs none of the calls.
func (d *Demo) Play(ctx context.Context) error {
	d.say("Guard is judging scripted calls in %s. None of them runs.", d.style.Path(d.Project))
	var stopped, surprises int
	player := scenario.Player{Place: d.Place, Hook: scenario.Command(d.hook, d.Home), Dialect: scenario.Claude, Watch: func(outcome scenario.Outcome) {
		d.show(outcome)
		if outcome.Step.IsCall() && outcome.Answer.Verdict != ingest.Allow {
			stopped++
		}
		if !outcome.Met() {
			surprises++
			d.say("%s(the story expects %s)", margin, strings.TrimSpace(outcome.Step.Want+" "+outcome.Step.Rule))
		}
	}}
	for _, act := range d.acts {
		d.say("\n%s\n", d.style.Bold(title(act)))
		for i := 0; d.Borrowed && i < len(act.Steps); i++ {
			act.Steps[i].Creates = nil
		}
		if err := player.Play(ctx, act.Steps); err != nil {
			return err
		}
	}
	if stopped > 0 {
		d.say("\n%s", d.style.Bold("$ guard explain"))
		if err := d.run(ctx, d.out, "explain"); err != nil {
			return err
		}
	}
	if surprises > 0 && !d.Borrowed {
		return errors.New("not every verdict is the story's; this machine's own settings, in /etc/guard, may be the cause")
	}
	return nil
}

func title(act scenario.Scenario) string {
	if name, inTour := strings.CutPrefix(act.Name, "tour: "); inTour {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return act.Name
}

// margin lines a reason up with the call above it.
const margin = "         "

func (d *Demo) show(outcome scenario.Outcome) {
	step, room := outcome.Step, min(d.style.Width, 100)-len(margin)
	switch {
	case step.NewSession:
		d.say("%s── a new conversation ──", margin)
	case step.Prompt != "":
		d.say("  you    %q", step.Prompt)
	case step.IsCall():
		call := strings.ReplaceAll(step.Call().Tool+"  "+step.Target(), d.Project+"/", "")
		d.say("  %s  %s", d.style.Verdict(outcome.Answer.Verdict), text.Printable(text.Clip(strings.TrimSpace(call), room)))
		for _, line := range wrap(text.Printable(outcome.Answer.Message), room) {
			d.say("%s%s", margin, d.style.Faint(line))
		}
	}
}

func wrap(sentences string, width int) (lines []string) {
	for word := range strings.FieldsSeq(sentences) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
