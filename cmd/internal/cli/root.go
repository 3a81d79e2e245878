// Package cli is the guard command. Each subcommand is one file, and is thin: it reads its
// flags, asks the engine through package daemon, and prints the answer.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/ingest/text"
)

// The groups of commands in the help.
const (
	setUpGroup   = "setup"
	lookGroup    = "look"
	answerGroup  = "answer"
	policyGroup  = "policy"
	machineGroup = "machinery"
)

// app is what all commands share.
type app struct {
	homeFlag string
}

// exitStatus ends the program with a status after the command has said all that there is to say.
type exitStatus int

func (status exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(status)) }

// Main runs the command line and returns the exit status.
func Main() int {
	root := Root()
	command, err := root.ExecuteC()
	var status exitStatus
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
		return int(status)
	}
	root.PrintErrln("guard: " + text.Printable(err.Error()))
	if known := interface{ Remedy() string }(nil); errors.As(err, &known) {
		root.PrintErrln(text.Printable(known.Remedy()))
	}
	if command.Name() == "eval" {
		// To an agent any other status would be an allow.
		return 2
	}
	return 1
}

// Root returns the command with all its subcommands.
func Root() *cobra.Command {
	a := &app{}
	root := &cobra.Command{
		Use:           "guard",
		Short:         "Check each tool call of a coding agent before it runs",
		Example:       "  guard demo       # watch it decide\n  guard install    # add it to your agents\n  guard explain    # why the last call was stopped",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&a.homeFlag, "home", "", "Guard's state `folder` (default ~/.guard)")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.AddGroup(
		&cobra.Group{ID: setUpGroup, Title: "Set up:"},
		&cobra.Group{ID: lookGroup, Title: "Look:"},
		&cobra.Group{ID: answerGroup, Title: "Answer:"},
		&cobra.Group{ID: policyGroup, Title: "Write policy:"},
		&cobra.Group{ID: machineGroup, Title: "Machinery:"},
	)
	root.AddCommand(
		a.installCommand(),
		a.uninstallCommand(),
		a.doctorCommand(),
		a.checkCommand(), a.explainCommand(), a.logCommand(), a.statusCommand(), a.rulesCommand(), a.uiCommand(),
		a.approveCommand(), a.trustCommand(), a.allowCommand(),
		a.versionCommand(),
		a.evalCommand(),
		a.daemonCommand(),
		a.mcpCommand(),
		a.testCommand(), a.bundleCommand(), a.replayCommand(), a.demoCommand(),
	)
	showUsageOnWrongArguments(root)
	return root
}

// showUsageOnWrongArguments adds how a command is called to cobra's bare count of arguments.
func showUsageOnWrongArguments(command *cobra.Command) {
	if validate := command.Args; validate != nil {
		command.Args = func(command *cobra.Command, args []string) error {
			switch err := validate(command, args); {
			case err == nil:
				return nil
			case command.HasSubCommands():
				return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
			default:
				return fmt.Errorf("wrong number of arguments; usage: %s", command.UseLine())
			}
		}
	}
	for _, subcommand := range command.Commands() {
		showUsageOnWrongArguments(subcommand)
	}
}

func (a *app) client() (*daemon.Client, error) {
	home, err := daemon.FindHome(a.homeFlag)
	return &daemon.Client{Home: home}, err
}

// call runs a procedure on the engine.
func call[Request, Response any](a *app, procedure daemon.Procedure[Request, Response], request Request) (response Response, err error) {
	client, err := a.client()
	if err != nil {
		return response, err
	}
	return procedure.Call(client, request)
}

// format is the value of a --format flag.
type format struct {
	name    string
	choices []string
}

// addFormat gives a command the formats text and json, and any more.
func addFormat(command *cobra.Command, more ...string) *format {
	chosen := &format{name: "text", choices: append([]string{"text", "json"}, more...)}
	command.Flags().Var(chosen, "format", "one of "+strings.Join(chosen.choices, ", "))
	// It fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(chosen.choices, cobra.ShellCompDirectiveNoFileComp))
	return chosen
}

func (f *format) String() string { return f.name }
func (f *format) Type() string   { return "format" }

func (f *format) Set(name string) error {
	if f.name = strings.ToLower(name); !slices.Contains(f.choices, f.name) {
		return fmt.Errorf("it is not one of %s", strings.Join(f.choices, ", "))
	}
	return nil
}

// report prints a value as JSON, or else the text that describe makes of it.
func (f *format) report(out io.Writer, value any, describe func() string) error {
	if f.name == "json" {
		return printJSON(out, value, "  ")
	}
	_, err := io.WriteString(out, describe())
	return err
}

// printJSON also escapes the characters that JSON allows but a terminal would act on.
func printJSON(out io.Writer, value any, indent string) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(out, text.PrintableJSON(encoded.String()))
	return err
}

func warn(command *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		command.PrintErrln("warning: " + text.Printable(warning))
	}
}
