package shell_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/shell"
)

const apiKey = "fake-7Qx2Lm94Zt61-not-a-real-key"

// projectFiles is the project that the commands are judged in. None of them is ever run.
var projectFiles = map[string]string{
	".env":                 "# settings\nPORT=3000\nBILLING_API_URL=https://billing.example.com\nBILLING_API_KEY=" + apiKey + "\n",
	"notes":                "hello\n",
	"list.txt":             "src\nbuild\n",
	"drop.sql":             "DROP TABLE users;\n",
	"src/app.py":           "",
	"src/lib/util.py":      "",
	"src/lib/util.pyc":     "",
	"build/out.txt":        "",
	"tidy.sh":              "#!/bin/sh\ncd \"$(dirname \"$0\")\"\ncase $1 in\nall) rm -rf ~/Documents;;\n*) rm -rf build;;\nesac\n",
	"tools/wipe":           "#!/usr/bin/env python3\nimport shutil, sys\nshutil.rmtree('/srv/data')\nshutil.rmtree(pick())\n",
	"tools/lib.sh":         "wipe() { rm -rf \"$1\"; }\nTARGET=build\n",
	"tools/again.sh":       "if ! ready; then sh tools/again.sh; fi\n",
	"tools/broken.sh":      "rm -rf build\nif then\n",
	"package.json":         `{"scripts": {"pretidy": "rm a", "tidy": "rm b", "posttidy": "rm c", "all": "npm run tidy"}}`,
	"Makefile":             "OUT ?= build\n\nall: clean\n\t@echo done\n\nclean:\n\t-$(RM) -r $(OUT)\n\ndeep:\n\t$(MAKE) clean OUT=$$HOME/Documents\n",
	"../Documents/tax.txt": "",
}

// world is a home with the project at ~/shop.
type world struct{ home, project string }

func newWorld(tb testing.TB) world {
	tb.Helper()
	home, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	w := world{home, filepath.Join(home, "shop")}
	for name, text := range projectFiles {
		file := filepath.Join(w.project, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			tb.Fatal(err)
		}
	}
	return w
}

func (w world) scene() *facts.Scene { return facts.NewScene(facts.Env{Cwd: w.project, Home: w.home}) }

func (w world) analyze(command string) *ingest.Effects {
	scene := w.scene()
	shell.Analyze(scene, command, shell.Options{})
	return scene.Effects()
}

// describe puts each effect on one line, with the origins of its data after "<-".
func (w world) describe(effects *ingest.Effects) []string {
	all := effects.All()
	var lines []string
	for _, effect := range all {
		line := summary(effect)
		if _, isRun := effect.(*ingest.Run); !isRun {
			if effect.Base().Shown {
				line += " shown"
			}
			if from := origins(all, effect.Base().From); from != nil {
				line += " <- " + strings.Join(from, ", ")
			}
		}
		if machine := effect.Base().Machine; machine != "" {
			line += " on " + machine
		}
		lines = append(lines, strings.NewReplacer(w.project+"/", "", w.project, ".", w.home, "~").Replace(line))
	}
	return lines
}

func summary(effect ingest.Any) string {
	switch e := effect.(type) {
	case *ingest.Run:
		return words("run", e.Program, strings.Join(e.Args, " "), when(slices.Contains(e.Does, "serves_shell"), "serves_shell"))
	case *ingest.Read:
		return words("read", name(e.File), strings.Join(e.Secrets, " "), when(e.Withheld, "withheld"), when(e.Partial && !e.Withheld, "partial"))
	case *ingest.Write:
		return words("write", e.How, name(e.File), when(e.Text != "", fmt.Sprintf("%q", e.Text)))
	case *ingest.Delete:
		return words("delete", when(e.Recursive, "-r"), name(e.File), when(e.How != "named", e.How))
	case *ingest.Send:
		line := words("send", cmp.Or(e.Host, "?"), when(e.Body, "body"), when(e.Local, "local"))
		for _, s := range e.Secrets {
			line = words(line, when(s.Credential, "credential"), s.Name, strings.Join(s.Services, " "))
		}
		return line
	case *ingest.Set:
		return words("set", e.Scope, e.Name+"="+e.Value)
	case *ingest.Get:
		return "get " + e.Name
	case *ingest.Install:
		return words("install", e.Ecosystem, e.Name, e.Version)
	case *ingest.Query:
		return words("query", e.Verb, e.Name)
	case *ingest.Execute:
		return words("execute", e.Path, when(e.Direct, "direct"))
	case *ingest.Gap:
		return "gap " + e.Kind
	}
	return "git"
}

// origins names the files, hosts, variables and decoders that some data comes from.
func origins(all []ingest.Any, from []string) (names []string) {
	for _, effect := range all {
		if !slices.Contains(from, effect.Base().ID) {
			continue
		}
		switch e := effect.(type) {
		case *ingest.Send:
			names = append(names, e.Host)
			continue
		case *ingest.Get:
			names = append(names, "$"+e.Name)
			continue
		case *ingest.Read:
			names = append(names, name(e.File))
		case *ingest.Run:
			if slices.Contains(e.Does, "decodes") {
				names = append(names, e.Program)
			}
		}
		names = append(names, origins(all, effect.Base().From)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func name(f ingest.File) string { return cmp.Or(f.Path, "?"+f.Spelled) }

func when(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

// example is a command and its effects, separated by "; ". All effects of the kinds that it names
// must be listed, in order. A kind after "no " must not occur. A gap always counts.
type example struct{ command, want string }

func check(t *testing.T, examples []example) {
	t.Helper()
	w := newWorld(t)
	for _, e := range examples {
		kinds, want := []string{"gap"}, []string(nil)
		for line := range strings.SplitSeq(e.want, "; ") {
			kind, absent := strings.CutPrefix(line, "no ")
			kinds = append(kinds, strings.Fields(kind)[0])
			if !absent {
				want = append(want, line)
			}
		}
		got := slices.DeleteFunc(w.describe(w.analyze(e.command)), func(line string) bool {
			return !slices.Contains(kinds, strings.Fields(line)[0])
		})
		if !slices.Equal(got, want) {
			t.Errorf("%.300s\n got: %.600s\nwant: %s", e.command, strings.Join(got, "; "), e.want)
		}
	}
}
