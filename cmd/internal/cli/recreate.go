package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"guard/cmd/internal/daemon"
	"guard/engine"
	"guard/engine/scenario"
	"guard/ingest/text"
	"guard/rego"
)

var caseCall = daemon.Expose("case", (*engine.Engine).Case)

// explainAsTest prints a decision as a scenario, and warns if playing that gives another verdict.
func (a *app) explainAsTest(command *cobra.Command, id string) error {
	stored, err := call(a, caseCall, id)
	if err != nil {
		return err
	}
	recreated := scenario.Recreate(stored)
	var source strings.Builder
	fmt.Fprintf(&source, "# Decision %s, with stand-ins for files and secrets.\n", stored.Decision.ID)
	encoder := yaml.NewEncoder(&source)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode([]scenario.Scenario{recreated}), encoder.Close()); err != nil {
		return err
	}
	if _, err := io.WriteString(command.OutOrStdout(), text.PrintableJSON(source.String())); err != nil {
		return err
	}
	mismatches, err := playUnder(command.Context(), stored.Policy.Layers[1:], recreated)
	if err != nil || len(mismatches) > 0 {
		warn(command, []string{"the scenario does not give the same verdict yet: the decision rests on something that is not stored, " +
			"such as a script's text or the state of git. Add that under files, commit or branch."})
	}
	return nil
}

func playUnder(ctx context.Context, layers []rego.Layer, one scenario.Scenario) ([]string, error) {
	policy, err := rego.Compile(layers...)
	if err != nil {
		return nil, err
	}
	stage, err := scenario.NewStage(ctx)
	if err != nil {
		return nil, err
	}
	mismatches, err := scenario.Runner{Stage: stage, Dialect: scenario.Claude, Connect: scenario.InProcess(policy)}.Run(ctx, one)
	return mismatches, errors.Join(err, stage.Close())
}
