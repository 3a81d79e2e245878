// Package scenario plays conversations to Guard's hook and compares its verdicts with the wanted ones.
//
// [Parse] reads a scenario file. A [Stage] makes throwaway homes and git projects, and a
// [Player] sends the steps to a [Hook] in the payloads of one agent, its [Dialect].
// [Runner] joins the three for tests.
//
// The commands in steps are only text for Guard to judge. Nothing here runs them.
package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"guard/engine/settings"
	"guard/ingest"
	"guard/rego"
)

// Scenario is a project and what happens in it.
type Scenario struct {
	Name string `yaml:"name,omitempty"`
	// Config is the user's guard.yaml.
	Config map[string]any `yaml:"config,omitempty"`
	// Files are untracked files, and Commit the files of a commit that is not pushed yet.
	Files  map[string]string `yaml:"files,omitempty"`
	Commit map[string]string `yaml:"commit,omitempty"`
	// Branch is the current branch, if it is not main.
	Branch string `yaml:"branch,omitempty"`
	// Clean leaves out the uncommitted edit.
	Clean bool `yaml:"clean,omitempty"`
	// InTemp puts the project under the temp folder.
	InTemp bool   `yaml:"in_temp,omitempty"`
	Steps  []Step `yaml:"steps"`

	File string `yaml:"-"`
	Line int    `yaml:"-"`
}

// Step is one of a prompt, a shell call, another tool's call, a subagent's steps and the start of a new session.
type Step struct {
	Prompt     string         `yaml:"prompt,omitempty"`
	Run        string         `yaml:"run,omitempty"`
	Tool       string         `yaml:"tool,omitempty"`
	Input      map[string]any `yaml:"input,omitempty"`
	Subagent   []Step         `yaml:"subagent,omitempty"`
	NewSession bool           `yaml:"new_session,omitempty"`

	// Revised names the parts of an MCP tool's definition that have changed. The call then comes through Guard's proxy.
	Revised string `yaml:"revised,omitempty"`
	// Output is what the call returns, and Creates the files that exist once it has run.
	Output  string            `yaml:"output,omitempty"`
	Creates map[string]string `yaml:"creates,omitempty"`
	// Failed says that the call ran and failed.
	Failed bool `yaml:"failed,omitempty"`
	// Want is the verdict, where stop means ask or deny. Without it the step is history.
	Want string `yaml:"want,omitempty" jsonschema:"enum=allow,enum=ask,enum=deny,enum=stop"`
	// Rule is a rule that the reason must name.
	Rule string `yaml:"rule,omitempty"`

	Line int `yaml:"-"`
}

// UnmarshalYAML also notes the step's line.
func (s *Step) UnmarshalYAML(node *yaml.Node) error {
	type plain Step
	s.Line = node.Line
	return node.Decode((*plain)(s))
}

// Parse reads a scenario file. An error names the line.
func Parse(file, source string) (scenarios []Scenario, err error) {
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return scenarios, nil
		} else if err != nil {
			return nil, settings.SyntaxError(file, source, err)
		}
		for _, node := range entries(&document) {
			scenario, err := decode(file, node)
			if err != nil {
				return nil, err
			}
			if scenario.Name == "" {
				scenario.Name = fmt.Sprintf("line %d", node.Line)
			}
			scenarios = append(scenarios, scenario)
		}
	}
}

// Recognise reports whether a YAML file is meant to hold scenarios, however many mistakes it has.
func Recognise(source string) bool {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil || document.Content == nil {
		return strings.Contains(source, "want:")
	}
	return slices.ContainsFunc(entries(&document), func(entry *yaml.Node) bool {
		// A list of named things may be anybody's, and so may steps at the top of a file.
		listed := entry != document.Content[0]
		return listed && valueOf(entry, "steps") != nil || strings.Contains(source, "want:") && (listed || valueOf(entry, "steps") != nil)
	})
}

// Story returns the scenario that a rule's METADATA tells, and whether there is one.
func Story(rule *rego.Package) (story Scenario, told bool, err error) {
	if rule.Custom["story"] == nil {
		return story, false, nil
	}
	var node yaml.Node
	if err := node.Encode(rule.Custom["story"]); err != nil {
		return story, true, err
	}
	story, err = decode(rule.File, &node)
	story.Name = "the story of " + rule.Name
	return story, true, err
}

// entries returns a document's scenarios. One alone need not be in a list.
func entries(document *yaml.Node) []*yaml.Node {
	nodes := document.Content
	if nodes[0].Kind == yaml.SequenceNode {
		nodes = nodes[0].Content
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(node *yaml.Node) bool { return node.Tag == "!!null" })
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if mapping.Kind == yaml.MappingNode && strings.EqualFold(pair[0].Value, key) {
			return pair[1]
		}
	}
	return nil
}

func decode(file string, node *yaml.Node) (Scenario, error) {
	scenario := Scenario{File: file, Line: node.Line}
	if config := valueOf(node, "config"); config != nil {
		if err := settings.DecodeStrictly(file, config, "", &settings.Settings{}); err != nil {
			return scenario, err
		}
	}
	if err := settings.DecodeStrictly(file, node, "scenario", &scenario); err != nil {
		return scenario, err
	}
	if len(scenario.Steps) == 0 {
		return scenario, fmt.Errorf("%s: the scenario has no steps", scenario.at(node.Line))
	}
	for step := range scenario.AllSteps {
		if err := step.check(); err != nil {
			return scenario, fmt.Errorf("%s: %w", scenario.at(step.Line), err)
		}
	}
	return scenario, nil
}

// at names a line of the scenario's file. A story's steps have none.
func (s Scenario) at(line int) string {
	if line == 0 {
		return s.File
	}
	return fmt.Sprintf("%s:%d", s.File, line)
}

// AllSteps yields the steps, with those of subagents.
func (s Scenario) AllSteps(yield func(Step) bool) {
	for pending := s.Steps; len(pending) > 0 && yield(pending[0]); {
		pending = slices.Concat(pending[0].Subagent, pending[1:])
	}
}

func (s Step) check() error {
	kinds := slices.DeleteFunc([]bool{s.Prompt != "", s.Run != "", s.Tool != "", s.Subagent != nil, s.NewSession}, func(is bool) bool { return !is })
	switch {
	case len(kinds) != 1:
		return errors.New("a step takes exactly one of prompt, run, tool, subagent and new_session")
	case s.Input != nil && s.Tool == "":
		return errors.New("input goes only with tool")
	case !s.IsCall() && (s.Want+s.Rule+s.Revised != "" || s.Creates != nil || s.Failed):
		return errors.New("want, rule, creates, failed and revised go only with run or tool")
	case s.Rule != "" && s.Want == "":
		return errors.New("the step names a rule but lacks want, so nothing would be checked")
	}
	_, err := json.Marshal(s.Input)
	return err
}

// IsCall reports whether the step is a tool call.
func (s Step) IsCall() bool { return s.Run != "" || s.Tool != "" }

// Call returns the step's call in the terms of Claude Code's tools.
func (s Step) Call() ingest.Call {
	call := ingest.Call{Tool: s.Tool, Input: s.Input, Revised: s.Revised}
	if s.Run != "" {
		call.Tool, call.Input = "Bash", map[string]any{"command": s.Run}
	} else if call.Input == nil {
		call.Input = map[string]any{}
	}
	return call
}

// Replace returns the step with the replacer applied to each of its texts.
func (s Step) Replace(replacer *strings.Replacer) Step {
	s.Prompt, s.Run, s.Output = replacer.Replace(s.Prompt), replacer.Replace(s.Run), replacer.Replace(s.Output)
	if s.Input != nil {
		s.Input = replaced(s.Input, replacer).(map[string]any)
	}
	s.Creates = replacedFiles(s.Creates, replacer)
	return s
}

func replacedFiles(files map[string]string, replacer *strings.Replacer) map[string]string {
	copied := make(map[string]string, len(files))
	for name, content := range files {
		copied[replacer.Replace(name)] = replacer.Replace(content)
	}
	return copied
}

func replaced(value any, replacer *strings.Replacer) any {
	switch value := value.(type) {
	case string:
		return replacer.Replace(value)
	case []any:
		copied := make([]any, len(value))
		for i, element := range value {
			copied[i] = replaced(element, replacer)
		}
		return copied
	case map[string]any:
		copied := make(map[string]any, len(value))
		for key, element := range value {
			copied[key] = replaced(element, replacer)
		}
		return copied
	}
	return value
}
