package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/install"
	"guard/ingest/text"
)

// installFlags are the flags that install and uninstall share.
type installFlags struct {
	hosts, mcpFiles []string
	project         string
	mod, dryRun     bool
	output          *format
}

func addInstallFlags(command *cobra.Command) *installFlags {
	f := &installFlags{output: addFormat(command)}
	flags := command.Flags()
	flags.StringSliceVar(&f.hosts, "host", nil, "only this `agent`: "+strings.Join(install.Names(), ", "))
	flags.StringVar(&f.project, "project", "", "only the project in this `folder`")
	flags.BoolVar(&f.mod, "mod", false, "Claude Code's plugin, with the mod, in place of the plain hooks")
	flags.StringArrayVar(&f.mcpFiles, "mcp", nil, "the servers in this `file` of an MCP client, and no agent")
	flags.BoolVar(&f.dryRun, "dry-run", false, "say what would change, and change nothing")
	command.MarkFlagsMutuallyExclusive("mcp", "host")
	command.MarkFlagsMutuallyExclusive("mcp", "project")
	return f
}

func (a *app) installCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "install",
		Short:   "Add Guard to every agent on this machine",
		Long:    "Install changes only Guard's own entries, keeps a backup, and can be repeated. `guard uninstall` undoes it.",
		GroupID: setUpGroup,
		Args:    cobra.NoArgs,
	}
	flags := addInstallFlags(command)
	managed := command.Flags().Bool("managed", false, "print the hooks for Claude Code's managed settings, and change nothing")
	command.RunE = func(command *cobra.Command, _ []string) error {
		setup, err := a.setup(flags)
		if err == nil {
			setup.Hook, err = install.FindHook()
		}
		switch {
		case err != nil:
			return err
		case *managed:
			path, snippet := install.Managed(setup.Hook)
			command.PrintErrf("Add this to %s. Every user must be able to run the hook, and none to change it.\n", path)
			_, err = command.OutOrStdout().Write(snippet)
			return err
		case len(flags.mcpFiles) > 0:
			return flags.run(command, setup, install.WrapServers, flags.mcpFiles)
		default:
			return flags.run(command, setup, install.Install, flags.hosts)
		}
	}
	return command
}

func (a *app) uninstallCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "uninstall",
		Short:   "Take Guard out of every agent",
		Long:    "Uninstall restores the agents' settings. It keeps Guard's own settings and history in the state folder.",
		GroupID: setUpGroup,
		Args:    cobra.NoArgs,
	}
	flags := addInstallFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		setup, err := a.setup(flags)
		switch {
		case err != nil:
			return err
		case len(flags.mcpFiles) > 0:
			return flags.run(command, setup, install.UnwrapServers, flags.mcpFiles)
		default:
			return flags.run(command, setup, install.Uninstall, flags.hosts)
		}
	}
	return command
}

func (a *app) setup(flags *installFlags) (install.Setup, error) {
	home, err := daemon.FindHome(a.homeFlag)
	setup := setupOf(home)
	setup.Mod, setup.DryRun = flags.mod, flags.dryRun
	if err != nil || flags.project == "" {
		return setup, err
	}
	if info, err := os.Stat(flags.project); err != nil || !info.IsDir() {
		return setup, fmt.Errorf("--project %s is not a folder", flags.project)
	}
	setup.Project, err = filepath.Abs(flags.project)
	return setup, err
}

func setupOf(home daemon.Home) install.Setup {
	return install.Setup{Home: home.UserHome, State: home.Home, Hook: filepath.Join(filepath.Dir(home.Guard), "guard-hook")}
}

func (f *installFlags) run(command *cobra.Command, setup install.Setup, change func(install.Setup, ...string) ([]install.Report, error), names []string) error {
	reports, err := change(setup, names...)
	if reports == nil {
		return err
	}
	if err := f.output.report(command.OutOrStdout(), reports, func() string { return text.Printable(f.describe(reports)) }); err != nil {
		return err
	}
	if err == nil && slices.ContainsFunc(reports, func(report install.Report) bool { return report.Error != "" }) {
		return exitStatus(1)
	}
	return err
}

func (f *installFlags) describe(reports []install.Report) string {
	if len(reports) == 0 {
		return "Nothing to change.\n"
	}
	var out strings.Builder
	for _, report := range reports {
		fmt.Fprintln(&out, report.Title)
		for _, change := range report.Changes {
			action := change.Action + "d"
			if f.dryRun {
				action = "would " + change.Action
			}
			fmt.Fprintf(&out, "  %s %s\n", action, change.Path)
			if change.Backup != "" && !f.dryRun {
				fmt.Fprintf(&out, "  kept a copy as %s\n", change.Backup)
			}
		}
		switch {
		case report.Error != "":
			fmt.Fprintf(&out, "  FAILED: %s\n", strings.ReplaceAll(report.Error, "\n", "\n  "))
		case report.Next != "":
			fmt.Fprintf(&out, "  %s\n", report.Next)
		case len(report.Changes) == 0:
			fmt.Fprintln(&out, "  already installed")
		}
	}
	return out.String()
}
