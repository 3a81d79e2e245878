package bundles_test

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"
	"go.yaml.in/yaml/v3"

	"guard/bundles"
)

// rule is what a rule's METADATA says about it.
type rule struct {
	Name        string
	Description string
	Level       string
	Denies      string
	Asks        string
	Silent      string
	Instead     string
	Why         string
	Story       struct {
		Config map[string]any
		Steps  []step
	}
}

// step is one step of a rule's story.
type step struct {
	Prompt     string
	Run        string
	Tool       string
	Input      map[string]any
	NewSession bool `yaml:"new_session"`
	Want       string
	Rule       string
}

func TestRegoUnitTests(t *testing.T) {
	results, err := tester.Run(t.Context(), "guard")
	if err != nil {
		t.Fatal(err)
	}
	if len(results) == 0 {
		t.Fatal("no Rego tests were found")
	}
	for _, result := range results {
		if !result.Pass() {
			t.Error(result)
		}
	}
}

func TestEveryRuleDescribesItself(t *testing.T) {
	for _, r := range shippedRules(t) {
		t.Run(r.Name, func(t *testing.T) {
			if slices.Contains([]string{r.Description, r.Denies + r.Asks, r.Instead, r.Why}, "") {
				t.Error("METADATA needs a description, denies or asks, instead and why")
			}
			if !slices.Contains([]string{"deny", "ask", "off"}, r.Level) {
				t.Errorf("the level is %q", r.Level)
			}
			if !slices.ContainsFunc(r.Story.Steps, func(s step) bool { return s.Rule == r.Name }) {
				t.Error("no step of the story names the rule")
			}
			if _, err := fs.Stat(bundles.FS, path.Join("guard/rules", r.Name, r.Name+"_test.rego")); err != nil {
				t.Errorf("the rule has no tests: %v", err)
			}
		})
	}
}

func TestNoReplyShowsTheWayAroundGuard(t *testing.T) {
	way := regexp.MustCompile(`guard (trust|approve|allow|uninstall|daemon)|guard\.yaml|preset:|egress\.allow`)
	for _, module := range modules(t, "rules") {
		for _, definition := range module.Rules {
			ast.WalkTerms(definition, func(term *ast.Term) bool {
				if text, ok := term.Value.(ast.String); ok && way.MatchString(string(text)) {
					t.Errorf("%s: %s", term.Location, text)
				}
				return false
			})
		}
	}
}

func shippedRules(t *testing.T) []rule {
	t.Helper()
	var rules []rule
	for _, module := range modules(t, "rules") {
		about := packageAnnotations(t, module)
		custom, err := yaml.Marshal(about.Custom)
		if err != nil {
			t.Fatal(err)
		}
		r := rule{Name: packageName(module), Description: about.Description}
		if err := yaml.Unmarshal(custom, &r); err != nil {
			t.Fatalf("%s: %v", r.Name, err)
		}
		rules = append(rules, r)
	}
	return rules
}

// modules parses the packages in one folder of the policy, without their tests.
func modules(t *testing.T, folder string) []*ast.Module {
	t.Helper()
	files, err := fs.Glob(bundles.FS, path.Join("guard", folder, "*", "*.rego"))
	if err != nil {
		t.Fatal(err)
	}
	var parsed []*ast.Module
	for _, file := range files {
		if strings.HasSuffix(file, "_test.rego") {
			continue
		}
		source, err := fs.ReadFile(bundles.FS, file)
		if err != nil {
			t.Fatal(err)
		}
		module, err := ast.ParseModuleWithOpts(file, string(source), ast.ParserOptions{ProcessAnnotation: true})
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, module)
	}
	return parsed
}

func packageName(module *ast.Module) string {
	return path.Base(path.Dir(module.Package.Location.File))
}

func packageAnnotations(t *testing.T, module *ast.Module) *ast.Annotations {
	t.Helper()
	if len(module.Annotations) == 0 || module.Annotations[0].Scope != "package" {
		t.Fatalf("%s has no METADATA", module.Package)
	}
	return module.Annotations[0]
}
