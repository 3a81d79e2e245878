package packages

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
)

// Options is the packages block of Guard's settings. An address that is left empty is the public service's.
type Options struct {
	OSV      string `json:"osv,omitempty" yaml:"osv"`
	NPM      string `json:"npm,omitempty" yaml:"npm"`
	PyPI     string `json:"pypi,omitempty" yaml:"pypi"`
	Go       string `json:"go,omitempty" yaml:"go"`
	Crates   string `json:"crates,omitempty" yaml:"crates"`
	RubyGems string `json:"rubygems,omitempty" yaml:"rubygems"`
	ClawHub  string `json:"clawhub,omitempty" yaml:"clawhub"`
	// OSVExport is a folder with ECOSYSTEM/all.zip, which is read in place of asking OSV.
	OSVExport string `json:"osv_export,omitempty" yaml:"osv_export"`
	// List is the organisation's own verdicts.
	List List `json:"list,omitempty" yaml:"list"`

	// Offline forbids asking any service.
	Offline bool `json:"-" yaml:"-"`
	// CacheDir keeps the indexes of the export between runs. It may be empty.
	CacheDir string `json:"-" yaml:"-"`
}

// List is verdicts on packages. The first entry that fits counts.
type List []Listed

// Listed is a verdict on the packages that fit.
type Listed struct {
	// Ecosystem is as [ingest.Install] spells it, or "" for all.
	Ecosystem string `json:"ecosystem,omitempty" yaml:"ecosystem" jsonschema:"enum=npm,enum=PyPI,enum=Go,enum=crates.io,enum=RubyGems,enum=clawhub,enum=clawhub-plugin,enum=skills"`
	// Name is a glob. It also covers what lies below it, such as a Go module's packages.
	Name string `json:"name" yaml:"name" jsonschema:"required"`
	// Versions is a version or a range in the ecosystem's own syntax, or "" for all.
	Versions string `json:"versions,omitempty" yaml:"versions"`
	// Status is "malicious", "caution", "clean", or "private" for names that must not be sent out.
	Status string `json:"status" yaml:"status" jsonschema:"required,enum=malicious,enum=caution,enum=clean,enum=private"`
	Why    string `json:"why,omitempty" yaml:"why"`
}

const private = "private"

func (o Options) withDefaults() Options {
	for address, public := range o.addresses() {
		*address = strings.TrimSuffix(cmp.Or(*address, public), "/")
	}
	return o
}

func (o *Options) addresses() map[*string]string {
	return map[*string]string{
		&o.OSV: "https://api.osv.dev", &o.NPM: "https://registry.npmjs.org", &o.PyPI: "https://pypi.org", &o.Go: "https://proxy.golang.org",
		&o.Crates: "https://index.crates.io", &o.RubyGems: "https://rubygems.org", &o.ClawHub: "https://clawhub.ai",
	}
}

// Check names what is wrong with the options, beyond what their tags say.
func (o Options) Check() error {
	var faults []error
	for address := range o.addresses() {
		if parsed, err := url.Parse(*address); *address != "" && (err != nil || parsed.Host == "" || !strings.HasPrefix(parsed.Scheme, "http")) {
			faults = append(faults, fmt.Errorf("%q is not an address such as https://osv.example.com", *address))
		}
	}
	if o.OSVExport != "" && !filepath.IsAbs(o.OSVExport) {
		faults = append(faults, fmt.Errorf("osv_export %q is not an absolute path", o.OSVExport))
	}
	for _, entry := range o.List {
		if _, err := path.Match(entry.Name, ""); err != nil || entry.Name == "" {
			faults = append(faults, fmt.Errorf("the list has %q, which is no name or glob", entry.Name))
		}
	}
	return errors.Join(faults...)
}

func (entry Listed) names(d ingest.Dependency) bool {
	if entry.Ecosystem != "" && entry.Ecosystem != d.Ecosystem {
		return false
	}
	pattern, name := strings.ToLower(normalName(d.Ecosystem, entry.Name)), strings.ToLower(d.Name)
	for {
		if fits, _ := path.Match(pattern, name); fits { // Check has reported a bad pattern.
			return true
		}
		cut := strings.LastIndexAny(name, "/@")
		if cut <= 0 {
			return false
		}
		name = name[:cut]
	}
}

func (l List) isPrivate(d ingest.Dependency) bool {
	return slices.ContainsFunc(l, func(entry Listed) bool { return entry.Status == private && entry.names(d) })
}

// apply puts the list's verdict in place of the services'. A clean entry vouches for a name
// and a new version, but does not outvote a finding of malware.
func (l List) apply(report Report) Report {
	for _, entry := range l {
		if entry.Status == private || !entry.names(report.Dependency) ||
			entry.Versions != "" && !satisfies(report.Ecosystem, report.Version, entry.Versions) {
			continue
		}
		if report.Status != Malicious {
			report = Report{
				Dependency: report.Dependency, Vulnerabilities: report.Vulnerabilities,
				Status: entry.Status, Detail: cmp.Or(entry.Why, "on your organisation's list"),
			}
		}
		break
	}
	return report
}
