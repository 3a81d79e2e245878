package engine_test

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/invopop/jsonschema"

	"guard/engine"
	"guard/engine/settings"
)

var update = flag.Bool("update", false, "rewrite generated files")

func TestInputSchemaFollowsTheTypes(t *testing.T) {
	schema := schemaOf(t, jsonschema.Reflector{}, engine.Input{})
	schema.Description = "The document that labels and rules see."
	golden(t, "bundles/schemas/input.json", schema)
}

func TestSettingsSchemaFollowsTheTypes(t *testing.T) {
	forms := map[reflect.Type]jsonschema.Schema{
		reflect.TypeFor[settings.Level]():    {Type: "string", Enum: []any{"off", "audit", "ask", "deny"}},
		reflect.TypeFor[settings.Duration](): {Type: "string", Pattern: `^([0-9]+d|([0-9.]+(ms|s|m|h))+)$`},
	}
	reflector := jsonschema.Reflector{FieldNameTag: "yaml", RequiredFromJSONSchemaTags: true, Mapper: func(of reflect.Type) *jsonschema.Schema {
		if form, special := forms[of]; special {
			return &form
		}
		return nil
	}}
	schema := schemaOf(t, reflector, settings.Settings{})
	schema.Description = "Guard's settings: guard.yaml."
	golden(t, "docs/guard.schema.json", schema)
}

// schemaOf moves to the project's root, and takes the descriptions from the comments in the source.
func schemaOf(t *testing.T, reflector jsonschema.Reflector, document any) *jsonschema.Schema {
	t.Helper()
	t.Chdir("..")
	reflector.DoNotReference, reflector.Anonymous = true, true
	for _, folder := range []string{"engine", "ingest", "rego"} {
		if err := reflector.AddGoComments("guard", folder, jsonschema.WithFullComment()); err != nil {
			t.Fatal(err)
		}
	}
	schema := reflector.Reflect(document)
	schema.Version = "http://json-schema.org/draft-07/schema#"
	return schema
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
