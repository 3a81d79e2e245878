package engine_test

import (
	"encoding/json"
	"flag"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/invopop/jsonschema"

	"guard/engine"
)

var update = flag.Bool("update", false, "rewrite generated files")

func TestInputSchemaFollowsTheTypes(t *testing.T) {
	t.Chdir("..")
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	for _, folder := range []string{"engine", "ingest"} {
		if err := reflector.AddGoComments("guard", folder, jsonschema.WithFullComment()); err != nil {
			t.Fatal(err)
		}
	}
	schema := reflector.Reflect(engine.Input{})
	schema.Version = "http://json-schema.org/draft-07/schema#"
	schema.Description = "The document that labels and rules see."
	golden(t, "bundles/schemas/input.json", schema)
}

func golden(t *testing.T, path string, document any) {
	t.Helper()
	want, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	goldenText(t, path, append(want, '\n'))
}

func goldenText(t *testing.T, path string, want []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s is stale; run make generate:\n%s", path, diff)
	}
}
