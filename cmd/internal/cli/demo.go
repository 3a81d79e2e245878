package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/demo"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo [RULE]",
		Short: "Watch Guard judge a scripted conversation",
		Long: "Plays a short tour, or the story of one shipped rule, to the real hook in a throwaway home and project.\n" +
			"It needs no agent and runs none of the calls. With --host a scripted model makes them in a real agent.",
		Example: "  guard demo\n  guard demo secret_leak\n  guard demo toxic_flow --host claude",
		GroupID: setUpGroup,
		Args:    cobra.MaximumNArgs(1),
	}
	host := command.Flags().String("host", "", "watch it in a real `agent`: "+strings.Join(demo.Hosts(), ", "))
	project := command.Flags().String("project", "", "play in this `folder`: a new one is set up and kept, and any other is used as it is")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		acts, err := demo.Acts(cmp.Or(args...))
		if err != nil {
			return err
		}
		client, err := a.client()
		if err != nil {
			return err
		}
		ctx, stop := interruptible(command)
		defer stop()
		shown, err := demo.New(ctx, command.OutOrStdout(), client.Guard, *project, acts)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, shown.Close(ctx)) }()
		if *host != "" {
			return shown.Watch(ctx, *host)
		}
		return shown.Play(ctx)
	}
	return command
}
