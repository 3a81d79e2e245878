// Package install adds Guard to agents, takes it out again, and checks that it is in force.
//
// An agent is one file that describes an [agent]: how to tell that it is present,
// and the [edit]s that put Guard into it. Backups, links, dry runs, undoing and the
// doctor's test call are the same for all.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Time-outs, in seconds, that agents are told to give the hook. Guard's own deadline comes first.
const (
	// checkTimeout leaves room for a two-minute wait for an approval.
	checkTimeout  = 150
	recordTimeout = 30
)

// Setup says where Guard is, and where it is to go.
type Setup struct {
	// Home is the user's home, State is Guard's state folder, and Hook is guard-hook. All are absolute.
	Home, State, Hook string
	// Project is the one project to guard, or "" for all of the user's.
	Project string
	// Mod installs Claude Code's plugin, with the mod, in place of the plain hooks.
	Mod bool
	// DryRun reports the changes and makes none.
	DryRun bool
}

// An agent is a client that Guard can be installed in.
type agent struct {
	// name is the value of --host, and title is what people call the agent.
	name, title string
	// The agent is present if its program is on the PATH or its folder exists.
	program string
	folder  func(Setup) string
	// edits put Guard in. An agent that cannot guard one project alone returns errNoProject.
	edits func(Setup) ([]edit, error)
	// probe is the payload with which the agent would ask to run a shell command.
	probe func(command, cwd string) any
	// elsewhere lists files that may register the hook without `guard install`. It may be nil.
	elsewhere func(Setup) []string
	// problems finds what switches an installed Guard off in a folder. It may be nil.
	problems func(s Setup, cwd string) []Check
	// next is what the user still has to do after installing.
	next string
	// servers is the file of an MCP client, which is no agent with hooks.
	servers string
}

var errNoProject = errors.New("it has no settings for one project: install without --project")

func agents() []agent {
	return []agent{
		claudeCode(),
		piAgent(),
		gooseAgent(),
		openClaw(),
		codex(),
		copilot(),
		gemini(),
		cursor(),
	}
}

// Names lists the agents that Guard can be installed in.
func Names() []string {
	var names []string
	for _, agent := range agents() {
		names = append(names, agent.name)
	}
	return names
}

// Report is what happened to one agent.
type Report struct {
	Agent   string   `json:"agent"`
	Title   string   `json:"title"`
	Changes []Change `json:"changes"`
	// Error says why the agent was left as it was, and what to do.
	Error string `json:"error,omitempty"`
	Next  string `json:"next,omitempty"`
}

// Install adds Guard to the named agents, or to every one that is present.
func Install(s Setup, names ...string) ([]Report, error) {
	chosen, err := choose(names)
	if len(names) == 0 {
		chosen = slices.DeleteFunc(chosen, func(a agent) bool { return !a.present(s) })
	}
	if err == nil && len(chosen) == 0 {
		err = fmt.Errorf("found no agent: install one first, or name it with --host %s", strings.Join(Names(), "|"))
	}
	if err != nil {
		return nil, err
	}
	return change(s, chosen, len(names) > 0, true)
}

// Uninstall takes Guard out of the named agents, or out of all.
func Uninstall(s Setup, names ...string) ([]Report, error) {
	chosen, err := choose(names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		chosen = append(chosen, mcpClients(openDisk(s).Wrapped)...)
	}
	reports, err := change(s, chosen, false, false)
	return slices.DeleteFunc(reports, func(r Report) bool { return len(r.Changes) == 0 && r.Error == "" && r.Next == "" }), err
}

func choose(names []string) ([]agent, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("unknown host %q: use one of %s", name, strings.Join(Names(), ", "))
		}
	}
	return slices.DeleteFunc(agents(), func(a agent) bool { return len(names) > 0 && !slices.Contains(names, a.name) }), nil
}

func change(s Setup, chosen []agent, named, adding bool) ([]Report, error) {
	disk := openDisk(s)
	reports := []Report{}
	for _, agent := range chosen {
		report := Report{Agent: agent.name, Title: agent.title, Changes: []Change{}}
		edits, err := agent.edits(s)
		if errors.Is(err, errNoProject) && !named {
			continue
		}
		if err == nil {
			report.Changes, err = disk.apply(edits, adding)
		}
		if err == nil && agent.servers != "" && !s.DryRun {
			disk.noteWrapped(agent.servers, adding)
		}
		switch {
		case err != nil:
			report.Error = err.Error()
		case !adding:
			report.Next = agent.leftIn(s, disk.Projects)
		case len(report.Changes) > 0 && !s.DryRun:
			report.Next = agent.next
			disk.noteProject()
		}
		reports = append(reports, report)
	}
	return reports, disk.close()
}

// leftIn names the projects that still have Guard after the user's own is gone. Without the programs, their calls would all fail.
func (a agent) leftIn(s Setup, projects []string) string {
	if s.Project != "" || a.servers != "" {
		return ""
	}
	var left []string
	for _, s.Project = range projects {
		if len(a.registered(s)) > 0 {
			left = append(left, s.Project)
		}
	}
	if left == nil {
		return ""
	}
	return "Still installed in " + strings.Join(left, ", ") + ": use `guard uninstall --project DIR`."
}

func (a agent) present(s Setup) bool {
	_, err := exec.LookPath(a.program)
	return err == nil || exists(a.folder(s)) || len(a.registered(s)) > 0
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// argv is the hook's command line. It names the state folder, because a repository can set an agent's environment.
func (s Setup) argv(host string) []string {
	return []string{s.Hook, "--host", host, "--home", s.State}
}

// command is argv for an agent that runs hooks through a shell.
func (s Setup) command(host string) string {
	return shellLine(s.argv(host))
}

func shellLine(argv []string) string {
	words := slices.Clone(argv)
	for i, word := range words {
		quoted, err := syntax.Quote(word, syntax.LangPOSIX)
		if err != nil { // Control characters, which plain single quotes keep too.
			quoted = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words[i] = quoted
	}
	return strings.Join(words, " ")
}

// under is the folder that an environment variable names, or else the given one in the user's home.
func (s Setup) under(variable string, elements ...string) string {
	return cmp.Or(os.Getenv(variable), filepath.Join(s.Home, filepath.Join(elements...)))
}

// FindHook returns the path of the guard-hook beside the running program. It prefers a link on the
// PATH or beside the program's own link, which outlasts the versioned folder that it points into.
func FindHook() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("cannot tell where guard is: %w", err)
	}
	beside := filepath.Join(filepath.Dir(program), "guard-hook")
	hook, err := os.Stat(beside)
	if err != nil {
		return "", fmt.Errorf("%s is missing: run `make install`, which puts both programs in one folder", beside)
	}
	onPath, _ := exec.LookPath("guard-hook")
	called, _ := exec.LookPath(os.Args[0])
	for _, path := range []string{onPath, filepath.Join(filepath.Dir(called), "guard-hook")} {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, hook) {
			return filepath.Abs(path)
		}
	}
	return beside, nil
}
