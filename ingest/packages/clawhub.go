package packages

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"guard/ingest/text"
)

// lookSkill asks for the scan of a skill, which is named @owner/slug or by its slug alone.
func (c *Client) lookSkill(ctx context.Context, report Report) Report {
	slug, query := report.Name, url.Values{}
	if owner, rest, ok := strings.Cut(strings.TrimPrefix(slug, "@"), "/"); ok {
		slug = rest
		query.Set("ownerHandle", owner)
	}
	if report.Version != "" && report.Version != "latest" {
		query.Set("version", report.Version)
	}
	verdict, err := c.web.getJSON(ctx, c.opts.ClawHub+"/api/v1/skills/"+url.PathEscape(slug)+"/verify?"+query.Encode(), "")
	if errors.Is(err, statusError(http.StatusConflict)) {
		report.Status, report.Detail = Caution, "several owners have a skill of that name: use @owner/"+slug
		return report
	}
	report.Version = cmp.Or(text.Line(verdict.Get("version").Str, maxDetail), report.Version)
	scan := verdict.Get("security.status").Str
	if slices.ContainsFunc(verdict.Get("reasons").Array(), func(reason gjson.Result) bool { return reason.Str == "moderation.malware_blocked" }) {
		scan = Malicious
	}
	return report.withScan(scan, err)
}

func (c *Client) lookPlugin(ctx context.Context, report Report) Report {
	address := c.opts.ClawHub + "/api/v1/packages/" + url.PathEscape(report.Name)
	if report.Version == "" || report.Version == "latest" {
		plugin, err := c.web.getJSON(ctx, address, "")
		if report.Version = text.Line(plugin.Get("package.latestVersion").Str, maxDetail); report.Version == "" {
			return report.withScan("", err)
		}
	}
	verdict, err := c.web.getJSON(ctx, address+"/versions/"+url.PathEscape(report.Version)+"/security", "")
	scan := verdict.Get("trust.scanStatus").Str
	if verdict.Get("trust.blockedFromDownload").Bool() && scan != Malicious {
		scan = "blocked"
	}
	return report.withScan(scan, err)
}

// withScan sets the status from ClawHub's. What has not passed a scan calls for caution.
func (r Report) withScan(scan string, err error) Report {
	switch {
	case errors.Is(err, errNotFound):
		r.Status = Missing
	case err != nil || scan == "":
		r.Status, r.Detail = Unreachable, cmp.Or(err, errGarbled).Error()
	case scan == Clean:
		r.Status = Clean
	case scan == Malicious:
		r.Status, r.Detail = Malicious, "ClawHub's scan found malware"
	default:
		r.Status, r.Detail = Caution, "ClawHub's scan: "+text.Line(scan, maxDetail)
	}
	return r
}
