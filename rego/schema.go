package rego

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"

	"guard/bundles"
)

// Schemas returns the input's schema for a set of modules. OPA ignores additionalProperties,
// so the programs that the modules name and the labels that they define become properties.
func Schemas(modules []*ast.Module) *ast.SchemaSet {
	schema := util.MustUnmarshalJSON(bundles.InputSchema).(map[string]any)
	fields := schema["properties"].(map[string]any)
	programs, labels := map[string]bool{"git": true}, map[string]bool{}
	for _, module := range modules {
		if label := labelEntry.nameOf(module); label != "" {
			labels[label] = true
		}
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			for i, part := range ref[:len(ref)-1] {
				name, named := ref[i+1].Value.(ast.String)
				if named && (part.Value.Compare(ast.String("runs")) == 0 || part.Value.Compare(ast.Var("runs")) == 0) {
					programs[string(name)] = true
				}
			}
			return false
		})
	}
	definitions := map[string]any{}
	for field, names := range map[string]map[string]bool{"runs": programs, "ancestry": labels} {
		object := fields[field].(map[string]any)
		definitions[field] = object["additionalProperties"]
		properties := map[string]any{}
		for name := range names {
			properties[name] = map[string]any{"$ref": "#/definitions/" + field}
		}
		object["properties"] = properties
	}
	schema["definitions"] = definitions
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	return schemas
}
