package cli

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/layers"
	"guard/ingest/text"
	"guard/rego/archive"
	"guard/rego/remote"
)

const transferPatience = 5 * time.Minute

var pullCall = daemon.Define("pull", func(ctx context.Context, server *daemon.Server, _ *daemon.Caller, _ struct{}) ([]layers.BundleState, error) {
	return server.Engine.PullBundles(ctx), nil
})

// accessFlags name files, so that no secret stands on a command line.
type accessFlags struct{ token, login, caCert string }

func addAccessFlags(command *cobra.Command) *accessFlags {
	flags := &accessFlags{}
	command.Flags().StringVar(&flags.token, "token-file", "", "a `file` with a bearer token")
	command.Flags().StringVar(&flags.login, "login-file", "", "a `file` with USER:PASSWORD (default for a registry: what docker login has stored)")
	command.Flags().StringVar(&flags.caCert, "ca-cert", "", "a `file` with the certificate that has signed the service's own")
	command.MarkFlagsMutuallyExclusive("token-file", "login-file")
	return flags
}

func (f *accessFlags) read() (remote.Access, error) {
	access := remote.Access{CACert: f.caCert}
	if f.token+f.login == "" {
		return access, nil
	}
	content, err := os.ReadFile(f.token + f.login)
	scheme, token := "Bearer", strings.TrimSpace(text.Decode(content))
	if f.login != "" {
		scheme, token = "Basic", base64.StdEncoding.EncodeToString([]byte(token))
	}
	access.Credentials = map[string]any{"bearer": map[string]any{"scheme": scheme, "token": token}}
	return access, err
}

func bundlePushCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "push FILE ADDRESS",
		Short: "Publish a signed bundle",
		Long:  "ADDRESS is oci://HOST/NAME:TAG for a registry, or the https:// address of a server that takes a PUT.",
		Args:  cobra.ExactArgs(2),
	}
	output, accessFlags := addFormat(command), addAccessFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		access, err := accessFlags.read()
		if err != nil {
			return err
		}
		encoded, err := layers.ReadArchive(args[0])
		if err != nil {
			return err
		}
		content, err := archive.Read(encoded, nil)
		if err == nil && !archive.Signed(encoded) {
			err = errors.New("it is not signed, so every machine would refuse it; build it with --key")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		pushed := packed{File: args[0], Address: remote.Shown(args[1]), Revision: content.Revision, Signed: true}
		ctx, cancel := context.WithTimeout(command.Context(), transferPatience)
		defer cancel()
		if err := access.Push(ctx, args[1], encoded); err != nil {
			return fmt.Errorf("cannot push to %s: %w", pushed.Address, err)
		}
		return output.report(command.OutOrStdout(), pushed, func() string {
			return text.Printable(fmt.Sprintf("Pushed revision %s to %s.\n", pushed.Revision, pushed.Address))
		})
	}
	return command
}

func (a *app) bundlePullCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pull [ADDRESS]",
		Short: "Update this machine's bundles now, or download one",
		Long: "Without an ADDRESS it asks the sources under bundles: for new versions, and fails unless the newest of each is in force.\n" +
			"With one it saves that bundle to a file, and puts nothing in force.",
		Args: cobra.MaximumNArgs(1),
	}
	output, accessFlags, key := addFormat(command), addAccessFlags(command), addKeyFlags(command, "verify with the public key in this `file`")
	file := command.Flags().StringP("output", "o", "bundle.tar.gz", "the `file` to write")
	command.RunE = func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return a.pullConfigured(command, output)
		}
		access, accessErr := accessFlags.read()
		keys, keyErr := key.read()
		if err := cmp.Or(accessErr, keyErr); err != nil {
			return err
		}
		pulled, err := download(command.Context(), access, args[0], keys, *file)
		if err != nil {
			return fmt.Errorf("cannot pull %s: %w", remote.Shown(args[0]), err)
		}
		if keys == nil {
			warn(command, []string{"nothing has verified the bundle; --key FILE does"})
		}
		return output.report(command.OutOrStdout(), pulled, func() string {
			return text.Printable(fmt.Sprintf("Wrote %s, revision %s.\n", pulled.File, pulled.Revision))
		})
	}
	return command
}

func download(ctx context.Context, access remote.Access, address string, keys []*archive.Key, file string) (*packed, error) {
	ctx, cancel := context.WithTimeout(ctx, transferPatience)
	defer cancel()
	got, err := access.Pull(ctx, address, "")
	if err != nil {
		return nil, err
	}
	content, err := archive.Read(got.Archive, keys)
	if err != nil {
		return nil, err
	}
	pulled := &packed{File: file, Address: remote.Shown(address), Revision: content.Revision, Signed: archive.Signed(got.Archive)}
	return pulled, renameio.WriteFile(file, got.Archive, 0o644)
}

func (a *app) pullConfigured(command *cobra.Command, output *format) error {
	states, err := call(a, pullCall, struct{}{})
	if err != nil {
		return err
	}
	if len(states) == 0 {
		return errors.New("no bundle is in the settings; add one under bundles: in guard.yaml, or name an ADDRESS")
	}
	err = output.report(command.OutOrStdout(), states, func() string {
		var out strings.Builder
		render.Table(&out, "", fleetRows(&engine.State{Bundles: states}, render.StyleFor(command.OutOrStdout())))
		for _, state := range states {
			if state.Refused != "" {
				out.WriteString(text.Printable(fmt.Sprintf("\nThe bundle from %s is refused: %s\n", state.Source, state.Refused)))
			}
		}
		return out.String()
	})
	if err == nil && slices.ContainsFunc(states, func(state layers.BundleState) bool {
		return state.Refused+state.Unreachable != "" || state.Revision == ""
	}) {
		return exitStatus(1)
	}
	return err
}

// fleetRows are the lines of guard status about bundles and exports.
func fleetRows(state *engine.State, style render.Style) (rows [][]string) {
	const longest = 200
	for _, bundle := range state.Bundles {
		facts := []string{"not in force"}
		if bundle.Revision != "" {
			facts[0] = "revision " + bundle.Revision
		}
		if !bundle.Checked.IsZero() {
			facts = append(facts, fmt.Sprintf("checked %s ago", time.Since(bundle.Checked).Round(time.Second)))
		}
		if bundle.Refused != "" {
			facts = append(facts, "its newest version is refused")
		}
		if bundle.Unreachable != "" {
			facts = append(facts, "unreachable: "+bundle.Unreachable)
		}
		rows = append(rows, []string{"Bundle", style.Path(bundle.Source) + ": " + text.Line(strings.Join(facts, ", "), longest)})
	}
	for _, service := range state.Exports {
		standing := "up to date"
		if service.Waiting {
			standing = "decisions are waiting"
		}
		rows = append(rows, []string{"Export", text.Line(strings.TrimSuffix(service.Service+": "+standing+": "+service.Problem, ": "), longest)})
	}
	return rows
}
