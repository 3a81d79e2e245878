package cli

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/ui"
)

var admitCall = forPersonAt("ui", func(server *daemon.Server, _ struct{}) (ui.Entrance, error) {
	if !server.IsDaemon() {
		return ui.Entrance{}, errors.New("the page needs the daemon, and none can run here; `guard doctor` says why")
	}
	return server.Site.Admit()
})

func (a *app) uiCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "ui",
		Short:   "Open the web page: decisions, conversations, approvals and rules",
		Long:    "Prints an address that admits one browser tab, and opens it. The daemon serves the page.",
		GroupID: lookGroup, Args: cobra.NoArgs, PreRunE: atTerminal,
	}
	output := addFormat(command)
	noOpen := command.Flags().Bool("no-open", false, "only print the address")
	command.RunE = func(command *cobra.Command, _ []string) error {
		entrance, err := call(a, admitCall, struct{}{})
		if err != nil {
			return err
		}
		if !*noOpen && output.name == "text" {
			openBrowser(entrance.URL)
		}
		return output.report(command.OutOrStdout(), entrance, func() string {
			addresses := entrance.URL + "\n"
			if entrance.Exposed != "" {
				addresses += "or " + entrance.Exposed + "\n"
			}
			return fmt.Sprintf("%sThe address admits one tab, once, within %.0f minutes.\n", addresses, ui.TicketLifetime.Minutes())
		})
	}
	return command
}

// openBrowser does not wait, since an opener may run for as long as its browser.
func openBrowser(address string) {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	_ = exec.Command(opener, address).Start() // Where there is no browser, the printed address serves.
}
