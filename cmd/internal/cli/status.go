package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/install"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/ingest/text"
)

var stateCall = daemon.Expose("state", (*engine.Engine).State)

func (a *app) state() (*engine.State, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return call(a, stateCall, cwd)
}

type status struct {
	Daemon daemonState `json:"daemon"`
	*engine.State
	Rules int `json:"rules"`
	// Agents have Guard installed for this folder.
	Agents []string `json:"agents"`
}

func (a *app) statusCommand() *cobra.Command {
	command := &cobra.Command{Use: "status", Short: "Show what is in force here, and what Guard has done", GroupID: lookGroup, Args: cobra.NoArgs}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		client, err := a.client()
		if err != nil {
			return err
		}
		state, err := a.state()
		if err != nil {
			return err
		}
		cwd, err := os.Getwd()
		if err != nil {
			return err
		}
		on := slices.DeleteFunc(state.Rules, func(rule engine.RuleState) bool { return rule.InForce == "off" })
		pid, out := client.PID(), command.OutOrStdout()
		current := status{Daemon: daemonState{pid != 0, pid}, State: state, Rules: len(on), Agents: install.Guarded(setupOf(client.Home), cwd)}
		return output.report(out, current, func() string { return current.describe(render.StyleFor(out)) })
	}
	return command
}

func (s status) describe(style render.Style) string {
	daemon, failMode := "none can run here, so each call is decided in its own process", "blocks"
	if s.Daemon.Running {
		daemon = fmt.Sprintf("running as process %d", s.Daemon.PID)
	}
	if s.FailOpen {
		failMode = "lets calls through"
	}
	rows := [][]string{
		{"Agents", cmp.Or(text.Printable(strings.Join(s.Agents, ", ")), "none has Guard here: run `guard install`")},
		{"Daemon", daemon},
		{"Home", style.Path(s.Home)},
		{"Settings", fmt.Sprintf("preset %s; %s when it cannot decide", s.Preset, failMode)},
		{"Policy", fmt.Sprintf("%d rules on, revision %s", s.Rules, s.Revision)},
	}
	for _, layer := range s.Layers {
		rows = append(rows, []string{"", text.Printable(layer.Name+" "+layer.Revision) + "  " + style.Path(layer.Origin)})
	}
	rows = append(rows, fleetRows(s.State, style)...)
	rows = append(rows, []string{"Calls", fmt.Sprintf("%d checked · %d denied · %d asked, in %s", s.Checked, s.Denied, s.Asked, render.Count(s.Conversations, "conversation"))})
	for _, warning := range s.Warnings {
		title := "Warning"
		for line := range strings.SplitSeq(text.Printable(warning), "\n") {
			rows, title = append(rows, []string{title, line}), ""
		}
	}
	var out strings.Builder
	render.Table(&out, "", rows)
	return out.String()
}
