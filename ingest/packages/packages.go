// Package packages looks packages and skills up before they are installed.
//
// [Client.Look] finds the exact version that would be installed, and then asks OSV whether that
// version is malware, the registry how old it is, and ClawHub what its scan of a skill found. It
// is the only part of Guard that goes online to decide. It sends public names and versions, and
// nothing else. It never fails: what it cannot learn in time is reported as [Unreachable].
package packages

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"guard/ingest"
	"guard/ingest/text"
)

// The statuses of a package.
const (
	Clean     = "clean"
	Malicious = "malicious"
	Caution   = "caution"
	// Missing is a name that the registry does not have.
	Missing     = "missing"
	Unreachable = "unreachable"
	// Skipped is a package that nobody was asked about: Guard is offline, or the name is private.
	Skipped = "skipped"
)

// The ecosystems, as [ingest.Install] spells them.
const (
	npm           = "npm"
	pypi          = "PyPI"
	golang        = "Go"
	crates        = "crates.io"
	gems          = "RubyGems"
	clawhubSkill  = "clawhub"
	clawhubPlugin = "clawhub-plugin"
)

const (
	// Deadline is how long one call of [Client.Look] may take in all.
	Deadline = 2 * time.Second

	maxParallel  = 16
	maxNameBytes = 256
	cacheSize    = 4096
	// An answer is kept briefly, because malware is found within hours. A failure
	// is kept so that a service that is down does not hold up every call.
	answerLifetime  = 10 * time.Minute
	failureLifetime = 30 * time.Second
)

// Request names a package to look up.
type Request struct {
	// The version may be exact, a range, a tag, or "" for the latest.
	ingest.Dependency
	// Private says that the package comes from a private registry, so that its name must not be sent.
	Private bool
	// Pinned says that the package is already in use at that version, so that only OSV's records matter.
	Pinned bool
}

// Report is what is known of a package.
type Report struct {
	// The version is the exact one where that could be worked out.
	ingest.Dependency
	// Status is one of the constants above, and Detail the record, scan result or failure behind it.
	Status, Detail string
	// AgeHours is the version's age, or -1 if it is unknown or known only to be over a week.
	AgeHours int
	// Vulnerabilities are the ids of OSV's records other than those of malware.
	Vulnerabilities []string

	published time.Time
}

// Client looks packages up. It is safe for concurrent use.
type Client struct {
	opts     Options
	web      *web
	exports  *exports
	cache    *lru.Cache[Request, cached]
	now      func() time.Time
	deadline time.Duration
}

type cached struct {
	report  Report
	expires time.Time
}

// New returns a client. It does no work until it is asked.
func New(opts Options) *Client {
	cache, _ := lru.New[Request, cached](cacheSize) // It fails only for a size below one.
	return &Client{opts: opts.withDefaults(), web: new(web), exports: newExports(opts), cache: cache, now: time.Now, deadline: Deadline}
}

// Look returns a report for each request, in order, within [Deadline].
func (c *Client) Look(ctx context.Context, requests []Request) []Report {
	reports := make([]Report, len(requests))
	open := map[Request][]int{}
	for i, request := range requests {
		request.Name = normalName(request.Ecosystem, request.Name)
		if hit, ok := c.cache.Get(request); ok && c.now().Before(hit.expires) {
			reports[i] = hit.report
		} else {
			open[request] = append(open[request], i)
		}
	}
	if len(open) > 0 {
		for request, report := range c.lookAll(ctx, open) {
			for _, i := range open[request] {
				reports[i] = report
			}
		}
	}
	for i := range reports {
		report := &reports[i]
		report.Name, report.AgeHours = requests[i].Name, -1
		if !report.published.IsZero() {
			report.AgeHours = int(max(0, c.now().Sub(report.published).Hours()))
		}
	}
	return reports
}

func (c *Client) lookAll(parent context.Context, requests map[Request][]int) map[Request]Report {
	ctx, cancel := context.WithTimeout(parent, c.deadline)
	defer cancel()
	var pinned []ingest.Dependency
	for request := range requests {
		if request.Pinned && c.maySend(request) && !c.exports.has(request.Ecosystem) {
			pinned = append(pinned, request.Dependency)
		}
	}
	batched := c.queryBatch(ctx, pinned)

	var mu sync.Mutex
	var group errgroup.Group
	group.SetLimit(maxParallel)
	reports := map[Request]Report{}
	for request := range requests {
		group.Go(func() error {
			report := c.opts.List.apply(c.look(ctx, request, batched))
			lifetime := answerLifetime
			if report.Status == Unreachable || ctx.Err() != nil {
				lifetime = failureLifetime
			}
			if parent.Err() == nil {
				c.cache.Add(request, cached{report, c.now().Add(lifetime)})
			}
			mu.Lock()
			defer mu.Unlock()
			reports[request] = report
			return nil
		})
	}
	_ = group.Wait() // A look-up reports its failure, and returns none.
	return reports
}

func (c *Client) look(ctx context.Context, request Request, batched map[ingest.Dependency][]record) Report {
	report := Report{Dependency: request.Dependency, Status: Skipped}
	online, exact := c.maySend(request), exactVersion(request.Dependency)
	if exact != "" {
		report.Version = exact
	}
	switch {
	case request.Private || c.opts.List.isPrivate(request.Dependency):
		report.Detail = "a private name"
		return report
	case online && request.Ecosystem == clawhubSkill:
		return c.lookSkill(ctx, report)
	case online && request.Ecosystem == clawhubPlugin:
		return c.lookPlugin(ctx, report)
	case !online && !c.exports.has(request.Ecosystem):
		return report
	case online && !request.Pinned:
		return c.lookRelease(ctx, report, exact)
	}
	if records, ok := batched[request.Dependency]; ok {
		return report.withRecords(records, nil)
	}
	return report.withRecords(c.records(ctx, request.Dependency, exact))
}

// lookRelease asks the registry and OSV. OSV is asked as soon as the version is known, so that a slow registry hides no malware.
func (c *Client) lookRelease(ctx context.Context, report Report, exact string) Report {
	ask := func(version string) func() ([]record, error) {
		dependency := report.Dependency
		records := sync.OnceValues(func() ([]record, error) { return c.records(ctx, dependency, version) })
		go records() //nolint:errcheck // The result is taken by the second call.
		return records
	}
	// Without a version, the records that cover every version are still of use.
	records := ask(exact)
	found, err := c.resolve(ctx, report.Dependency, exact)
	if err == nil && found.version != "" && (found.version != exact || cmp.Or(found.name, report.Name) != report.Name) {
		report.Version, report.Name = text.Line(found.version, maxDetail), cmp.Or(found.name, report.Name)
		records = ask(found.version)
	}
	if err == nil && found.published != nil {
		report.published = found.published()
	}
	report = report.withRecords(records())
	switch {
	case report.Status == Malicious:
	case errors.Is(err, errNotFound):
		report.Status, report.Detail = Missing, ""
	case err != nil:
		report.Status, report.Detail = Unreachable, err.Error()
	case found.warning != "":
		report.Status, report.Detail = Caution, found.warning
	}
	return report
}

var publicName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^@?\w[\w.~+-]*(/\w[\w.~+-]*)*$`)
})

// maySend reports whether a service may and can be asked. Anything that is not a package's name, such as a path, stays here.
func (c *Client) maySend(request Request) bool {
	switch request.Ecosystem {
	case npm, pypi, golang, crates, gems, clawhubSkill, clawhubPlugin:
		return !c.opts.Offline && !request.Private && !c.opts.List.isPrivate(request.Dependency) &&
			len(request.Name) <= maxNameBytes && publicName().MatchString(request.Name) && !strings.ContainsAny(request.Version, "/:$")
	}
	return false
}

// normalName spells a name as its registry does.
func normalName(ecosystem, name string) string {
	if ecosystem == golang {
		return strings.TrimSuffix(name, "/...")
	}
	if ecosystem != pypi {
		return name
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' }), "-")
}
