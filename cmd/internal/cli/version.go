package cli

import (
	"cmp"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"guard/rego"
)

// version and commit are set by the release build.
var version, commit string

type build struct {
	Version string `json:"version"`
	Commit  string `json:"commit"`
	Bundle  string `json:"bundle"`
}

func (*app) versionCommand() *cobra.Command {
	command := &cobra.Command{Use: "version", Short: "Name the version, the commit and the shipped bundle's revision", GroupID: machineGroup, Args: cobra.NoArgs}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		this := build{Version: cmp.Or(version, "development"), Commit: cmp.Or(commit, stampedCommit(), "unknown"), Bundle: rego.Shipped().Revision}
		return output.report(command.OutOrStdout(), this, func() string {
			return fmt.Sprintf("guard %s, commit %s, shipped bundle %s\n", this.Version, this.Commit, this.Bundle)
		})
	}
	return command
}

func stampedCommit() string {
	if info, built := debug.ReadBuildInfo(); built {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
