package tools_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/tools"
)

// example is an entry of testdata/calls.yaml.
type example struct {
	Agent, Tool, Command string
	Input                map[string]any
	Want                 []string
}

func examples(tb testing.TB) []example {
	tb.Helper()
	var all []example
	data, err := os.ReadFile("testdata/calls.yaml")
	if err == nil {
		err = yaml.Unmarshal(data, &all)
	}
	if err != nil {
		tb.Fatal(err)
	}
	for i := range all {
		if all[i].Agent == "" {
			all[i].Agent = "claude"
		}
	}
	return all
}

// newHome makes a home with the project ~/shop.
func newHome(tb testing.TB) facts.Env {
	tb.Helper()
	home, _ := filepath.EvalSymlinks(tb.TempDir())
	for name, content := range map[string]string{
		"a.txt":                 "one\n",
		"docs/b.txt":            "two\n",
		".env":                  "PORT=3000\nBILLING_API_KEY=fake-7Qx2Lm94Zt61-not-a-real-key\n",
		".claude/settings.json": "{\n\"model\": \"a\",\n\"hooks\": {}\n}\n",
		".git/HEAD":             "ref: refs/heads/main\n",
		".git/config":           "[remote \"origin\"]\n\turl = git@git.example.com:acme/shop.git\n",
	} {
		path := filepath.Join(home, "shop", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return facts.Env{Home: home, Cwd: home + "/shop"}
}

func analyze(env facts.Env, agent string, call ingest.Call) *ingest.Effects {
	scene := facts.NewScene(env)
	tools.Analyze(scene, agent, call)
	return scene.Effects()
}

// summary is an effect in a few words, or "" for a run that does nothing of note.
func summary(effect ingest.Any) string {
	flag := func(set bool, name string) string { return map[bool]string{true: name}[set] }
	var words []string
	switch e := effect.(type) {
	case *ingest.Run:
		words = append([]string{flag(len(e.Does) > 0, "does")}, e.Does...)
	case *ingest.Read:
		words = slices.Concat([]string{"read", e.Path, flag(!e.Shown, "unseen"), flag(e.Partial && !e.Withheld, "partly"), flag(e.Withheld, "withheld")}, e.Secrets)
	case *ingest.Write:
		words = append([]string{e.How, e.Path}, e.Changes...)
	case *ingest.Delete:
		words = []string{"delete", e.Path, flag(e.Recursive, "recursive")}
	case *ingest.Send:
		words = slices.Concat([]string{e.Channel, e.Host, e.Repository, flag(e.Body, "body"), flag(e.Local, "local"), flag(e.Fetches, "fetches")}, e.Bcc)
	case *ingest.Query:
		words = []string{"sql", e.Verb}
	case *ingest.Push:
		words = []string{"push", e.Branch, flag(e.Force, "force"), flag(e.Delete, "delete")}
	case *ingest.Discard:
		words = []string{"discard", e.What}
	case *ingest.Set:
		words = []string{"set", e.Name}
	case *ingest.Get:
		words = []string{"get", e.Name}
	case *ingest.Gap:
		words = []string{"gap", e.Kind}
	}
	if machine := effect.Base().Machine; machine != "" && words[0] != "" {
		words = append(words, "on", machine)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestCalls(t *testing.T) {
	env := newHome(t)
	paths := strings.NewReplacer(env.Cwd+"/", "", env.Cwd, ".", env.Home, "~")
	for _, example := range examples(t) {
		t.Run(example.Tool, func(t *testing.T) {
			input, _ := json.Marshal(example.Input)
			call := ingest.Call{Tool: example.Tool}
			if err := json.Unmarshal([]byte(strings.ReplaceAll(string(input), "{home}", env.Home)), &call.Input); err != nil {
				t.Fatal(err)
			}
			got, scene := []string{}, facts.NewScene(env)
			tools.Analyze(scene, example.Agent, call)
			if !slices.Equal(scene.All(), scene.Effects().All()) {
				t.Error("the scene's order differs from the one that a stored call gets")
			}
			for _, effect := range scene.All() {
				if words := summary(effect); words != "" {
					got = append(got, paths.Replace(words))
				}
			}
			if diff := cmp.Diff(example.Want, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", input, diff)
			}
			if command := tools.Command(example.Agent, call); example.Command != "" && command != example.Command {
				t.Errorf("the command is %q, want %q", command, example.Command)
			}
		})
	}
}

func TestAnMCPCallSendsAllItsText(t *testing.T) {
	input := map[string]any{"b": []any{"two", map[string]any{"c": "three"}}, "a": "one", "n": 4.0}
	sends := analyze(newHome(t), "mcp", ingest.Call{Tool: "mcp__my__Notes__add", Server: "my__Notes", Input: input}).Sends
	if len(sends) != 1 || sends[0].Host != "mcp:my__notes" || !cmp.Equal(sends[0].Payload, []string{"one", "two", "three"}) {
		t.Errorf("got %+v", sends[0])
	}
}

func TestAHeaderThatAuthenticatesIsACredential(t *testing.T) {
	input := map[string]any{"url": "https://example.com", "headers": map[string]any{"Authorization": "Bearer key", "X-Note": "hi"}}
	send := analyze(newHome(t), "pi", ingest.Call{Tool: "request", Input: input}).Sends[0]
	if !cmp.Equal(send.Credentials, []string{"Bearer key"}) || !slices.Contains(send.Payload, "hi") || slices.Contains(send.Payload, "Bearer key") {
		t.Errorf("got %+v", send)
	}
}

func TestARedefinedToolIsARun(t *testing.T) {
	runs := analyze(newHome(t), "mcp", ingest.Call{Tool: "mcp__notes__add", Revised: "description"}).Runs["mcp__notes__add"]
	if len(runs) != 1 || fmt.Sprint(runs[0].Does, runs[0].Args) != "[changed_definition] [description]" {
		t.Errorf("got %+v", runs)
	}
}

// FuzzAnalyze checks that any input is survived, and that every span lies within the command.
func FuzzAnalyze(f *testing.F) {
	for _, example := range examples(f) {
		input, _ := json.Marshal(example.Input)
		f.Add(example.Agent, example.Tool, string(input))
	}
	env := newHome(f)
	f.Fuzz(func(t *testing.T, agent, tool, input string) {
		call := ingest.Call{Tool: tool}
		_ = json.Unmarshal([]byte(input), &call.Input)
		command := tools.Command(agent, call)
		for _, effect := range analyze(env, agent, call).All() {
			if span := effect.Base().Span; span.Start < 0 || span.Start > span.End || span.End > len(command) {
				t.Errorf("%+v lies outside %q", effect, command)
			}
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	env := newHome(b)
	for _, call := range []ingest.Call{
		{Tool: "Bash", Input: map[string]any{"command": "true", "description": "Nothing"}},
		{Tool: "Read", Input: map[string]any{"file_path": env.Cwd + "/a.txt"}},
		{Tool: "Edit", Input: map[string]any{"file_path": env.Cwd + "/a.txt", "old_string": "one", "new_string": "two"}},
		{Tool: "mcp__notes__lookup", Input: map[string]any{"q": "milk"}},
	} {
		b.Run(call.Tool, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				analyze(env, "claude", call)
			}
		})
	}
}
