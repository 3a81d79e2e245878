package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/spf13/cobra"

	"guard/engine/suite"
	"guard/ingest/text"
	"guard/rego"
)

// testsFailed is the status of opa test when a test fails or too little is covered.
const testsFailed = exitStatus(2)

type testFlags struct {
	rego.TestOptions
	threshold float64
	verbose   bool
	junit     string
	output    *format
}

func (a *app) testCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run a policy's Rego tests and scenario files",
		Long: "Runs the *_test.rego files under each PATH on OPA's tester, and plays the scenario files there to the\n" +
			"shipped policy and the policy under the PATHs. It runs none of the scenarios' commands.\n" +
			"Without a PATH it tests the policy here, or else ~/.guard/policy.\n\n" +
			"The exit status is 0 if all pass, 2 if a test fails or coverage is below the threshold, and 1 for any other trouble.",
		Example: "  guard test\n  guard test policy/ --run deploy -v\n  guard test --threshold 90 --junit report.xml",
		GroupID: policyGroup,
	}
	flags.output = addFormat(command, "junit")
	command.Flags().StringVarP(&flags.Run, "run", "r", "", "run only the tests whose names match this `regexp`")
	command.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "list every test, and trace those that fail")
	command.Flags().BoolVarP(&flags.Coverage, "coverage", "c", false, "report which lines the Rego tests cover, as JSON")
	command.Flags().Float64Var(&flags.threshold, "threshold", 0, "fail if coverage is below this `percentage`")
	command.Flags().StringVar(&flags.junit, "junit", "", "also write a JUnit report to this `file`")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if flags.threshold < 0 || flags.threshold > 100 {
			return fmt.Errorf("--threshold %v is not a percentage from 0 to 100", flags.threshold)
		}
		flags.Coverage = flags.Coverage || flags.threshold > 0
		flags.Trace = flags.verbose && !flags.Coverage
		loaded, err := a.loadSuite(paths)
		if err != nil {
			return err
		}
		ctx, stop := interruptible(command)
		defer stop()
		tested, err := loaded.Run(ctx, flags.TestOptions)
		if err != nil {
			return err
		}
		if len(tested.Results) == 0 {
			return errors.New("no test was run: there is no *_test.rego file or scenario, or --run matches none; `guard bundle init DIR` makes examples")
		}
		return flags.report(command, tested)
	}
	return command
}

// interruptible lets a command clear up after itself when the user stops it.
func interruptible(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
}

func (a *app) loadSuite(paths []string) (*suite.Suite, error) {
	if len(paths) > 0 {
		for i, path := range paths {
			paths[i] = policyIn(path)
		}
		return suite.Load(paths...)
	}
	here, err := suite.Load(policyIn("."))
	if err != nil || len(here.Layers)+len(here.Scenarios) > 0 {
		return here, err
	}
	client, err := a.client()
	if err != nil {
		return nil, err
	}
	if own := filepath.Join(client.Options.Home, "policy"); isFolder(own) {
		return suite.Load(own)
	}
	return here, nil
}

// policyIn takes a project or a home to mean its .guard/policy.
func policyIn(path string) string {
	if own := filepath.Join(path, ".guard", "policy"); isFolder(own) {
		return own
	}
	return path
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (f *testFlags) report(command *cobra.Command, tested *rego.Tested) error {
	if f.junit != "" {
		var report strings.Builder
		if err := cmp.Or(suite.WriteJUnit(&report, tested.Results), renameio.WriteFile(f.junit, []byte(report.String()), 0o666)); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.junit, err)
		}
	}
	if err := f.print(command.OutOrStdout(), tested); err != nil {
		return err
	}
	if f.Coverage && passed(tested) {
		if report := tested.Cover.Report(tested.Modules); report.Coverage < f.threshold {
			shortfall := cover.CoverageThresholdError{Coverage: report.Coverage, Threshold: f.threshold, Report: &report}
			command.PrintErrln(text.Printable(shortfall.Error()))
			return testsFailed
		}
	}
	if slices.ContainsFunc(tested.Results, func(result *tester.Result) bool { return !result.Pass() }) {
		return testsFailed
	}
	return nil
}

// passed reports whether all tests that ran passed.
func passed(tested *rego.Tested) bool {
	return !slices.ContainsFunc(tested.Results, func(result *tester.Result) bool { return !result.Pass() && !result.Skip })
}

func (f *testFlags) print(out io.Writer, tested *rego.Tested) error {
	switch {
	case f.output.name == "junit":
		return suite.WriteJUnit(out, tested.Results)
	case f.Coverage && passed(tested):
		return printJSON(out, tested.Cover.Report(tested.Modules), "  ")
	}
	return f.output.report(out, tested.Results, func() string { return describeResults(tested.Results, f.verbose) })
}

func describeResults(results []*tester.Result, verbose bool) string {
	queue := make(chan *tester.Result, len(results))
	for _, result := range results {
		queue <- result
	}
	close(queue)
	var described strings.Builder
	_ = tester.PrettyReporter{Output: &described, Verbose: verbose}.Report(queue) // A builder takes all.
	return text.Printable(described.String())
}
