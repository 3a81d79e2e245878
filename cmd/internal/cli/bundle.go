package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"guard/engine/layers"
	"guard/engine/suite"
	"guard/ingest/text"
	"guard/rego"
	"guard/rego/archive"
)

func (a *app) bundleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bundle",
		Short: "Start, build, sign and publish an organisation's policy",
		Long:  "Bundles are standard OPA bundles. A machine takes them from the sources under bundles: in its guard.yaml.",
		Example: "  guard bundle init policy\n  guard bundle keygen signing\n" +
			"  guard bundle build policy -o bundle.tar.gz --key signing.key\n" +
			"  guard bundle push bundle.tar.gz oci://registry.example.com/security/guard:stable",
		GroupID: policyGroup,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(bundleInitCommand(), bundleKeygenCommand(), bundleBuildCommand(), bundlePushCommand(), a.bundlePullCommand())
	return command
}

func bundleInitCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init DIR",
		Short: "Start a bundle with a working rule, its tests and a CI file",
		Long:  "In a folder that already holds policy it only renews " + archive.LibraryFolder + ", the copy of Guard's library for OPA's own tools.",
		Args:  cobra.ExactArgs(1),
	}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		started, err := suite.Init(args[0])
		if err != nil {
			return err
		}
		return output.report(command.OutOrStdout(), map[string]any{"folder": args[0], "started": started}, func() string {
			folder := text.Printable(args[0])
			if !started {
				return fmt.Sprintf("%s already holds policy, so only its %s is renewed.\n", folder, archive.LibraryFolder)
			}
			return fmt.Sprintf("Started a bundle in %[1]s with the rule customer_export.\nNext: guard test %[1]s\n", folder)
		})
	}
	return command
}

func bundleKeygenCommand() *cobra.Command {
	command := &cobra.Command{Use: "keygen NAME", Short: "Make NAME.key to sign bundles with, and NAME.pub to verify them", Args: cobra.ExactArgs(1)}
	output := addFormat(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		privatePath, publicPath := args[0]+".key", args[0]+".pub"
		for _, path := range []string{privatePath, publicPath} {
			if _, err := os.Lstat(path); err == nil {
				return fmt.Errorf("%s exists, and a key is never replaced; choose another name", path)
			}
		}
		private, public, err := archive.NewKeys()
		if err != nil {
			return err
		}
		if err := cmp.Or(renameio.WriteFile(privatePath, private, 0o600), renameio.WriteFile(publicPath, public, 0o644)); err != nil {
			return err
		}
		return output.report(command.OutOrStdout(), map[string]string{"private": privatePath, "public": publicPath}, func() string {
			return text.Printable(fmt.Sprintf("%s signs bundles: keep it secret.\n%s verifies them: give it to every machine.\n", privatePath, publicPath))
		})
	}
	return command
}

// keyFlags name a key's file.
type keyFlags struct{ path, algorithm string }

func addKeyFlags(command *cobra.Command, usage string) *keyFlags {
	flags := &keyFlags{}
	command.Flags().StringVar(&flags.path, "key", "", usage)
	command.Flags().StringVar(&flags.algorithm, "algorithm", "", "the signature's `algorithm`, if it is not the usual one for the key")
	return flags
}

// read returns nil if no key was named.
func (f *keyFlags) read() ([]*archive.Key, error) {
	if f.path == "" {
		return nil, nil
	}
	return layers.ReadKeys(f.path, f.algorithm)
}

// packed says what a command did with an archive.
type packed struct {
	File     string `json:"file"`
	Address  string `json:"address,omitempty"`
	Revision string `json:"revision"`
	Signed   bool   `json:"signed"`
	Tests    int    `json:"tests,omitempty"`
}

func bundleBuildCommand() *cobra.Command {
	command := &cobra.Command{Use: "build DIR", Short: "Check, test, pack and sign a bundle", Args: cobra.ExactArgs(1)}
	output, key := addFormat(command), addKeyFlags(command, "sign with the private key in this `file`")
	var built packed
	command.Flags().StringVarP(&built.File, "output", "o", "bundle.tar.gz", "the `file` to write")
	command.Flags().StringVarP(&built.Revision, "revision", "r", "", "the `revision`, such as 12 or v1.2.0 (default: that of DIR/.manifest, or the time)")
	command.RunE = func(command *cobra.Command, args []string) error {
		keys, err := key.read()
		if err != nil {
			return err
		}
		content := archive.Bundle{Built: time.Now()}
		if content.Layer, built.Tests, err = testedLayer(command, policyIn(args[0])); err != nil {
			return err
		}
		if built.Revision == "" {
			if built.Revision, err = manifestRevision(args[0]); err != nil {
				return err
			}
		}
		content.Revision = cmp.Or(built.Revision, content.Built.UTC().Format(time.RFC3339))
		built.Revision, built.Signed = content.Revision, keys != nil
		encoded, err := archive.Write(content, cmp.Or(keys...))
		if err == nil {
			err = renameio.WriteFile(built.File, encoded, 0o644)
		}
		if err != nil {
			return err
		}
		return output.report(command.OutOrStdout(), built, built.describeBuild)
	}
	return command
}

func (p packed) describeBuild() string {
	signed := "signed"
	if !p.Signed {
		signed = "not signed: machines take it only from their own disk"
	}
	return text.Printable(fmt.Sprintf("%d tests passed. Wrote %s, revision %s, %s.\n", p.Tests, p.File, p.Revision, signed))
}

// testedLayer returns a folder's policy once it has compiled against the schema and its tests have passed.
func testedLayer(command *cobra.Command, folder string) (layer rego.Layer, tests int, err error) {
	loaded, err := suite.Load(folder)
	if err != nil {
		return layer, 0, err
	}
	if len(loaded.Layers) == 0 {
		return layer, 0, fmt.Errorf("there is no policy in %s; `guard bundle init %[1]s` starts one", folder)
	}
	ctx, stop := interruptible(command)
	defer stop()
	tested, err := loaded.Run(ctx, rego.TestOptions{})
	if err != nil {
		return layer, 0, err
	}
	if !passed(tested) {
		command.PrintErr(describeResults(tested.Results, false))
		return layer, 0, errors.New("tests failed, so no bundle is written")
	}
	// The compiled layer is without any copy of the shipped library.
	return loaded.Policy.Layers()[1], len(tested.Results), nil
}

func manifestRevision(folder string) (string, error) {
	path := filepath.Join(folder, ".manifest")
	content, err := os.ReadFile(path)
	if err != nil {
		return "", nil //nolint:nilerr // The file is optional.
	}
	var manifest struct {
		Revision string `json:"revision"`
	}
	if err := json.Unmarshal([]byte(text.Decode(content)), &manifest); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return manifest.Revision, nil
}
