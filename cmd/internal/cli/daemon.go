package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
)

type daemonState struct {
	Running bool `json:"running"`
	PID     int  `json:"pid,omitempty"`
}

func (a *app) daemonCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "daemon",
		Short:   "Start, stop or look at the daemon",
		Long:    "The daemon holds the compiled policy and the store. The first call starts it, and it exits after four idle hours.",
		GroupID: machineGroup,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(
		a.daemonAction("start", "Start the daemon unless it runs", (*daemon.Client).Start),
		a.daemonAction("stop", "Stop the daemon; the next call starts it again", func(client *daemon.Client) error {
			_, err := client.Stop()
			return err
		}),
		a.daemonAction("status", "Say whether the daemon runs", func(*daemon.Client) error { return nil }),
		&cobra.Command{
			Use: "verify", Short: "Read the whole store and compare its checksums", Args: cobra.NoArgs,
			RunE: func(command *cobra.Command, _ []string) error {
				_, err := call(a, daemon.Verify, struct{}{})
				if err == nil {
					_, err = fmt.Fprintln(command.OutOrStdout(), "The store is whole.")
				}
				return err
			},
		},
		a.daemonRunCommand(),
	)
	return command
}

// daemonAction is a subcommand that acts and then reports the daemon's state.
func (a *app) daemonAction(name, summary string, act func(*daemon.Client) error) *cobra.Command {
	command := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		client, err := a.client()
		if err == nil {
			err = act(client)
		}
		if err != nil {
			return err
		}
		pid := client.PID()
		return output.report(command.OutOrStdout(), daemonState{pid != 0, pid}, func() string {
			if pid == 0 {
				return "The daemon is not running.\n"
			}
			return fmt.Sprintf("The daemon is running as process %d.\n", pid)
		})
	}
	return command
}

func (a *app) daemonRunCommand() *cobra.Command {
	command := &cobra.Command{Use: "run", Short: "Be the daemon, in the foreground", Args: cobra.NoArgs}
	idle := command.Flags().Duration("idle", 4*time.Hour, "exit after this long without a request")
	command.RunE = func(command *cobra.Command, _ []string) error {
		client, err := a.client()
		if err != nil {
			return err
		}
		if err = daemon.Run(command.Context(), client.Home, *idle); err != nil && client.PID() != 0 {
			return fmt.Errorf("a daemon is running as process %d; `guard daemon stop` ends it", client.PID())
		}
		return err
	}
	return command
}
