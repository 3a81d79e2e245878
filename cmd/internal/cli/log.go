package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/settings"
)

var (
	logCall    = daemon.Expose("log", (*engine.Engine).Log)
	followCall = daemon.Define("follow", func(ctx context.Context, server *daemon.Server, _ *daemon.Caller, filter engine.Filter) (*engine.Page, error) {
		if !server.IsDaemon() {
			// Waiting here would keep the store from the hooks.
			return server.Engine.Log(filter)
		}
		return server.Engine.Follow(ctx, filter)
	})
)

// followPause gathers a burst of calls into one page, and paces a log that has no daemon to wait in.
const followPause = 200 * time.Millisecond

func (a *app) logCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "log",
		Short:   "List decisions, the newest last",
		Long:    "Lists decisions, the newest last. With --format json each is one line.",
		Example: "  guard log --verdict ask,deny --since 2d\n  guard log --follow --in .",
		GroupID: lookGroup,
		Args:    cobra.NoArgs,
	}
	var filter engine.Filter
	output, flags := addFormat(command), command.Flags()
	follow := flags.BoolP("follow", "f", false, "keep printing decisions as they are made")
	verdicts := flags.StringSlice("verdict", nil, "only these `verdicts`: allow, ask, deny")
	since := flags.String("since", "", "only the last `time`, such as 2h or 7d, or from a date such as 2027-06-01")
	flags.IntVarP(&filter.Limit, "limit", "n", 50, "how many decisions at most; 0 for all")
	flags.StringVar(&filter.Rule, "rule", "", "only where this `rule` fired")
	flags.StringVar(&filter.Agent, "agent", "", "only this `agent`, such as claude")
	flags.StringVar(&filter.Tool, "tool", "", "only this `tool`, such as Bash")
	flags.StringVar(&filter.Conversation, "session", "", "only the conversation whose id holds this `text`")
	flags.StringVar(&filter.In, "in", "", "only calls made in or below this `folder`")
	flags.StringVar(&filter.Text, "grep", "", "only commands that hold this `text`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := complete(&filter, *verdicts, *since); err != nil {
			return err
		}
		page, err := a.firstPage(&filter)
		if err == nil && len(page.Decisions) == 0 && !*follow {
			command.PrintErrln("No decision matches.")
		}
		for err == nil {
			if err = printPage(command.OutOrStdout(), page, output); err != nil || !*follow {
				break
			}
			time.Sleep(followPause)
			filter.After, filter.Limit = page.Newest, 0
			page, err = call(a, followCall, filter)
		}
		return err
	}
	return command
}

// firstPage tells a misspelt rule from one that has not fired. The log may also name a rule that is gone.
func (a *app) firstPage(filter *engine.Filter) (*engine.Page, error) {
	page, err := call(a, logCall, *filter)
	if err != nil || len(page.Decisions) > 0 || filter.Rule == "" {
		return page, err
	}
	state, err := a.state()
	if err != nil {
		return nil, err
	}
	rule, err := findRule(state.Rules, filter.Rule)
	if err != nil {
		return nil, err
	}
	filter.Rule = rule.Name
	return call(a, logCall, *filter)
}

// complete adds the flags that need reading to the filter.
func complete(filter *engine.Filter, verdicts []string, since string) (err error) {
	if filter.Limit < 0 {
		return fmt.Errorf("--limit takes a count, or 0 for all, not %d", filter.Limit)
	}
	for _, verdict := range verdicts {
		meant := engine.OutcomesOf(strings.ToLower(strings.TrimSpace(verdict)))
		if meant == nil {
			return fmt.Errorf("--verdict takes allow, ask and deny, not %q", verdict)
		}
		filter.Outcomes = slices.Concat(filter.Outcomes, meant)
	}
	if length := settings.Duration(since).Value(); length > 0 {
		filter.Since = time.Now().Add(-length)
	} else if filter.Since, err = time.ParseInLocation(time.DateOnly, since, time.Local); err != nil && since != "" {
		return fmt.Errorf("--since takes a time such as 2h or 7d, or a date such as 2027-06-01, not %q", since)
	}
	if filter.In == "" {
		return nil
	}
	filter.In, err = filepath.Abs(filter.In)
	return err
}

func printPage(out io.Writer, page *engine.Page, output *format) (err error) {
	style := render.StyleFor(out)
	for _, decision := range page.Decisions {
		if output.name == "json" {
			err = printJSON(out, decision, "")
		} else {
			_, err = io.WriteString(out, style.LogLine(decision))
		}
		if err != nil {
			break
		}
	}
	return err
}
