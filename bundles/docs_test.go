package bundles_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"
	"github.com/open-policy-agent/opa/v1/ast"
)

var update = flag.Bool("update", false, "rewrite generated files")

// entry is a documented package, rule or function.
type entry struct {
	Name        string
	Description string
	Members     []entry
}

func TestRulePagesFollowTheMetadata(t *testing.T) {
	rules := shippedRules(t)
	golden(t, "rules.md", "rules.md.tmpl", map[string]any{"Rules": rules, "Labels": entries(t, "labels")})
	for _, r := range rules {
		golden(t, filepath.Join("rules", r.Name+".md"), "rule.md.tmpl", r)
	}
	pages, err := os.ReadDir("../docs/rules")
	if err != nil {
		t.Fatal(err)
	}
	if len(pages) != len(rules) {
		t.Errorf("docs/rules has %d pages for %d rules", len(pages), len(rules))
	}
}

func TestLibraryPageFollowsTheMetadata(t *testing.T) {
	golden(t, "library.md", "library.md.tmpl", entries(t, "lib"))
}

func entries(t *testing.T, folder string) []entry {
	t.Helper()
	var packages []entry
	for _, module := range modules(t, folder) {
		pkg := entry{Name: packageName(module), Description: packageAnnotations(t, module).Description}
		for _, about := range module.Annotations[1:] {
			pkg.Members = append(pkg.Members, entry{Name: signature(module, about), Description: about.Description})
		}
		packages = append(packages, pkg)
	}
	return packages
}

// signature spells the definition that follows the annotations, such as "within(path, folder)".
func signature(module *ast.Module, about *ast.Annotations) string {
	for _, definition := range module.Rules {
		if definition.Location.Row < about.Location.Row {
			continue
		}
		name := definition.Head.Ref().GroundPrefix().String()
		if len(definition.Head.Args) > 0 {
			name += definition.Head.Args.String()
		}
		return name
	}
	return ""
}

// Cell renders the step for a Markdown table.
func (s step) Cell() (string, error) {
	switch {
	case s.NewSession:
		return "A new conversation", nil
	case s.Prompt != "":
		return "The user: " + s.Prompt, nil
	case s.Run != "":
		return code(s.Run), nil
	}
	input, err := json.Marshal(s.Input)
	return code(s.Tool + " " + string(input)), err
}

func code(text string) string {
	return "`" + strings.ReplaceAll(text, "|", `\|`) + "`"
}

func golden(t *testing.T, page, layout string, data any) {
	t.Helper()
	pages, err := template.New("").Funcs(template.FuncMap{
		"line": func(text string) string { return strings.Join(strings.Fields(text), " ") },
		"json": func(value any) (string, error) {
			text, err := json.Marshal(value)
			return fmt.Sprintf("`%s`", text), err
		},
	}).ParseGlob("testdata/*.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	if err := pages.ExecuteTemplate(&want, layout, data); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join("../docs", page)
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v; run go test ./bundles -update", err)
	}
	if diff := cmp.Diff(want.String(), string(got)); diff != "" {
		t.Errorf("%s is stale; run go test ./bundles -update:\n%s", path, diff)
	}
}
