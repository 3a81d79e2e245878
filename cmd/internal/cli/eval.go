package cli

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/wire"
	"guard/engine"
	"guard/ingest"
	"guard/ingest/hosts"
)

type evalFlags struct {
	host            string
	noDaemon, relay bool
	failed          string
}

func (a *app) evalCommand() *cobra.Command {
	var flags evalFlags
	command := &cobra.Command{
		Use:   "eval",
		Short: "Answer one event of an agent's hook",
		Long: "Reads an agent's event on standard input and prints the reply in that agent's format.\n" +
			"guard-hook takes the same --host and --home, and is several times faster.",
		GroupID: machineGroup,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			client.NoDaemon = flags.noDaemon
			if flags.relay {
				return relay(client, flags.failed)
			}
			return evalStandardInput(client, flags.host)
		},
	}
	command.Flags().StringVar(&flags.host, "host", hosts.Default, "the `agent` that sends the event: "+strings.Join(hosts.Names(), ", "))
	command.Flags().BoolVar(&flags.noDaemon, "no-daemon", false, "decide in this process")
	command.Flags().BoolVar(&flags.relay, "relay", false, "speak the daemon's protocol, for guard-hook")
	command.Flags().StringVar(&flags.failed, "failed", "", "only word the refusal for this `cause`, for guard-hook")
	command.Flag("relay").Hidden, command.Flag("failed").Hidden = true, true
	return command
}

func evalStandardInput(client *daemon.Client, host string) error {
	if term.IsTerminal(0) {
		return errors.New("eval reads an agent's event on standard input; to try a command, use: guard check 'COMMAND'")
	}
	payload, err := wire.ReadPayload(0)
	if err != nil {
		return err
	}
	reply := withinDeadline(client, host, payload, func() {})
	_, outErr := os.Stdout.Write(reply.Stdout)
	_, _ = os.Stderr.Write(reply.Stderr) // The exit status speaks for itself.
	if outErr != nil || reply.Exit == 0 {
		return outErr
	}
	return exitStatus(reply.Exit)
}

// withinDeadline blocks a call that gets no answer, before the agent's own time-out can let it run.
func withinDeadline(client *daemon.Client, host string, payload []byte, waiting func()) ingest.Reply {
	const patience = wire.Patience * time.Second
	deadline, answered := time.NewTimer(patience), make(chan ingest.Reply, 1)
	client.Waiting = func() {
		deadline.Reset(patience)
		waiting()
	}
	go func() { answered <- client.Hook(host, payload) }()
	select {
	case reply := <-answered:
		return reply
	case <-deadline.C:
		return engine.Refuse(client.Options, host, payload, daemon.ErrUnresponsive)
	}
}

// relay answers guard-hook.
func relay(client *daemon.Client, failed string) error {
	hook := wire.Over(0, 1)
	request, err := hook.Request()
	switch {
	case err != nil:
		return err
	case failed == wire.ErrTimeout.Error():
		return hook.Reply(wire.Reply(engine.Refuse(client.Options, request.Argument, request.Payload, daemon.ErrUnresponsive)))
	case failed != "":
		return hook.Reply(wire.Reply(engine.Refuse(client.Options, request.Argument, request.Payload, errors.New(failed))))
	}
	// A hook that has left shows when the reply is written.
	return hook.Reply(wire.Reply(withinDeadline(client, request.Argument, request.Payload, func() { _ = hook.Wait() })))
}
