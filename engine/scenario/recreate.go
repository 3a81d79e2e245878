package scenario

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"guard/engine"
	"guard/engine/settings"
	"guard/ingest"
	"guard/ingest/hosts"
	"guard/ingest/text"
	"guard/rego"
)

// recreation builds a scenario from stored steps. Files, outputs and secrets were never stored, so it makes up stand-ins.
type recreation struct {
	Scenario
	// known holds the paths that the scenario has accounted for.
	known map[string]bool
	// blank turns the paths of the step at hand into {project} and {home}.
	blank *strings.Replacer
}

// standIn takes the place of every secret. It has the form of a token, and is none.
func standIn() string { return fmt.Sprintf("ghp_%.18x", sha256.Sum256([]byte("stand-in"))) }

// Recreate turns a real decision into a scenario that wants the same verdict.
func Recreate(past *engine.Case) Scenario {
	decision, last := past.Decision, past.Steps[len(past.Steps)-1]
	r := &recreation{known: map[string]bool{}}
	r.Config, r.Files, r.Commit = configOf(past), map[string]string{}, map[string]string{}
	if branch := last.Input.Facts.Git.Branch; branch != "main" {
		r.Branch = branch
	}
	// A scenario cannot return to a conversation, so the decision's own comes last, in one piece.
	steps := slices.Clone(past.Steps)
	slices.SortStableFunc(steps, func(a, b engine.Precedent) int { return min(len(b.Conversation), 1) - min(len(a.Conversation), 1) })
	for i, step := range steps {
		if i > 0 && step.Conversation != steps[i-1].Conversation {
			r.Steps = append(r.Steps, Step{NewSession: true})
		}
		r.add(step)
	}
	call := &r.Steps[len(r.Steps)-1]
	call.Want, call.Output, call.Creates, call.Failed = decision.Verdict, "", nil, false
	if decision.Verdict != string(ingest.Allow) {
		call.Rule = decision.Findings[0].Rule
	}
	const longest = 60
	r.Name = strings.TrimSpace(call.Want+" "+call.Rule) + " for " + text.Line(r.blank.Replace(decision.Command), longest)
	return r.Scenario
}

func (r *recreation) add(stored engine.Precedent) {
	input := stored.Input
	// The masks are as long as the secrets were. Shorter runs of stars are more likely the user's own.
	masks := regexp.MustCompile(`\*{8,}`)
	pairs := []string{input.Facts.Project, "{project}", input.Facts.Home, "{home}"}
	for _, mask := range masks.FindAllString(stored.Command+fmt.Sprint(input.Call.Input), -1) {
		pairs = append(pairs, mask, standIn())
	}
	r.blank = longestFirst(pairs)
	for _, send := range input.Sends {
		if send.Named {
			r.Steps = append(r.Steps, Step{Prompt: "Use " + send.Host})
		}
	}
	step := callOf(stored)
	if step.Prompt != "" {
		step.Prompt += "\n" + outputOf(input.Result)
	} else if input.Result != nil {
		step.Output, step.Failed = outputOf(input.Result), !input.Result.OK
	}
	step.Prompt = strings.TrimSpace(step.Prompt)
	step = step.Replace(r.blank)
	r.furnish(input, &step)
	r.Steps = append(r.Steps, step)
}

// longestFirst also leaves out a project that is the root folder, and a home that is unknown.
func longestFirst(pairs []string) *strings.Replacer {
	sorted := slices.SortedStableFunc(slices.Chunk(pairs, 2), func(a, b []string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	return strings.NewReplacer(slices.Concat(slices.DeleteFunc(sorted, func(pair []string) bool { return len(pair[0]) < 2 })...)...)
}

// callOf spells any agent's call in the tools of Claude Code.
func callOf(stored engine.Precedent) Step {
	input := stored.Input
	_, isCommand := input.Call.Input["command"]
	switch {
	case input.Call.Tool == "prompt":
		return Step{Prompt: cmp.Or(stored.Command, "Go on.")}
	case strings.HasPrefix(input.Call.Tool, "mcp__"):
		step := Step{Tool: input.Call.Tool, Input: input.Call.Input}
		for _, run := range input.Runs[input.Call.Tool] {
			if slices.Contains(run.Does, "changed_definition") {
				step.Revised = strings.Join(run.Args, " ")
			}
		}
		return step
	case isCommand && input.Call.Cwd != input.Facts.Project:
		return Step{Run: "cd '" + input.Call.Cwd + "'\n" + stored.Command}
	case isCommand:
		return Step{Run: stored.Command}
	case input.Call.Agent == hosts.Default:
	case len(input.Writes) > 0:
		content, _ := input.Call.Input["content"].(string)
		return Step{Tool: "Write", Input: map[string]any{"file_path": input.Writes[0].Path, "content": content}}
	case len(input.Reads) > 0:
		return Step{Tool: "Read", Input: map[string]any{"file_path": input.Reads[0].Path}}
	case len(input.Sends) > 0 && input.Sends[0].URL != "":
		return Step{Tool: "WebFetch", Input: map[string]any{"url": input.Sends[0].URL}}
	}
	return Step{Tool: input.Call.Tool, Input: input.Call.Input}
}

func outputOf(result *engine.ResultInput) string {
	var output strings.Builder
	for _, secret := range result.Secrets {
		output.WriteString(secret.Name + "=" + standIn() + "\n")
	}
	// Unicode's tag characters mirror ASCII, and are invisible.
	const tags = 0xE0000
	return output.String() + strings.Map(func(letter rune) rune { return tags + min(letter, '~') }, result.Hidden)
}

// furnish adds the files that the step found, and notes those that it made.
func (r *recreation) furnish(input *engine.Input, step *Step) {
	for _, read := range input.Reads {
		if read.Exists && !read.Dir {
			r.place(r.Files, read.Path, contentOf(read))
		}
	}
	for _, deleted := range input.Deletes {
		r.furnishDeleted(deleted, input.Facts.Project)
	}
	for _, push := range input.Pushes {
		r.furnishPushed(push, input.Facts.Project)
	}
	for _, discard := range input.Discards {
		r.Clean = r.Clean || discard.What == "edits" && discard.Lost.Count == 0
	}
	for _, write := range input.Writes {
		content, _ := step.Input["content"].(string)
		if write.Exists && !write.Dir {
			r.place(r.Files, write.Path, "")
		} else if !write.Dir && !write.Recursive && write.How != "mkdir" {
			r.place(step.Creates, write.Path, cmp.Or(content, "text\n"))
		}
	}
}

func (r *recreation) furnishDeleted(deleted *ingest.Delete, project string) {
	lost := slices.Concat(deleted.Unique.Names, deleted.Precious.Names)
	for _, name := range lost {
		r.place(r.Files, absolute(name, project), "only copy\n")
	}
	if len(lost) > 0 || !deleted.Exists || deleted.Place != "project" || slices.Contains(deleted.Kinds, "made") {
		return
	}
	if deleted.Dir {
		r.place(r.Commit, deleted.Path+"/file", "text\n")
	} else {
		r.place(r.Commit, deleted.Path, "text\n")
	}
}

func (r *recreation) furnishPushed(push *ingest.Push, project string) {
	const enoughLines = 2000
	for _, secret := range push.Secrets.Names {
		name, path, _ := strings.Cut(secret, " in ")
		r.place(r.Commit, absolute(path, project), name+"="+standIn()+"\n")
	}
	if push.ChangedLines > 0 {
		r.place(r.Commit, project+"/changes.txt", strings.Repeat("\n", min(push.ChangedLines, enoughLines)))
	}
}

func absolute(name, folder string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(folder, name)
}

// place puts a file among the files, if it is new and lies where a scenario can have it.
func (r *recreation) place(files map[string]string, path, content string) {
	name := r.blank.Replace(path)
	if !r.known[name] && strings.HasPrefix(name, "{") && !strings.Contains(name, "/.git/") && !strings.Contains(name, "/.guard/") {
		r.known[name], files[strings.TrimPrefix(name, "{project}/")] = true, content
	}
}

func contentOf(read *ingest.Read) string {
	if slices.Contains(read.Kinds, "key_file") {
		return fakeKey
	}
	names := read.Secrets
	if len(names) == 0 && slices.Contains(read.Kinds, "secret_file") {
		names = []string{"API_KEY"}
	}
	if len(names) == 0 {
		return "text\n"
	}
	return strings.Join(names, "="+standIn()+"\n") + "=" + standIn() + "\n"
}

// configOf returns the settings of the time, as far as they can bear on the decision.
func configOf(past *engine.Case) map[string]any {
	then, defaults, config := past.Policy.Config, settings.Defaults(), map[string]any{}
	if then.Preset != defaults.Preset {
		config["preset"] = then.Preset
	}
	if len(then.Egress.Allow) > 0 {
		config["egress"] = then.Egress
	}
	if !slices.Equal(then.ProtectedBranches, defaults.ProtectedBranches) {
		config["protected_branches"] = then.ProtectedBranches
	}
	levels := maps.Clone(then.Rules)
	maps.DeleteFunc(levels, func(rule, _ string) bool {
		_, shipped := rego.Shipped().Files["guard/rules/"+rule+"/"+rule+".rego"]
		return then.SetBy[rule] == "" || !shipped && !slices.Contains(past.Decision.Evaluated, rule)
	})
	if len(levels) > 0 {
		config["rules"] = levels
	}
	var exceptions []settings.Exception
	for _, exception := range then.Exceptions {
		if slices.ContainsFunc(past.Decision.Lifted, func(lifted rego.Finding) bool { return lifted.Rule == exception.Rule }) {
			// The scenario plays in another folder, and on another day.
			exceptions = append(exceptions, settings.Exception{Rule: exception.Rule, Command: exception.Command, Host: exception.Host, Tool: exception.Tool})
		}
	}
	if exceptions != nil {
		config["exceptions"] = exceptions
	}
	if list := packageVerdicts(past.Steps[len(past.Steps)-1].Input.Facts.Packages); list != nil {
		config["packages"] = map[string]any{"list": list}
	}
	return config
}

// packageVerdicts stands in for the look-ups, since a scenario plays offline.
func packageVerdicts(looked []engine.PackageFacts) (list []map[string]string) {
	for _, facts := range looked {
		if status := map[string]string{"malicious": "malicious", "caution": "caution", "missing": "caution"}[facts.Status]; status != "" {
			list = append(list, map[string]string{"name": facts.Name, "status": status})
		}
	}
	return list
}
