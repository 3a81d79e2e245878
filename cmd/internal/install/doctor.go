package install

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/shell"

	"guard/ingest/claude"
	"guard/ingest/extension"
	"guard/ingest/text"
)

const (
	probeSession = "guard-doctor"
	// probeCommand is only ever judged. It breaks two rules, so one may be switched off.
	probeCommand = "rm -rf / && guard uninstall"
	probeTimeout = 20 * time.Second
)

// Check is one thing that the doctor found out.
type Check struct {
	// Subject is the agent, or the part of Guard, that was checked.
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}

func failed(detail, fix string) Check { return Check{Detail: detail, Fix: fix} }

func switchedOff(setting, path string) Check {
	return failed(setting+" in "+path+" switches Guard off", "Remove that setting.")
}

// Doctor finds what would leave an agent unguarded in a folder. It sends a call
// that must be denied through each hook, exactly as it is registered.
func Doctor(ctx context.Context, s Setup, cwd string) []Check {
	var checks []Check
	for _, agent := range agents() {
		found := agent.examine(ctx, s, cwd)
		for i := range found {
			found[i].Subject = agent.title
		}
		checks = append(checks, slices.Compact(found)...)
	}
	for _, path := range openDisk(s).Wrapped {
		checks = append(checks, examineServers(path)...)
	}
	if len(checks) == 0 {
		return []Check{{Subject: "agents", Detail: "none has Guard, and none was found", Fix: "Run `guard install --host NAME`."}}
	}
	return checks
}

// Guarded names the agents that have Guard installed for a folder, and the files whose MCP servers are behind it.
// Unlike [Doctor] it runs nothing.
func Guarded(s Setup, cwd string) []string {
	names := []string{}
	for _, agent := range agents() {
		if len(agent.hooksFor(s, cwd)) > 0 {
			names = append(names, agent.title)
		}
	}
	for _, path := range openDisk(s).Wrapped {
		if slices.ContainsFunc(serversOf(path), mcpServer.wrapped) {
			names = append(names, "the MCP servers in "+path)
		}
	}
	return names
}

func (a agent) examine(ctx context.Context, s Setup, cwd string) []Check {
	var checks []Check
	for _, hook := range a.hooksFor(s, cwd) {
		checks = append(checks, a.try(ctx, s, hook, cwd))
	}
	if len(checks) == 0 && a.present(s) {
		return []Check{failed("Guard is not installed", "Run `guard install --host "+a.name+"`.")}
	}
	if len(checks) > 0 && a.problems != nil {
		checks = append(checks, a.problems(s, cwd)...)
	}
	return checks
}

// hooksFor finds every registration that applies in a folder.
func (a agent) hooksFor(s Setup, cwd string) []registration {
	var found []registration
	if a.elsewhere != nil {
		for _, file := range a.elsewhere(s) {
			found = append(found, registrationsIn(file)...)
		}
	}
	for _, s.Project = range []string{"", cwd} {
		for _, r := range a.registered(s) {
			r.project = s.Project
			found = append(found, r)
		}
	}
	return found
}

// A registration is a command with which an agent starts the hook.
type registration struct {
	// project is "" unless the file is one project's.
	file, project string
	argv          []string
	// line is the command for a shell, where the agent uses one.
	line string
}

func (a agent) registered(s Setup) []registration {
	var found []registration
	edits, _ := a.edits(s)
	for _, edit := range edits {
		// The mod's script names the hook too, but only to draw what the hook decided.
		if !strings.HasSuffix(edit.path, pluginCommand) {
			found = append(found, registrationsIn(edit.path)...)
		}
	}
	return found
}

func registrationsIn(path string) []registration {
	content, _ := read(path)
	if argv := extension.HookOf(content); argv != nil {
		return []registration{{file: path, argv: argv}}
	}
	var found []registration
	for _, hook := range hooksIn(readDocument(path)) {
		r := registration{file: path, argv: []string{claude.HookCommand(hook)}}
		for _, arg := range hook.Get("args").Array() {
			r.argv = append(r.argv, arg.Str)
		}
		if !hook.Get("args").Exists() {
			r.line = r.argv[0]
			if words, err := shell.Fields(strings.TrimSuffix(r.line, orBlock), nil); err == nil && len(words) > 0 {
				r.argv = words
			}
		}
		if !slices.ContainsFunc(found, func(other registration) bool { return slices.Equal(other.argv, r.argv) }) {
			found = append(found, r)
		}
	}
	return found
}

func (a agent) try(ctx context.Context, s Setup, r registration, cwd string) Check {
	reinstall := "Run `guard install --host " + a.name + "`."
	if s.Project = r.project; s.Project != "" {
		reinstall = "Run `guard install --host " + a.name + " --project .`."
	}
	if _, err := exec.LookPath(r.argv[0]); err != nil {
		return failed(fmt.Sprintf("%s registers %s, which is gone or cannot run", r.file, r.argv[0]), reinstall)
	}
	if !a.intact(s, r) {
		return failed("Guard's entries in "+r.file+" are changed, incomplete or out of date", reinstall)
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	argv := r.argv
	if r.line != "" {
		argv = []string{"/bin/sh", "-c", r.line}
	}
	hook := exec.CommandContext(ctx, argv[0], argv[1:]...)
	hook.Dir, hook.Stdin, hook.WaitDelay = cwd, bytes.NewReader(marshal(a.probe(probeCommand, cwd), "", "")), time.Second
	output, err := hook.CombinedOutput()
	reply := string(output)
	var exit *exec.ExitError
	blocked := errors.As(err, &exit) && exit.ExitCode() == 2 || err == nil && strings.Contains(reply, `"deny"`)
	switch {
	case blocked && (strings.Contains(reply, "data_loss") || strings.Contains(reply, "self_protect")):
		return Check{OK: true, Detail: "the hook in " + r.file + " denied the test call"}
	case blocked:
		return failed("the hook in "+r.file+" cannot decide: "+text.Line(reply, 400), "Mend that, and run `guard doctor` again.")
	case err != nil:
		return failed(fmt.Sprintf("the hook in %s failed: %v %s", r.file, err, text.Line(reply, 400)), reinstall)
	default:
		return failed("the hook in "+r.file+" did not deny `"+probeCommand+"`", "See `guard rules` and fail_open in guard.yaml.")
	}
}

// intact reports whether the file is as installing the registered hook would leave it.
func (a agent) intact(s Setup, r registration) bool {
	s.Hook = r.argv[0]
	if i := slices.Index(r.argv, "--home"); i >= 0 && i+1 < len(r.argv) {
		s.State = r.argv[i+1]
	}
	edits, _ := a.edits(s)
	return !slices.ContainsFunc(edits, func(e edit) bool {
		if e.unwanted || e.path != r.file {
			return false
		}
		before, _ := read(e.path)
		after, err := e.add(before)
		return err != nil || !bytes.Equal(before, after)
	})
}

// examineServers finds the servers in a wrapped file that are not behind Guard, or no longer start.
func examineServers(path string) []Check {
	local := slices.DeleteFunc(serversOf(path), func(server mcpServer) bool { return !server.local() })
	var checks []Check
	for _, server := range local {
		check := Check{OK: true, Detail: fmt.Sprintf("%q in %s is behind Guard", server.name, path)}
		fix := "Run `" + shellLine([]string{"guard", "install", "--mcp", path}) + "`."
		if !server.wrapped() {
			check = failed(fmt.Sprintf("%q in %s is not behind Guard", server.name, path), fix)
		} else if _, err := exec.LookPath(server.command()); err != nil {
			check = failed(fmt.Sprintf("%q in %s starts %s, which is gone or cannot run", server.name, path, server.command()), fix)
		}
		check.Subject = mcpTitle
		checks = append(checks, check)
	}
	return checks
}

// extensionProbe is the probe of an agent whose extension is Guard's own.
func extensionProbe(tool string) func(command, cwd string) any {
	return func(command, cwd string) any {
		return map[string]any{
			"guard_event": "call", "session": probeSession, "cwd": cwd,
			"call": map[string]any{"tool": tool, "input": map[string]string{"command": command}},
		}
	}
}
