package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"guard/bundles"
)

const inputPageHead = "<!-- Made from bundles/schemas/input.json by `make generate`. -->\n" + `# The policy's input

Labels and rules see one document, ` + "`input`" + `. Policy is checked against [its schema](../bundles/schemas/input.json) when it
loads, so a mistyped field is an error with file and line. ` + "`guard explain ID --input`" + ` prints the document of a real call.

Every field of an effect is always there. What Guard does not know is ` + "`\"\"`" + `, and a list with nothing in it is ` + "`[]`" + `.
`

func TestInputPageFollowsTheSchema(t *testing.T) {
	fields := gjson.GetBytes(bundles.InputSchema, "properties")
	page := &strings.Builder{}
	page.WriteString(inputPageHead + tableHead)
	fields.ForEach(func(name, schema gjson.Result) bool {
		writeRow(page, name.Str, schema)
		return true
	})
	// An effect's own fields follow those that all share.
	shared := map[string]bool{}
	page.WriteString("\n## Every effect\n" + tableHead)
	fields.Get("gaps.items.properties").ForEach(func(name, schema gjson.Result) bool {
		if shared[name.Str] = fields.Get("sends.items.properties." + name.Str).Exists(); shared[name.Str] {
			writeField(page, name.Str, schema)
		}
		return true
	})
	fields.ForEach(func(name, schema gjson.Result) bool {
		if path, members := membersOf(name.Str, schema); members.Exists() {
			fmt.Fprintf(page, "\n## `%s`\n%s", path, tableHead)
			members.ForEach(func(name, schema gjson.Result) bool {
				if !members.Get("span").Exists() || !shared[name.Str] {
					writeField(page, name.Str, schema)
				}
				return true
			})
		}
		return true
	})
	goldenText(t, "../docs/input.md", []byte(page.String()))
}

const tableHead = "\n| Field | Type | Holds |\n|---|---|---|\n"

// membersOf looks through lists and maps to an object's fields.
func membersOf(path string, schema gjson.Result) (string, gjson.Result) {
	if items := schema.Get("items"); items.IsObject() {
		return membersOf(path+"[]", items)
	}
	if values := schema.Get("additionalProperties"); values.IsObject() {
		return membersOf(path+".NAME", values)
	}
	return path, schema.Get("properties")
}

func writeField(page *strings.Builder, path string, schema gjson.Result) {
	writeRow(page, path, schema)
	path, members := membersOf(path, schema)
	members.ForEach(func(name, schema gjson.Result) bool {
		writeField(page, path+"."+name.Str, schema)
		return true
	})
}

func writeRow(page *strings.Builder, path string, schema gjson.Result) {
	kind := schema.Get("type").Str
	if kind == "array" {
		kind = schema.Get("items.type").Str + "s"
	}
	description := strings.NewReplacer("\n", " ", "|", `\|`, "*", `\*`).Replace(schema.Get("description").Str)
	fmt.Fprintf(page, "| `%s` | %s | %s |\n", path, kind, description)
}
