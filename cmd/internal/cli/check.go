package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/ingest"
	"guard/ingest/text"
)

var checkCall = daemon.Define("check", func(ctx context.Context, server *daemon.Server, _ *daemon.Caller, request engine.CheckRequest) (*engine.Explanation, error) {
	return server.Engine.Check(ctx, request)
})

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "check 'COMMAND'",
		Short:   "Show a shell command's effects and verdict, without running or recording it",
		Long:    "Judges the command as the first call of a new conversation in this folder. With - it reads the command from standard input.",
		Example: "  guard check 'rm -rf build'\n  guard check - < deploy.sh",
		GroupID: lookGroup,
	}
	output := addFormat(command)
	const quoteIt = "check takes one command in quotes, such as: guard check 'rm -rf build'"
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return fmt.Errorf("%w; %s", err, quoteIt) })
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
			return errors.New(quoteIt)
		}
		if args[0] == "-" {
			script, err := io.ReadAll(io.LimitReader(command.InOrStdin(), 4*ingest.MaxCommandBytes))
			if err != nil {
				return err
			}
			args[0] = text.DecodeScript(script)
		}
		cwd, err := os.Getwd()
		if err != nil {
			return err
		}
		explanation, err := call(a, checkCall, engine.CheckRequest{Command: args[0], Cwd: cwd})
		if err != nil {
			return err
		}
		warn(command, explanation.Warnings)
		out := command.OutOrStdout()
		return output.report(out, explanation, func() string { return render.StyleFor(out).Explanation(explanation) })
	}
	return command
}
