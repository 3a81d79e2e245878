package packages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/mod/module"

	"guard/ingest"
)

// settled is the age past which a version's exact age is not worth a large download.
const settled = 7 * 24 * time.Hour

// release is the version that a registry would deliver.
type release struct {
	// version is "" if none fits, in which case the install fails by itself.
	version string
	// name is set where the registry knows the package under another name.
	name string
	// published may ask the registry again. It returns the zero time if it does not know, and may be nil.
	published func() time.Time
	warning   string
}

// offer is a version that a registry has.
type offer struct {
	published time.Time
	// withdrawn versions are installed only when they are named exactly.
	withdrawn bool
}

// resolve finds the version that a request would install. The error is errNotFound for a name that does not exist.
func (c *Client) resolve(ctx context.Context, d ingest.Dependency, exact string) (release, error) {
	switch d.Ecosystem {
	case npm:
		return c.resolveNPM(ctx, d, exact)
	case pypi:
		return c.resolvePyPI(ctx, d, exact)
	case golang:
		return c.resolveGo(ctx, d)
	case crates:
		return c.resolveCrate(ctx, d, exact)
	}
	return c.resolveGem(ctx, d, exact)
}

// choose picks the exact version, else the highest that fits.
func choose(d ingest.Dependency, exact string, offers map[string]offer) release {
	best := ""
	for version, offered := range offers {
		fits := exact != "" && compareVersions(version, exact) == 0 || exact == "" && !offered.withdrawn && satisfies(d.Ecosystem, version, d.Version)
		if fits && (best == "" || cmp.Or(compareVersions(version, best), strings.Compare(version, best)) > 0) {
			best = version
		}
	}
	return release{version: best, published: func() time.Time { return offers[best].published }}
}

func (c *Client) resolveNPM(ctx context.Context, d ingest.Dependency, exact string) (release, error) {
	address := c.opts.NPM + "/" + url.PathEscape(d.Name)
	short, err := c.web.getJSON(ctx, address, "application/vnd.npm.install-v1+json")
	if err != nil {
		return release{}, err
	}
	document := short.Map()
	if document["name"].Str == "" {
		return release{}, errGarbled
	}
	offers := map[string]offer{}
	for version := range document["versions"].ForEach {
		offers[version.Str] = offer{}
	}
	if len(offers) == 0 {
		return release{}, errNotFound // Unpublished.
	}
	tags := document["dist-tags"].Map()
	found := release{version: tags[cmp.Or(d.Version, "latest")].Str}
	if latest := tags["latest"].Str; found.version == "" && exact == "" && satisfies(npm, latest, d.Version) {
		found.version = latest // npm prefers it to a higher version.
	} else if found.version == "" {
		found.version = choose(d, exact, offers).version
	}
	if strings.HasPrefix(found.version, "0.0.") && strings.Contains(found.version, "-security") {
		found.warning = "npm has taken the name over for security reasons"
	}
	if version := found.version; version != "" && c.now().Sub(document["modified"].Time()) < settled || !document["modified"].Exists() {
		found.published = func() time.Time {
			full, _ := c.web.getJSON(ctx, address, "application/json") // The age is then unknown.
			return full.Get("time").Map()[version].Time()
		}
	}
	return found, nil
}

func (c *Client) resolvePyPI(ctx context.Context, d ingest.Dependency, exact string) (release, error) {
	project, err := c.web.getJSON(ctx, c.opts.PyPI+"/simple/"+url.PathEscape(d.Name)+"/", "application/vnd.pypi.simple.v1+json")
	if err != nil {
		return release{}, err
	}
	files := project.Get("files")
	if !files.IsArray() {
		return release{}, errGarbled
	}
	offers := map[string]offer{}
	for _, file := range files.ForEach {
		version, yanked := fileVersion(file.Get("filename").Str, d.Name), file.Get("yanked")
		this := offer{file.Get("upload-time").Time(), yanked.Type == gjson.True || yanked.Type == gjson.String}
		// An old release can gain a file for a new Python, which does not make it new.
		if earlier, ok := offers[version]; ok {
			this.withdrawn = this.withdrawn && earlier.withdrawn
			if earlier.published.Before(this.published) {
				this.published = earlier.published
			}
		}
		offers[version] = this
	}
	found := choose(d, exact, offers)
	if project.Get("project-status.status").Str == "quarantined" {
		found.warning = "PyPI has quarantined it"
	}
	return found, nil
}

// fileVersion reads the version from the name of a wheel or a source archive.
func fileVersion(file, project string) string {
	for at := range len(file) {
		if file[at] == '-' && normalName(pypi, file[:at]) == project {
			version, _, isWheel := strings.Cut(file[at+1:], "-")
			if !isWheel {
				version = strings.TrimSuffix(strings.TrimSuffix(version, path.Ext(version)), ".tar")
			}
			return version
		}
	}
	return ""
}

// resolveGo asks the module proxy, which resolves queries itself. The name may be that of a package in a module.
func (c *Client) resolveGo(ctx context.Context, d ingest.Dependency) (release, error) {
	query := "/@latest"
	if version, err := module.EscapeVersion(d.Version); err == nil && d.Version != "latest" && d.Version != "upgrade" {
		query = "/@v/" + version + ".info"
	}
	for name := d.Name; name != "."; name = path.Dir(name) {
		escaped, err := module.EscapePath(name)
		if err != nil {
			continue
		}
		info, err := c.web.getJSON(ctx, c.opts.Go+"/"+escaped+query, "")
		if errors.Is(err, errNotFound) {
			continue
		}
		if err == nil && info.Get("Version").Str == "" {
			err = errGarbled
		}
		return release{version: info.Get("Version").Str, name: name, published: info.Get("Time").Time}, err
	}
	if query != "/@latest" {
		// The proxy answers alike for a module and for a version that it does not have.
		_, err := c.resolveGo(ctx, ingest.Dependency{Name: d.Name})
		return release{}, err
	}
	return release{}, errNotFound
}

// resolveCrate reads Cargo's sparse index, which has a line for each version.
func (c *Client) resolveCrate(ctx context.Context, d ingest.Dependency, exact string) (release, error) {
	name := strings.ToLower(d.Name)
	index, err := c.web.fetch(ctx, c.opts.Crates+cratePath(name), "", nil)
	if other := strings.NewReplacer("-", "_", "_", "-").Replace(name); errors.Is(err, errNotFound) && other != name {
		// Cargo finds a crate under either spelling.
		index, err = c.web.fetch(ctx, c.opts.Crates+cratePath(other), "", nil)
	}
	if err != nil {
		return release{}, err
	}
	offers, spelled := map[string]offer{}, ""
	for line := range strings.Lines(string(index)) {
		if entry := gjson.Parse(line); entry.Get("vers").Str != "" {
			offers[entry.Get("vers").Str], spelled = offer{entry.Get("pubtime").Time(), entry.Get("yanked").Bool()}, entry.Get("name").Str
		}
	}
	if len(offers) == 0 {
		return release{}, errGarbled
	}
	found := choose(d, exact, offers)
	if spelled != d.Name {
		found.name = spelled
	}
	return found, nil
}

func cratePath(name string) string {
	switch len(name) {
	case 1, 2:
		return fmt.Sprintf("/%d/%s", len(name), name)
	case 3:
		return "/3/" + name[:1] + "/" + name
	}
	return "/" + name[:2] + "/" + name[2:4] + "/" + name
}

func (c *Client) resolveGem(ctx context.Context, d ingest.Dependency, exact string) (release, error) {
	versions, err := c.web.getJSON(ctx, c.opts.RubyGems+"/api/v1/versions/"+url.PathEscape(d.Name)+".json", "")
	if err == nil && !versions.IsArray() {
		err = errGarbled
	}
	offers := map[string]offer{}
	for _, version := range versions.ForEach {
		offers[version.Get("number").Str] = offer{published: version.Get("created_at").Time()}
	}
	return choose(d, exact, offers), err
}
