package cli

import (
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/mcp"
	"guard/ingest"
	proxyhost "guard/ingest/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var name string
	command := &cobra.Command{
		Use:   "mcp --name NAME -- COMMAND [ARGUMENT...]",
		Short: "Guard an MCP server",
		Long: "Starts an MCP server and relays its standard input and output, checking every tool call and resource read.\n" +
			"`guard install --mcp FILE` puts this in front of each server in a client's configuration.",
		Example: "  guard mcp --name files -- npx @modelcontextprotocol/server-filesystem ~/work/shop",
		GroupID: machineGroup,
		RunE: func(command *cobra.Command, server []string) error {
			if strings.TrimSpace(name) == "" || len(server) == 0 {
				return errors.New("name the server and its command: guard mcp --name NAME -- COMMAND")
			}
			client, err := a.client()
			if err != nil {
				return err
			}
			cwd, err := os.Getwd()
			if err != nil {
				return err
			}
			status, err := mcp.Run(command.Context(), mcp.Options{
				Name: name, Conversation: mcp.Conversation(), Cwd: mcp.Workplace(cwd, server), Home: client.Options.Home,
				Judge: proxyJudge{client}, In: os.Stdin, Out: os.Stdout, Log: os.Stderr,
			}, server)
			if err == nil && status != 0 {
				return exitStatus(status)
			}
			return err
		},
	}
	command.Flags().StringVar(&name, "name", "", "the server's `name`; policy knows it as the host mcp:NAME")
	// What follows the server's command is the server's own.
	command.Flags().SetInterspersed(false)
	return command
}

// proxyJudge sends the proxy's events the way of any hook's.
type proxyJudge struct{ client *daemon.Client }

func (j proxyJudge) Answer(event []byte, sent func()) ingest.Answer {
	reply := j.client.Stream(proxyhost.Name, event, sent)
	var answer ingest.Answer
	if json.Unmarshal(reply.Stdout, &answer) != nil || answer.Verdict == "" {
		return ingest.Answer{Verdict: ingest.Deny, Message: "[guard] Guard gave no answer. Ask the user to run `guard doctor`. " + string(reply.Stderr)}
	}
	return answer
}
