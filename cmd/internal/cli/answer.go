package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
	"golang.org/x/term"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/person"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/ingest"
	"guard/ingest/text"
)

var (
	approveCall = forPerson("approve", (*engine.Engine).Approve)
	trustCall   = forPerson("trust", (*engine.Engine).Trust)
	allowCall   = forPerson("allow", (*engine.Engine).Allow)
)

// forPerson registers one of the engine's own methods as a procedure that only a person may call.
func forPerson[Request, Response any](method string, answer func(*engine.Engine, Request) (Response, error)) daemon.Procedure[Request, Response] {
	return forPersonAt(method, func(server *daemon.Server, request Request) (Response, error) { return answer(server.Engine, request) })
}

// forPersonAt has the daemon check the caller itself, since any program can write to its socket.
func forPersonAt[Request, Response any](method string, answer func(*daemon.Server, Request) (Response, error)) daemon.Procedure[Request, Response] {
	return daemon.Define(method, func(_ context.Context, server *daemon.Server, caller *daemon.Caller, request Request) (none Response, err error) {
		if err := person.Check(caller.PID(), server.UserHome); err != nil {
			return none, err
		}
		return answer(server, request)
	})
}

// atTerminal refuses a script that merely inherited a person's terminal.
func atTerminal(*cobra.Command, []string) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return person.ErrNoTerminal
	}
	return nil
}

func (a *app) approveCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "approve ID", Short: "Let a call that was asked about run once", GroupID: answerGroup, Args: cobra.ExactArgs(1), PreRunE: atTerminal,
		ValidArgsFunction: a.completeStopped,
	}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		decision, err := call(a, approveCall, engine.Reply{Decision: args[0], Pick: ingest.PickOnce, Where: "at the terminal"})
		if err != nil {
			return err
		}
		return output.report(command.OutOrStdout(), decision, func() string {
			answer := decision.Answer()
			return fmt.Sprintf("Approved: %s\n  %s: %s\n%s\n", answer.Target, text.Printable(answer.Rule), answer.Reason, render.AfterApproval(decision))
		})
	}
	return command
}

func (a *app) trustCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "trust HOST",
		Short:   "Trust a host for one conversation",
		Long:    "Trusts a host in the conversation that was last stopped at it, or else in the one that was last active.",
		GroupID: answerGroup, Args: cobra.ExactArgs(1), PreRunE: atTerminal,
	}
	output := addFormat(command)
	id := command.Flags().String("decision", "", "the `id` of any decision in the conversation that is meant")
	command.RunE = func(command *cobra.Command, args []string) error {
		decision, err := call(a, trustCall, engine.TrustRequest{Host: args[0], Decision: *id})
		if err != nil {
			return err
		}
		out := command.OutOrStdout()
		return output.report(out, map[string]string{"host": args[0], "conversation": decision.Conversation}, func() string {
			return fmt.Sprintf("%s is trusted in the %s conversation in %s that ran: %s\n",
				text.Printable(args[0]), render.AgentTitle(decision.Agent), render.StyleFor(out).Path(decision.Cwd), decision.Answer().Target)
		})
	}
	return command
}

func (a *app) allowCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "allow ID", Short: "Add a narrow, lasting exception for a call to guard.yaml", GroupID: answerGroup, Args: cobra.ExactArgs(1), PreRunE: atTerminal,
		ValidArgsFunction: a.completeStopped,
	}
	var request engine.AllowRequest
	output := addFormat(command)
	command.Flags().StringVar(&request.Until, "until", "", "the last `day` on which it applies, such as 2027-06-01")
	command.Flags().StringVar(&request.Why, "why", "", "the `reason`, kept with the exception")
	command.RunE = func(command *cobra.Command, args []string) error {
		request.Decision = args[0]
		added, err := call(a, allowCall, request)
		if err != nil {
			return err
		}
		listed, err := yaml.Marshal(added)
		if err != nil {
			return err
		}
		return output.report(command.OutOrStdout(), added, func() string {
			return "Added to the exceptions in guard.yaml:\n  " + strings.ReplaceAll(text.Printable(strings.TrimSpace(string(listed))), "\n", "\n  ") + "\n"
		})
	}
	return command
}
