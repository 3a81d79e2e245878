package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"guard/rego/remote"
)

// Bundle is an organisation's policy.
type Bundle struct {
	// A folder, a .tar.gz file, the https:// address of one on a bundle server, or oci://HOST/NAME:TAG.
	Source string `json:"source" yaml:"source" jsonschema:"required"`
	// What messages call it. The default is "organisation".
	Name string `json:"name,omitempty" yaml:"name"`
	// The public key that must have signed it: a PEM file's path, or its text. Any of several keys in it will do.
	Key string `json:"key,omitempty" yaml:"key"`
	// The signature's algorithm, if it is not the usual one for the key.
	Algorithm string `json:"algorithm,omitempty" yaml:"algorithm" jsonschema:"enum=RS256,enum=RS384,enum=RS512,enum=PS256,enum=PS384,enum=PS512,enum=ES256,enum=ES384,enum=ES512,enum=EdDSA,enum=HS256,enum=HS384,enum=HS512"`
	// How often to ask a service for a new version. The default is 1m.
	Poll          Duration `json:"poll,omitempty" yaml:"poll"`
	remote.Access `yaml:",inline"`
}

// Check names what is wrong with the entry as a whole.
func (b Bundle) Check() error {
	if !remote.IsAddress(b.Source) {
		return nil
	}
	if b.Key == "" {
		return errors.New("a remote bundle must be signed; name its public key under key")
	}
	return errors.Join(remote.CheckAddress(b.Source), b.Access.Check())
}

// KeyIsText reports whether Key is the key itself, and not its path.
func (b Bundle) KeyIsText() bool { return strings.Contains(b.Key, "-----BEGIN") }

// Export is a service that is sent the decisions.
type Export struct {
	// opa for an OPA decision-log service, otlp for an OpenTelemetry collector.
	Format string `json:"format" yaml:"format" jsonschema:"required,enum=opa,enum=otlp"`
	// The service's address. One without a path gets /logs for opa, and /v1/logs for otlp.
	URL string `json:"url" yaml:"url" jsonschema:"required"`
	// Whether to leave out the calls about which no rule found anything.
	OnlyFindings bool `json:"only_findings,omitempty" yaml:"only_findings"`
	// Whether to leave out commands, folders, hosts and reasons.
	OmitText bool `json:"omit_text,omitempty" yaml:"omit_text"`
	// Labels to add to every decision, such as {team: payments}.
	Labels        map[string]string `json:"labels,omitempty" yaml:"labels"`
	remote.Access `yaml:",inline"`
}

// Check names what is wrong with the entry as a whole.
func (e Export) Check() error { return errors.Join(remote.CheckURL(e.URL), e.Access.Check()) }

// Locate makes the paths in a file's bundles and exports absolute. They start from the file's folder.
func (f *File) Locate(userHome string) {
	locate := func(path *string) {
		if *path == "" || remote.IsAddress(*path) {
			return
		}
		if *path = Expand(*path, userHome); !filepath.IsAbs(*path) {
			*path = filepath.Join(filepath.Dir(f.Path), *path)
		}
	}
	for i := range f.Settings.Bundles {
		bundle := &f.Settings.Bundles[i]
		locate(&bundle.Source)
		locate(&bundle.CACert)
		if !bundle.KeyIsText() {
			locate(&bundle.Key)
		}
	}
	for i := range f.Settings.Export {
		locate(&f.Settings.Export[i].CACert)
	}
}

// String names the entry without any secret.
func (e Export) String() string { return fmt.Sprintf("%s %s", e.Format, remote.Shown(e.URL)) }
