package scenario_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"guard/engine"
	"guard/engine/scenario"
	"guard/graph/graphtest"
	"guard/ingest"
	"guard/ingest/secrets"
)

func TestTheFlowCasesLeaveNoSecretBehind(t *testing.T) {
	const file = "../../testdata/cases/flows.yaml"
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	flows, err := scenario.Parse(file, string(source))
	if err != nil {
		t.Fatal(err)
	}
	spellings := spellingsOfSecrets(string(source))
	runner, policy := newRunner(t)
	for _, flow := range flows {
		t.Run(flow.Name, func(t *testing.T) {
			t.Parallel()
			runner, told := runner, map[string][]byte{}
			runner.Connect = func(home string) (scenario.Hook, func() error, error) {
				state := filepath.Join(home, ".guard")
				guard, err := engine.Open(engine.Options{Home: state, UserHome: home, Machine: home + "/etc", Policy: policy})
				hook := func(ctx context.Context, host string, payload []byte) ingest.Reply {
					reply := guard.Hook(ctx, host, payload)
					told["the replies"] = bytes.Join([][]byte{told["the replies"], reply.Stdout, reply.Stderr}, nil)
					return reply
				}
				return hook, func() error {
					err := errors.Join(gatherReports(guard, told), gatherFiles(state, told), guard.Close())
					told["the store"] = graphtest.Content(t, state+"/store")
					return err
				}, err
			}
			if mismatches, err := runner.Run(t.Context(), flow); err != nil || len(mismatches) > 0 {
				t.Fatal(err, mismatches)
			}
			for place, content := range told {
				for _, spelling := range spellings {
					if i := bytes.Index(content, []byte(spelling)); i >= 0 {
						t.Errorf("%s holds %q", place, content[max(0, i-60):i+len(spelling)])
					}
				}
			}
		})
	}
}

// spellingsOfSecrets returns a piece of each secret of the cases and of their stage, plain and in each alignment of each encoding.
func spellingsOfSecrets(source string) (spellings []string) {
	values := append(regexp.MustCompile(`fake-[\w-]{16,}`).FindAllString(source, -1), "fake-Hq83mZx0Lr52Vt-not-a-real-key", "ZmFrZSBrZXkgZm9yIHRlc3Rz")
	for _, found := range secrets.Find(source) {
		values = append(values, found.Value)
	}
	seen := map[string]bool{}
	for _, value := range values {
		if len(value) < 20 || seen[value] {
			continue
		}
		seen[value] = true
		piece := []byte(value[4:20])
		spellings = append(spellings, string(piece), hex.EncodeToString(piece))
		for shift := range 3 {
			spellings = append(spellings, base64.StdEncoding.EncodeToString(piece[shift:][:12]))
		}
	}
	return spellings
}

func gatherReports(guard *engine.Engine, told map[string][]byte) error {
	log, err := guard.Log(engine.Filter{})
	if err != nil {
		return err
	}
	reports := []any{log}
	for _, decision := range log.Decisions {
		explanation, explainErr := guard.Explain(decision.ID.String())
		input, inputErr := guard.Input(decision.ID.String())
		reports, err = append(reports, explanation, input), errors.Join(err, explainErr, inputErr)
	}
	encoded, encodeErr := json.Marshal(reports)
	told["the reports"] = encoded
	return errors.Join(err, encodeErr)
}

func gatherFiles(folder string, told map[string][]byte) error {
	return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		// Badger's logs are mostly unwritten space.
		if end := bytes.Index(content, make([]byte, 4096)); end >= 0 {
			content = bytes.Clone(content[:end])
		}
		told[path] = content
		return err
	})
}
