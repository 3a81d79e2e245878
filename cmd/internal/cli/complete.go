package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"guard/engine"
	"guard/ingest/text"
)

// completeStopped offers the ids of the latest asks and denies, the newest first.
func (a *app) completeStopped(_ *cobra.Command, args []string, _ string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	if page, err := call(a, logCall, engine.Filter{Stopped: true, Limit: 10}); err == nil && len(args) == 0 {
		for _, decision := range slices.Backward(page.Decisions) {
			ids = append(ids, cobra.CompletionWithDesc(decision.ID.String(), text.Line(decision.Command, 60)))
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func (a *app) completeRules(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if state, err := a.state(); err == nil && len(args) == 0 {
		for _, rule := range state.Rules {
			names = append(names, cobra.CompletionWithDesc(text.Line(rule.Name, 100), text.Line(rule.Description, 100)))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
