package cli

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/render"
	"guard/cmd/internal/ui"
	"guard/engine"
	"guard/ingest/text"
)

var (
	explainCall = daemon.Expose("explain", (*engine.Engine).Explain)
	inputCall   = daemon.Expose("input", (*engine.Engine).Input)
	traceCall   = daemon.Expose("trace", (*engine.Engine).Trace)
)

func (a *app) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "explain [ID]",
		Short:   "Trace a decision; by default the last ask or deny",
		GroupID: lookGroup,
		Args:    cobra.MaximumNArgs(1),
	}
	command.ValidArgsFunction = a.completeStopped
	output := addFormat(command, "html", "dot", "mermaid", "test")
	input := command.Flags().Bool("input", false, "print the policy's input, ready for opa eval or a unit test")
	trace := command.Flags().Bool("trace", false, "print OPA's trace, under the policy of the time")
	command.MarkFlagsMutuallyExclusive("input", "trace")
	command.RunE = func(command *cobra.Command, args []string) error {
		id, out := cmp.Or(args...), command.OutOrStdout()
		switch {
		case *input:
			document, err := call(a, inputCall, id)
			if err != nil {
				return err
			}
			return printJSON(out, document, "  ")
		case output.name == "test":
			return a.explainAsTest(command, id)
		case *trace:
			lines, err := call(a, traceCall, id)
			if err != nil {
				return err
			}
			return output.report(out, lines, func() string { return cmp.Or(text.Printable(lines), "No rule concerns this call's effects.\n") })
		}
		return a.explain(out, id, output)
	}
	return command
}

func (a *app) explain(out io.Writer, id string, output *format) error {
	explanation, err := call(a, explainCall, id)
	if err != nil {
		return err
	}
	return output.report(out, explanation, func() string {
		switch output.name {
		case "html":
			return ui.Export(explanation)
		case "dot":
			return render.Dot(explanation.Picture())
		case "mermaid":
			return render.Mermaid(explanation.Picture())
		}
		return render.StyleFor(out).Explanation(explanation)
	})
}
