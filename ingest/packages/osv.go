package packages

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest"
	"guard/ingest/text"
)

const (
	maxPages     = 16
	maxBatch     = 1000
	maxDetail    = 200
	malwareClass = "CWE-506"
)

// record is what matters of one of OSV's records.
type record struct {
	id      string
	malware bool
}

func readRecord(document gjson.Result) record {
	id := text.Line(document.Get("id").Str, maxDetail)
	// Some older malware has only an advisory.
	classes := document.Get("database_specific.cwe_ids").Array()
	return record{id, strings.HasPrefix(id, "MAL-") || slices.ContainsFunc(classes, func(class gjson.Result) bool { return class.Str == malwareClass })}
}

// withRecords sets the status from the records, which count even if more could not be read.
func (r Report) withRecords(records []record, err error) Report {
	r.Status = Clean
	if err != nil {
		r.Status, r.Detail = Unreachable, err.Error()
	}
	for _, found := range records {
		if !found.malware {
			r.Vulnerabilities = append(r.Vulnerabilities, found.id)
		} else if r.Status != Malicious {
			r.Status, r.Detail = Malicious, found.id
		}
	}
	return r
}

type osvQuery struct {
	Package struct {
		Ecosystem string `json:"ecosystem"`
		Name      string `json:"name"`
	} `json:"package"`
	Version   string `json:"version,omitempty"`
	PageToken string `json:"page_token,omitempty"`
}

func newQuery(d ingest.Dependency, version string) (query osvQuery) {
	query.Package.Ecosystem, query.Package.Name, query.Version = d.Ecosystem, d.Name, osvVersion(d.Ecosystem, version)
	return query
}

// osvVersion spells a version as OSV's records do.
func osvVersion(ecosystem, version string) string {
	if ecosystem == golang {
		return strings.TrimPrefix(version, "v")
	}
	return version
}

// records returns the records of one version. Without a version it returns those that cover
// every version, so that one bad release does not condemn a package.
func (c *Client) records(ctx context.Context, d ingest.Dependency, version string) ([]record, error) {
	if c.exports.has(d.Ecosystem) {
		return c.exports.records(ctx, d, version)
	}
	var found []record
	query := newQuery(d, version)
	for range maxPages {
		page, err := c.web.postJSON(ctx, c.opts.OSV+"/v1/query", query)
		if err == nil && !isPage(page) {
			err = errGarbled
		}
		if err != nil {
			return found, err
		}
		for _, document := range page.Get("vulns").Array() {
			if version != "" || affects(document, d, "") {
				found = append(found, readRecord(document))
			}
		}
		if query.PageToken = page.Get("next_page_token").Str; query.PageToken == "" {
			return found, nil
		}
	}
	return found, errors.New("OSV's answer does not end")
}

// isPage tells an answer from an error or a portal's JSON, which would otherwise pass for "nothing known".
func isPage(page gjson.Result) bool {
	records := page.Get("vulns")
	unnamed := func(record gjson.Result) bool { return record.Get("id").Str == "" }
	return page.IsObject() && !slices.ContainsFunc(records.Array(), unnamed) &&
		(len(page.Map()) == 0 || records.Exists() || page.Get("next_page_token").Exists())
}

// queryBatch asks about many exact versions at once. What it leaves out, because the
// batch failed or the answer has more pages, is asked about singly.
func (c *Client) queryBatch(ctx context.Context, all []ingest.Dependency) map[ingest.Dependency][]record {
	answers := map[ingest.Dependency][]record{}
	all = slices.DeleteFunc(all, func(d ingest.Dependency) bool { return exactVersion(d) == "" })
	for batch := range slices.Chunk(all, maxBatch) {
		var queries []osvQuery
		for _, d := range batch {
			queries = append(queries, newQuery(d, exactVersion(d)))
		}
		reply, err := c.web.postJSON(ctx, c.opts.OSV+"/v1/querybatch", map[string]any{"queries": queries})
		results := reply.Get("results").Array()
		if err != nil || len(results) != len(batch) {
			continue
		}
		for i, result := range results {
			if isPage(result) && result.Get("next_page_token").Str == "" {
				answers[batch[i]] = nil
				for _, document := range result.Get("vulns").Array() {
					answers[batch[i]] = append(answers[batch[i]], readRecord(document))
				}
			}
		}
	}
	return answers
}

// affects reports whether a record covers a version of a package, or for "" every version.
func affects(document gjson.Result, d ingest.Dependency, version string) bool {
	if document.Get("withdrawn").Exists() {
		return false
	}
	same := func(listed gjson.Result) bool { return version != "" && compareVersions(listed.Str, version) == 0 }
	inRange := func(r gjson.Result) bool {
		return r.Get("type").Str != "GIT" && covers(r.Get("events").Array(), version)
	}
	return slices.ContainsFunc(document.Get("affected").Array(), func(affected gjson.Result) bool {
		return affected.Get("package.ecosystem").Str == d.Ecosystem && normalName(d.Ecosystem, affected.Get("package.name").Str) == d.Name &&
			(slices.ContainsFunc(affected.Get("versions").Array(), same) || slices.ContainsFunc(affected.Get("ranges").Array(), inRange))
	})
}

// covers reports whether a version lies in a range, whose events may come in any order.
func covers(events []gjson.Result, version string) bool {
	if version == "" {
		return len(events) == 1 && events[0].Get("introduced").Str == "0"
	}
	start := ""
	for _, event := range events {
		at := event.Get("introduced").Str
		if at != "" && (at == "0" || compareVersions(at, version) <= 0) && (start == "" || compareVersions(at, start) > 0) {
			start = at
		}
	}
	return start != "" && !slices.ContainsFunc(events, func(event gjson.Result) bool {
		if fixed := event.Get("fixed").Str; fixed != "" {
			return (start == "0" || compareVersions(fixed, start) > 0) && compareVersions(fixed, version) <= 0
		}
		last := event.Get("last_affected").Str
		return last != "" && (start == "0" || compareVersions(last, start) >= 0) && compareVersions(last, version) < 0
	})
}
