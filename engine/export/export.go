// Package export sends decisions to an OPA decision-log service, or to an OpenTelemetry collector as OTLP logs.
package export

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"guard/engine/settings"
	"guard/rego"
	"guard/rego/remote"
)

// ErrRejected says that the service will never take the batch, so that trying again is of no use.
var ErrRejected = errors.New("the service rejected some decisions, which are not sent again")

// Record is one decision. The engine has already taken the secrets out of it.
type Record struct {
	// ID is the one that guard explain takes. With Installation it is unique in a fleet.
	ID, Installation string
	Time             time.Time
	// Revisions are those of the policy's layers, by name.
	Revisions        map[string]string
	Call             Call
	Verdict, Outcome string
	Findings, Lifted []rego.Finding
}

// Call is what is sent of a call. The tool's own input, with the content of files, never is.
type Call struct {
	Agent        string `json:"agent"`
	Conversation string `json:"conversation"`
	Subagent     string `json:"subagent,omitempty"`
	Tool         string `json:"tool"`
	Command      string `json:"command,omitempty"`
	Cwd          string `json:"cwd,omitempty"`
}

// Send posts a batch of one installation's decisions.
func Send(ctx context.Context, service settings.Export, batch []Record) error {
	if len(batch) == 0 {
		return nil
	}
	if service.OmitText {
		batch = withoutText(batch)
	}
	address, err := url.Parse(service.URL)
	if err != nil {
		return err
	}
	encode, path := opaEvents, "/logs"
	if service.Format == "otlp" {
		encode, path = otlpLogs, "/v1/logs"
	}
	if strings.Trim(address.Path, "/") == "" {
		address.Path = path
	}
	var body bytes.Buffer
	packer := gzip.NewWriter(&body)
	if err := errors.Join(json.NewEncoder(packer).Encode(encode(service, batch)), packer.Close()); err != nil {
		return err
	}
	header := http.Header{"Content-Type": {"application/json"}, "Content-Encoding": {"gzip"}}
	_, _, err = service.Do(ctx, http.MethodPost, address.String(), header, body.Bytes(), 0)
	// A wrong address or token can be mended, so those decisions wait.
	switch half := len(batch) / 2; {
	case errors.Is(err, remote.StatusError(http.StatusRequestEntityTooLarge)) && half > 0:
		return sendHalves(ctx, service, batch[:half], batch[half:])
	case errors.Is(err, remote.StatusError(http.StatusRequestEntityTooLarge)), errors.Is(err, remote.StatusError(http.StatusBadRequest)):
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return err
}

func sendHalves(ctx context.Context, service settings.Export, halves ...[]Record) (rejected error) {
	for _, half := range halves {
		if err := Send(ctx, service, half); errors.Is(err, ErrRejected) {
			rejected = err
		} else if err != nil {
			return err
		}
	}
	return rejected
}

func withoutText(batch []Record) []Record {
	bare := func(findings []rego.Finding) (kept []rego.Finding) {
		for _, finding := range findings {
			kept = append(kept, rego.Finding{Rule: finding.Rule, Level: finding.Level, Layer: finding.Layer, Revision: finding.Revision})
		}
		return kept
	}
	batch = slices.Clone(batch)
	for i := range batch {
		record := &batch[i]
		record.Call.Command, record.Call.Cwd, record.Findings, record.Lifted = "", "", bare(record.Findings), bare(record.Lifted)
	}
	return batch
}

// labelsOf names the sender under the given keys, beside the service's own labels.
func labelsOf(service settings.Export, record Record, appKey, idKey, hostKey string) map[string]string {
	host, _ := os.Hostname() // A nameless machine still has its id.
	labels := map[string]string{appKey: "guard", idKey: record.Installation, hostKey: host}
	maps.Copy(labels, service.Labels)
	return labels
}

// opaEvents spells the batch as OPA's decision log does.
func opaEvents(service settings.Export, batch []Record) any {
	events := make([]map[string]any, len(batch))
	labels := labelsOf(service, batch[0], "app", "id", "host")
	for i, record := range batch {
		bundles := map[string]any{}
		for name, revision := range record.Revisions {
			bundles[name] = map[string]string{"revision": revision}
		}
		events[i] = map[string]any{
			"labels": labels, "decision_id": record.Installation + "-" + record.ID, "bundles": bundles,
			"path": "guard/router/decision", "timestamp": record.Time.UTC(), "input": map[string]any{"call": record.Call},
			"result": map[string]any{
				"verdict": record.Verdict, "outcome": record.Outcome,
				"findings": append([]rego.Finding{}, record.Findings...), "lifted": append([]rego.Finding{}, record.Lifted...),
			},
		}
		if service.OmitText {
			events[i]["erased"] = []string{"/input/call/command", "/input/call/cwd"}
		}
	}
	return events
}
