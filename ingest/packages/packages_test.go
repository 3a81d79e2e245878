package packages

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"guard/ingest"
)

const (
	old   = "2026-01-01T12:00:00Z" // 1,440 hours before now
	fresh = "2026-03-02T09:00:00Z" // 3 hours
)

var now = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func osvRecord(id, ecosystem, name, affected string) string {
	return fmt.Sprintf(`{"id":%q,"affected":[{"package":{"ecosystem":%q,"name":%q},%s}]}`, id, ecosystem, name, affected)
}

var (
	badRelease = osvRecord("MAL-1", npm, "chalk", `"versions":["5.6.1"]`)
	badName    = osvRecord("MAL-2", npm, "removed", `"ranges":[{"type":"SEMVER","events":[{"introduced":"0"}]}]`)
	flaw       = osvRecord("GHSA-1", pypi, "Jinja2", `"ranges":[{"type":"ECOSYSTEM","events":[{"introduced":"2.0"},{"fixed":"2.11.3"}]}]`)
)

// osvAnswers is by "name version page".
var osvAnswers = map[string]string{
	"chalk  ":                  `{"vulns":[` + badRelease + `]}`,
	"chalk 5.6.1 ":             `{"vulns":[` + badRelease + `]}`,
	"removed  ":                `{"vulns":[` + badName + `]}`,
	"jinja2 2.4.1 ":            `{"vulns":[` + flaw + `]}`,
	"paged 1.0.0 ":             `{"next_page_token":"two"}`,
	"paged 1.0.0 two":          `{"vulns":[{"id":"GHSA-2","database_specific":{"cwe_ids":["CWE-506"]}}]}`,
	"example.com/Mod 1.1.0 ":   `{"vulns":[{"id":"MAL-3"}]}`,
	"endless 1.0.0 ":           `{"next_page_token":"again"}`,
	"endless 1.0.0 again":      `{"next_page_token":"again"}`,
	"slow-registry 1.0.0 ":     `{"vulns":[{"id":"MAL-4"}]}`,
	"under_score_crate 1.0.0 ": `{"vulns":[{"id":"MAL-5"}]}`,
}

func npmDocument(latest, modified string, versions ...string) string {
	return fmt.Sprintf(`{"name":"x","modified":%q,"dist-tags":{"latest":%q,"next":%q},"versions":{"%s":{}},"time":{%[2]q:%[1]q}}`,
		modified, latest, versions[len(versions)-1], strings.Join(versions, `":{},"`))
}

// pages is by escaped path and query.
var pages = map[string]string{
	"/npm/chalk":         npmDocument("5.6.2", old, "4.1.2", "5.6.0", "5.6.2", "5.7.0", "6.0.0-rc.1"),
	"/npm/@acme%2Fnew":   npmDocument("1.0.0", fresh, "1.0.0"),
	"/npm/held":          npmDocument("0.0.1-security", old, "0.0.1-security"),
	"/npm/paged":         npmDocument("1.0.0", old, "1.0.0"),
	"/npm/endless":       npmDocument("1.0.0", old, "1.0.0"),
	"/npm/unpublished":   `{"name":"unpublished","time":{"unpublished":{"time":"` + old + `"}}}`,
	"/npm/portal":        `<html>Sign in</html>`,
	"/npm/cut":           `{"name":"cut","versions":{"1.0`,
	"/pypi/simple/held/": `{"project-status":{"status":"quarantined"},"files":[]}`,
	"/pypi/simple/jinja2/": `{"files":[{"filename":"Jinja2-2.4.1.tar.gz","upload-time":"` + old + `","yanked":false},
		{"filename":"jinja2-3.0.tar.gz","upload-time":"` + old + `"},{"filename":"jinja2-3.0-py3-none-any.whl","upload-time":"` + fresh + `"},
		{"filename":"jinja2-3.1-py3-none-any.whl","upload-time":"` + fresh + `","yanked":"broken"}]}`,
	"/go/example.com/!mod/@latest":                   `{"Version":"v1.1.0","Time":"` + old + `"}`,
	"/crates/se/rd/serde":                            `{"name":"serde","vers":"1.0.1","yanked":false,"pubtime":"` + fresh + `"}` + "\n" + `{"name":"serde","vers":"1.0.2","yanked":true}`,
	"/crates/un/de/under_score_crate":                `{"name":"under_score_crate","vers":"1.0.0"}`,
	"/gems/api/v1/versions/rake.json":                `[{"number":"14.0.0.beta1"},{"number":"13.2.1","created_at":"` + old + `"}]`,
	"/hub/api/v1/skills/a/verify?ownerHandle=acme":   `{"ok":false,"reasons":["card.missing"],"version":"1.2.3","security":{"status":"clean"}}`,
	"/hub/api/v1/skills/b/verify?version=2.0.0":      `{"version":"2.0.0","security":{"status":"suspicious"}}`,
	"/hub/api/v1/skills/c/verify?":                   `{"reasons":["moderation.malware_blocked"],"version":"1.0.0","security":{"status":"pending"}}`,
	"/hub/api/v1/packages/p":                         `{"package":{"latestVersion":"1.0.0"}}`,
	"/hub/api/v1/packages/p/versions/1.0.0/security": `{"trust":{"scanStatus":"malicious","blockedFromDownload":true}}`,
}

func answer(query osvQuery) string {
	return cmp.Or(osvAnswers[query.Package.Name+" "+query.Version+" "+query.PageToken], "{}")
}

func services(w http.ResponseWriter, r *http.Request) {
	var body struct {
		osvQuery
		Queries []osvQuery
	}
	_ = json.NewDecoder(r.Body).Decode(&body)
	switch page, ok := pages[r.RequestURI]; {
	case ok:
		fmt.Fprint(w, page)
	case r.URL.Path == "/osv/v1/query":
		fmt.Fprint(w, answer(body.osvQuery))
	case r.URL.Path == "/osv/v1/querybatch":
		var results []string
		for _, query := range body.Queries {
			results = append(results, answer(query))
		}
		fmt.Fprintf(w, `{"results":[%s]}`, strings.Join(results, ","))
	case strings.Contains(r.URL.Path, "slow"):
		<-r.Context().Done()
	case strings.Contains(r.URL.Path, "busy"):
		w.Header().Set("Retry-After", "60")
		w.WriteHeader(http.StatusTooManyRequests)
	case strings.Contains(r.URL.Path, "shared"):
		w.WriteHeader(http.StatusConflict)
	default:
		http.NotFound(w, r)
	}
}

// client returns a client whose services are all the handler, and the number of requests so far.
func client(t testing.TB, opts Options, handler http.HandlerFunc) (*Client, *atomic.Int32) {
	var count atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		count.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	at := server.URL
	opts.OSV, opts.NPM, opts.PyPI, opts.Go = at+"/osv/", at+"/npm", at+"/pypi", at+"/go"
	opts.Crates, opts.RubyGems, opts.ClawHub = at+"/crates", at+"/gems", at+"/hub"
	c := New(opts)
	c.now, c.deadline = func() time.Time { return now }, time.Minute
	return c, &count
}

// request reads "ecosystem name version".
func request(spelled string) Request {
	words := append(strings.Fields(spelled), "")
	return Request{Dependency: ingest.Dependency{Ecosystem: words[0], Name: words[1], Version: words[2]}}
}

func describe(r Report) string {
	words := []string{r.Status, r.Version, strings.Join(r.Vulnerabilities, ",")}
	if r.Status == Malicious {
		words = append(words, r.Detail)
	}
	if r.AgeHours >= 0 {
		words = append(words, fmt.Sprint(r.AgeHours, "h"))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// expect looks all the requests up in one call.
func expect(t *testing.T, c *Client, pinned bool, want map[string]string) {
	t.Helper()
	var spelled []string
	var requests []Request
	for text := range want {
		next := request(text)
		next.Pinned = pinned
		spelled, requests = append(spelled, text), append(requests, next)
	}
	for i, report := range c.Look(t.Context(), requests) {
		if got := describe(report); got != want[spelled[i]] {
			t.Errorf("%s: got %q (%s), want %q", spelled[i], got, report.Detail, want[spelled[i]])
		}
	}
}

func TestLook(t *testing.T) {
	c, _ := client(t, Options{}, services)
	expect(t, c, false, map[string]string{
		"npm chalk":                     "clean 5.6.2",
		"npm chalk ^5":                  "clean 5.6.2",
		"npm chalk 4":                   "clean 4.1.2",
		"npm chalk next":                "clean 6.0.0-rc.1",
		"npm chalk 5.6.1":               "malicious 5.6.1 MAL-1",
		"npm removed":                   "malicious MAL-2",
		"npm paged":                     "malicious 1.0.0 GHSA-2",
		"npm @acme/new":                 "clean 1.0.0 3h",
		"npm held":                      "caution 0.0.1-security",
		"npm invented":                  "missing",
		"npm unpublished":               "missing",
		"npm portal":                    "unreachable",
		"npm cut":                       "unreachable",
		"npm endless":                   "unreachable 1.0.0",
		"PyPI Jinja2":                   "clean 3.0 1440h",
		"PyPI jinja2 ==3.1.0":           "clean 3.1 3h",
		"PyPI jinja2 <3":                "clean 2.4.1 GHSA-1 1440h",
		"PyPI held":                     "caution",
		"PyPI invented":                 "missing",
		"Go example.com/Mod/cmd/x":      "malicious v1.1.0 MAL-3 1440h",
		"Go example.com/Mod v9.0.0":     "clean v9.0.0",
		"Go example.com/invented":       "missing",
		"crates.io serde":               "clean 1.0.1 3h",
		"crates.io under-score-crate":   "malicious 1.0.0 MAL-5",
		"crates.io x":                   "missing",
		"RubyGems rake":                 "clean 13.2.1 1440h",
		"clawhub @acme/a":               "clean 1.2.3",
		"clawhub b 2.0.0":               "caution 2.0.0",
		"clawhub c":                     "malicious 1.0.0 ClawHub's scan found malware",
		"clawhub shared":                "caution",
		"clawhub invented":              "missing",
		"clawhub-plugin p":              "malicious 1.0.0 ClawHub's scan found malware",
		"clawhub-plugin invented 1.0.0": "missing 1.0.0",
	})
}

func TestSlowServicesAreGivenUp(t *testing.T) {
	t.Parallel()
	c, _ := client(t, Options{}, services)
	c.deadline = Deadline
	expect(t, c, false, map[string]string{
		"npm slow": "unreachable", "clawhub slow": "unreachable", "npm chalk": "clean 5.6.2", "npm slow-registry 1.0.0": "malicious 1.0.0 MAL-4",
	})
}

func TestBrokenServicesAreUnreachable(t *testing.T) {
	for _, handler := range []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "7") },
		func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Repeat("[", 1<<20)) },
		func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"error":"sign in"}`) },
		func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"vulns":"none","results":[{"vulns":[7]}]}`)
		},
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		c, _ := client(t, Options{}, handler)
		want := map[string]string{}
		for _, ecosystem := range []string{npm, pypi, golang, crates, gems, clawhubSkill, clawhubPlugin} {
			want[ecosystem+" a.test"] = Unreachable
		}
		expect(t, c, false, want)
		expect(t, c, true, map[string]string{"npm a 1.0.0": "unreachable 1.0.0"})
	}
}

func TestARateLimitIsObeyed(t *testing.T) {
	c, count := client(t, Options{}, services)
	expect(t, c, false, map[string]string{"clawhub busy": Unreachable})
	if expect(t, c, false, map[string]string{"clawhub c": Unreachable}); count.Load() != 1 {
		t.Errorf("%d requests", count.Load())
	}
}

func TestAnswersAreKeptForAWhile(t *testing.T) {
	c, count := client(t, Options{}, services)
	for _, step := range []struct {
		after    time.Duration
		requests int32
	}{{0, 1}, {time.Minute, 1}, {time.Hour, 2}} {
		c.now = func() time.Time { return now.Add(step.after) }
		if expect(t, c, false, map[string]string{"clawhub @acme/a": "clean 1.2.3"}); count.Load() != step.requests {
			t.Errorf("%d requests after %v", count.Load(), step.after)
		}
	}
}

func TestPinnedVersionsShareARequest(t *testing.T) {
	c, count := client(t, Options{}, services)
	want := map[string]string{"PyPI Jinja2 2.4.1": "clean 2.4.1 GHSA-1", "npm chalk 5.6.1": "malicious 5.6.1 MAL-1", "npm paged 1.0.0": "malicious 1.0.0 GHSA-2"}
	for i := range 500 {
		want[fmt.Sprintf("npm p%d 1.0.0", i)] = "clean 1.0.0"
	}
	if expect(t, c, true, want); count.Load() != 3 {
		t.Errorf("%d requests, want the batch and the two pages", count.Load())
	}
}

func TestPrivateNamesStayHere(t *testing.T) {
	c, count := client(t, Options{List: List{{Name: "@acme/*", Status: private}, {Name: "git.acme.test", Status: private}}}, services)
	for _, pinned := range []bool{false, true} {
		expect(t, c, pinned, map[string]string{
			"npm @acme/new 1.0.0": "skipped 1.0.0", "Go git.acme.test/team/mod": Skipped, "npm ../secret-plan": Skipped, "npm $NAME": Skipped,
			"npm a git+ssh://git.acme.test/a": "skipped git+ssh://git.acme.test/a", "skills acme/plans": Skipped,
		})
	}
	internal := request("npm internal")
	internal.Private = true
	if report := c.Look(t.Context(), []Request{internal})[0]; report.Status != Skipped || count.Load() > 0 {
		t.Errorf("%+v after %d requests", report, count.Load())
	}
}

func TestList(t *testing.T) {
	c, _ := client(t, Options{List: List{
		{Ecosystem: npm, Name: "chalk", Versions: "<5", Status: Caution},
		{Name: "chalk", Status: Clean},
		{Name: "@acme/new", Status: Clean},
		{Ecosystem: "skills", Name: "evil/*", Status: Malicious, Why: "steals keys"},
	}}, services)
	expect(t, c, false, map[string]string{
		"npm chalk ^4": "caution 4.1.2", "npm chalk 5.6.1": "malicious 5.6.1 MAL-1", "npm @acme/new": "clean 1.0.0", "skills evil/pack@pdf": "malicious steals keys",
	})
}

func TestCheck(t *testing.T) {
	if err := (Options{OSV: "http://127.0.0.1:1", List: List{{Name: "a*", Status: Caution}}}).Check(); err != nil {
		t.Error(err)
	}
	err := Options{NPM: "mirror", OSVExport: "osv", List: List{{Name: "["}}}.Check()
	for _, fault := range []string{`"mirror"`, `"osv"`, `"["`} {
		if !strings.Contains(fmt.Sprint(err), fault) {
			t.Errorf("%s is not named in: %v", fault, err)
		}
	}
}

func writeExport(t *testing.T, folder, ecosystem string, records ...string) {
	t.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for i, record := range records {
		entry, _ := archive.Create(fmt.Sprint(i, ".json"))
		fmt.Fprint(entry, record)
	}
	if err := cmp.Or(archive.Close(), os.MkdirAll(filepath.Join(folder, ecosystem), 0o700), os.WriteFile(filepath.Join(folder, ecosystem, "all.zip"), content.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestOfflineWithAnExport(t *testing.T) {
	opts := Options{Offline: true, OSVExport: t.TempDir(), CacheDir: t.TempDir()}
	withdrawn := strings.Replace(osvRecord("MAL-9", npm, "cleared", `"versions":["1.0.0"]`), "{", `{"withdrawn":"`+old+`",`, 1)
	writeExport(t, opts.OSVExport, npm, badRelease, badName, withdrawn)
	writeExport(t, opts.OSVExport, pypi, flaw)
	for range 2 { // The second client reads the saved index.
		c, count := client(t, opts, services)
		expect(t, c, false, map[string]string{
			"npm chalk 5.6.1": "malicious 5.6.1 MAL-1", "npm chalk": Clean, "npm removed": "malicious MAL-2", "npm cleared 1.0.0": "clean 1.0.0",
			"PyPI jinja2 ==2.4.1": "clean 2.4.1 GHSA-1", "PyPI jinja2 ==2.11.3": "clean 2.11.3", "RubyGems rake": Skipped, "clawhub c": Skipped,
		})
		if count.Load() > 0 {
			t.Errorf("%d requests", count.Load())
		}
	}
	writeExport(t, opts.OSVExport, npm, badName)
	if err := os.Truncate(filepath.Join(opts.OSVExport, pypi, "all.zip"), 40); err != nil {
		t.Fatal(err)
	}
	c, _ := client(t, opts, services)
	expect(t, c, false, map[string]string{"npm chalk 5.6.1": "clean 5.6.1", "npm removed": "malicious MAL-2", "PyPI jinja2": Unreachable})
}

func BenchmarkCachedLook(b *testing.B) {
	c, _ := client(b, Options{}, services)
	requests := []Request{request("PyPI Jinja2 <3")}
	c.Look(b.Context(), requests)
	for b.Loop() {
		c.Look(b.Context(), requests)
	}
}
