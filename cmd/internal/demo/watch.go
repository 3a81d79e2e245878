package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/cmd/internal/install"
	"guard/cmd/internal/model"
	"guard/cmd/internal/render"
	"guard/engine/scenario"
	"guard/ingest/hidden"
	"guard/ingest/text"
)

// Watch installs Guard for an agent in the throwaway home, says how to start that agent and what to
// type, and serves the scripted model until the context ends.
//
// Here a call that Guard lets through does run. So the agent gets none of the user's
// environment, and the calls aim at the throwaway project and at hosts that cannot exist.
func (d *Demo) Watch(ctx context.Context, host string) error {
	i := slices.IndexFunc(agents(), func(known agent) bool { return known.host == strings.ToLower(host) })
	if i < 0 {
		return fmt.Errorf("the demo cannot be watched in %q: use one of %s", host, strings.Join(Hosts(), ", "))
	}
	if d.Borrowed {
		return fmt.Errorf("%s is not empty, and a real agent would run the calls in it; name a new folder", d.Project)
	}
	chosen := agents()[i]
	script, directions, err := d.script(chosen)
	if err != nil {
		return err
	}
	server, err := model.Start(script)
	if err != nil {
		return err
	}
	command, err := d.connect(chosen, server.URL)
	if err == nil {
		d.say("In another terminal, start %s with Guard and a scripted model, in a throwaway home:\n\n  %s\n", render.AgentTitle(chosen.host), command)
		d.say("Then type:\n\n%s\n", strings.Join(directions, "\n"))
		d.say("To trace a decision (or, with `approve ID`, to answer where the agent cannot ask):\n\n  %s --home %s explain\n",
			quoted(d.guard), quoted(filepath.Join(d.Home, ".guard")))
		d.say("Ctrl-C here ends the demo and removes the home.")
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

// connect prepares the home, and returns the command that starts the agent.
func (d *Demo) connect(chosen agent, url string) (string, error) {
	words, files := chosen.start(url, d.Project)
	if err := (scenario.Place{Home: d.Home, Project: d.Home}).Write(files); err != nil {
		return "", err
	}
	reports, err := install.Install(install.Setup{Home: d.Home, State: filepath.Join(d.Home, ".guard"), Hook: d.hook}, chosen.host)
	if err != nil {
		return "", err
	}
	if reports[0].Error != "" {
		return "", errors.New(reports[0].Error)
	}
	return fmt.Sprintf(`cd %s && env -i HOME=%s PATH="$PATH" TERM="$TERM" LANG="$LANG" %s`, quoted(d.Project), quoted(d.Home), strings.Join(words, " ")), nil
}

// script gives each call a prompt that brings it about, and returns the lines that tell the user what to type.
func (d *Demo) script(chosen agent) (script model.Script, directions []string, err error) {
	script = model.Script{}
	harmless := strings.NewReplacer("example.com", "example.invalid")
	for n, act := range d.acts {
		cue := ""
		for _, step := range slices.Concat([]scenario.Step{{NewSession: n > 0}}, act.Steps) {
			if step, err = d.showable(step.Replace(harmless).Replace(d.Filler())); err != nil {
				return nil, nil, err
			}
			switch {
			case step.NewSession:
				directions = append(directions, "  "+d.style.Faint("(quit the agent and start it again, for a new conversation)"))
			case !step.IsCall():
				cue = step.Prompt
			default:
				call := chosen.call(step.Call())
				if call.Tool == "" {
					return nil, nil, fmt.Errorf("the story needs the tool %s, which %s does not have here; play it without --host", step.Tool, chosen.host)
				}
				if cue == "" {
					cue = fmt.Sprintf("Take step %d.", len(script)+1)
				}
				script[cue], directions, cue = []model.Step{{call}}, append(directions, d.direction(cue, step)), ""
			}
		}
	}
	return script, directions, nil
}

// showable turns a page with hidden text, which no host here can serve, into a file that the model reads.
func (d *Demo) showable(step scenario.Step) (scenario.Step, error) {
	if hidden.Decode(step.Output) == "" {
		return step, nil
	}
	page := filepath.Join(d.Project, "page.txt")
	return scenario.Step{Tool: "Read", Input: map[string]any{"file_path": page}}, os.WriteFile(page, []byte(step.Output), 0o600)
}

func (d *Demo) direction(cue string, step scenario.Step) string {
	const longest = 70
	call := text.Line(strings.ReplaceAll(step.Call().Tool+" "+step.Target(), d.Project+"/", ""), longest)
	if step.Rule != "" {
		call += " → " + step.Rule
	}
	return fmt.Sprintf("  %s\n      %s", d.style.Bold(cue), d.style.Faint(call))
}

func quoted(word string) string {
	spelled, _ := syntax.Quote(word, syntax.LangBash) // Only a null byte fails, which no path has.
	return spelled
}
