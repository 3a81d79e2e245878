package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/settings"
	"guard/ingest/text"
	"guard/rego"
)

func (a *app) rulesCommand() *cobra.Command {
	command := &cobra.Command{Use: "rules [NAME]", Short: "List the rules in force here, or describe one", GroupID: lookGroup, Args: cobra.MaximumNArgs(1)}
	output := addFormat(command)
	command.ValidArgsFunction = a.completeRules
	command.RunE = func(command *cobra.Command, args []string) error {
		state, err := a.state()
		if err != nil {
			return err
		}
		warn(command, state.Warnings)
		out := command.OutOrStdout()
		if len(args) == 0 {
			return output.report(out, state.Rules, func() string { return listRules(state.Rules, render.StyleFor(out)) })
		}
		rule, err := findRule(state.Rules, args[0])
		if err != nil {
			return err
		}
		return output.report(out, rule, func() string { return describeRule(rule, render.StyleFor(out)) })
	}
	return command
}

func findRule(rules []engine.RuleState, typed string) (engine.RuleState, error) {
	var names []string
	for _, rule := range rules {
		names = append(names, rule.Name)
	}
	i := slices.Index(names, settings.Match(typed, names))
	if i < 0 {
		return engine.RuleState{}, fmt.Errorf("there is no rule %q.%s", typed, settings.Suggest(typed, names))
	}
	return rules[i], nil
}

func listRules(rules []engine.RuleState, style render.Style) string {
	var rows [][]string
	longest := 0
	for _, rule := range rules {
		longest = max(longest, len(rule.Name))
	}
	for _, rule := range rules {
		description := text.Line(rule.Description, 200)
		if rule.Layer != rego.ShippedName {
			description += " (" + text.Printable(rule.Layer) + ")"
		}
		name, level := text.Printable(rule.Name), rule.InForce
		for line := range style.Wrap(description, longest+len("  audit  ")) {
			rows, name, level = append(rows, []string{name, level, line}), "", ""
		}
	}
	var out strings.Builder
	render.Table(&out, "", rows)
	return out.String()
}

func describeRule(rule engine.RuleState, style render.Style) string {
	level := rule.InForce
	if rule.SetBy != "" {
		level += fmt.Sprintf(", set by %s (its own is %s)", style.Path(rule.SetBy), rule.Level)
	}
	if rule.Locked {
		level += ", locked by the machine's settings"
	}
	rows := [][]string{{"Level", level}}
	for _, title := range []string{"Denies", "Asks", "Silent", "Instead", "Why"} {
		if words, given := rule.Custom[strings.ToLower(title)].(string); given {
			for line := range style.Wrap(text.Line(words, 4000), len("Instead  ")) {
				rows, title = append(rows, []string{title, line}), ""
			}
		}
	}
	rows = append(rows, []string{"Source", fmt.Sprintf("%s, %s", style.Path(rule.File), text.Printable(rule.Layer+" bundle "+rule.Revision))})
	var out strings.Builder
	fmt.Fprintf(&out, "%s  %s\n\n", style.Bold(text.Printable(rule.Name)), text.Line(rule.Description, 1000))
	render.Table(&out, "", rows)
	return out.String()
}
