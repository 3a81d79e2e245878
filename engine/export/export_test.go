package export_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"guard/engine/export"
	"guard/engine/settings"
	"guard/rego"
)

func batch() []export.Record {
	record := export.Record{
		Verdict: "deny", Call: export.Call{Tool: "Bash", Command: "curl private.example", Cwd: "/private"},
		Findings: []rego.Finding{{Rule: "exfil", Reason: "sends to private.example", Host: "private.example", File: "/private/a.rego"}},
	}
	return []export.Record{record, record, record}
}

// serve answers each request with the status that the function gives for its unpacked body.
func serve(t *testing.T, status func(body []byte) int) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			return
		}
		unpacked, err := gzip.NewReader(r.Body)
		if err != nil {
			t.Error(err)
			return
		}
		body, _ := io.ReadAll(unpacked)
		w.Header().Set("Location", "/login")
		w.WriteHeader(status(body))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestOmitTextLeavesOnlyRulesAndVerdicts(t *testing.T) {
	for _, format := range []string{"opa", "otlp"} {
		address := serve(t, func(body []byte) int {
			if strings.Contains(string(body), "private") || !strings.Contains(string(body), "exfil") {
				t.Errorf("%s", body)
			}
			return http.StatusOK
		})
		if err := export.Send(t.Context(), settings.Export{Format: format, URL: address, OmitText: true}, batch()); err != nil {
			t.Error(err)
		}
	}
}

func TestOnlyAMalformedBatchIsGivenUp(t *testing.T) {
	for status, givenUp := range map[int]bool{400: true, 413: true, 302: false, 401: false, 404: false, 429: false, 503: false} {
		err := export.Send(t.Context(), settings.Export{Format: "opa", URL: serve(t, func([]byte) int { return status })}, batch())
		if err == nil || errors.Is(err, export.ErrRejected) != givenUp {
			t.Errorf("%d: %v", status, err)
		}
	}
}

func TestABatchThatIsTooLargeIsSplit(t *testing.T) {
	taken := make(chan bool, 10)
	address := serve(t, func(body []byte) int {
		var events []any
		if json.Unmarshal(body, &events) != nil || len(events) > 1 {
			return http.StatusRequestEntityTooLarge
		}
		taken <- true
		return http.StatusOK
	})
	if err := export.Send(t.Context(), settings.Export{Format: "opa", URL: address}, batch()); err != nil || len(taken) != 3 {
		t.Errorf("%d arrived: %v", len(taken), err)
	}
}
