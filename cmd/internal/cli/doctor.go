package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/install"
	"guard/ingest/text"
)

func (a *app) doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check Guard, and that every agent is guarded in this folder",
		Long: `The doctor checks the settings, the policy and the store. It restarts a daemon that hangs and sets a damaged store aside.
It then sends a call that must be denied through each installed hook, and looks for whatever switches Guard off.`,
		GroupID: setUpGroup,
		Args:    cobra.NoArgs,
	}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		client, err := a.client()
		if err != nil {
			return err
		}
		cwd, err := os.Getwd()
		if err != nil {
			return err
		}
		// Guard's own parts come first: what is mended there no longer fails the hooks.
		checks := daemon.Examine(command.Context(), client, cwd)
		for _, check := range install.Doctor(command.Context(), setupOf(client.Home), cwd) {
			checks = append(checks, daemon.Finding(check))
		}
		if err := output.report(command.OutOrStdout(), checks, func() string { return describeChecks(checks) }); err != nil {
			return err
		}
		if slices.ContainsFunc(checks, func(check daemon.Finding) bool { return !check.OK }) {
			return exitStatus(1)
		}
		return nil
	}
	return command
}

func describeChecks(checks []daemon.Finding) string {
	var out strings.Builder
	for _, check := range checks {
		state := "ok"
		if !check.OK {
			state = "FAIL"
		}
		fmt.Fprintf(&out, "%-4s  %s: %s\n", state, check.Subject, check.Detail)
		if check.Fix != "" {
			fmt.Fprintf(&out, "      %s\n", check.Fix)
		}
	}
	return text.Printable(out.String())
}
