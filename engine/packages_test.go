package engine_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"guard/engine"
	"guard/ingest"
)

// packageServices plays npm and OSV, and keeps all that it is sent.
type packageServices struct {
	mu    sync.Mutex
	heard string
}

func (p *packageServices) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard += r.URL.Path + string(body)
	released := map[string]time.Duration{"/npm/chalk": 1000 * time.Hour, "/npm/brand-new": time.Hour}
	switch age, known := released[r.URL.Path]; {
	case known:
		fmt.Fprintf(w, `{"name":"x","modified":%q,"dist-tags":{"latest":"5.6.2"},"versions":{"5.6.2":{}},"time":{"5.6.2":%[1]q}}`,
			time.Now().Add(-age).Format(time.RFC3339))
	case r.URL.Path == "/v1/querybatch":
		fmt.Fprint(w, `{"results":[{"vulns":[{"id":"GHSA-g3rq-g295-4j3m"}]}]}`)
	case r.URL.Path == "/v1/query" && strings.Contains(string(body), `"5.6.1"`):
		fmt.Fprint(w, `{"vulns":[{"id":"MAL-2025-46969"}]}`)
	case r.URL.Path == "/v1/query":
		fmt.Fprint(w, `{}`)
	case r.URL.Path == "/npm/down":
		w.WriteHeader(http.StatusServiceUnavailable)
	default:
		http.NotFound(w, r)
	}
}

// projectWithDependency makes a repository whose one unpushed commit adds a dependency.
func projectWithDependency(t *testing.T, home string) string {
	t.Helper()
	const script = `git init -qb main shop && cd shop && git config user.name Dev && git config user.email dev@example.com &&
		git commit -qm start --allow-empty && git remote add origin https://git.example.com/acme/shop.git &&
		git update-ref refs/remotes/origin/main HEAD && git branch -qu origin/main &&
		echo jinja2==2.4.1 > requirements.txt && git add . && git commit -qm add &&
		echo @acme:registry=https://npm.acme.test > .npmrc && mkdir -p node_modules/.bin && touch node_modules/.bin/tsc`
	setUp := exec.CommandContext(t.Context(), "sh", "-c", script)
	setUp.Dir, setUp.Env = home, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
	if output, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(home, "shop")
}

func TestPackageLookUps(t *testing.T) {
	home := t.TempDir()
	project := projectWithDependency(t, home)
	for _, c := range []struct {
		settings, command string
		want              ingest.Verdict
		// says is a part of the message, and silent says that no service may be asked.
		says   string
		silent bool
	}{
		{command: "npm install chalk", want: ingest.Allow},
		{command: "npm install chalk@5.6.1", want: ingest.Deny, says: "MAL-2025-46969"},
		{command: "npx -y brand-new", want: ingest.Ask, says: "1 h ago"},
		{command: "pnpm add invented", want: ingest.Ask, says: "npm does not have"},
		{command: "npm install down", want: ingest.Allow},
		{command: "npx tsc", want: ingest.Allow, silent: true},
		{command: "npm install @acme/billing", want: ingest.Allow, silent: true},
		{command: "npm install --registry https://npm.acme.test billing", want: ingest.Allow, silent: true},
		{settings: "offline: true", command: "npm install chalk@5.6.1", want: ingest.Allow, silent: true},
		{settings: "rules: {supply_chain: off}", command: "npm install chalk@5.6.1", want: ingest.Allow, silent: true},
		{settings: "  list: [{name: left-*, status: Malicious, why: banned}]\noffline: true", command: "npm i left-pad", want: ingest.Deny, says: "banned", silent: true},
		{command: "git push origin main", want: ingest.Allow, silent: true},
		{settings: "rules: {dep_scan: ask}", command: "git push origin main", want: ingest.Ask, says: "GHSA-g3rq-g295-4j3m"},
	} {
		t.Run(c.command, func(t *testing.T) {
			services, state := new(packageServices), t.TempDir()
			server := httptest.NewServer(services)
			defer server.Close()
			settings := fmt.Sprintf("packages:\n  osv: %s\n  npm: %[1]s/npm\n  pypi: %[1]s/pypi\n%s\n", server.URL, c.settings)
			if err := os.WriteFile(filepath.Join(state, "guard.yaml"), []byte(settings), 0o600); err != nil {
				t.Fatal(err)
			}
			guard, err := engine.Open(engine.Options{Home: state, UserHome: home, Machine: t.TempDir(), InMemory: true})
			if err != nil {
				t.Fatal(err)
			}
			defer guard.Close()
			answer, err := guard.Handle(t.Context(), ingest.Event{
				Kind: ingest.KindCall, Agent: "claude", Session: "one", Cwd: project, CanAsk: true,
				Call: ingest.Call{ID: "1", Tool: "Bash", Input: map[string]any{"command": c.command}},
			})
			if err != nil || answer.Verdict != c.want || !strings.Contains(answer.Message, c.says) {
				t.Errorf("got %+v, %v; want %s with %q", answer, err, c.want, c.says)
			}
			server.Close()
			if (services.heard == "") != c.silent {
				t.Errorf("the services heard %q", services.heard)
			}
		})
	}
}
