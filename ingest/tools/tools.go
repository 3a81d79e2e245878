// Package tools turns a tool call into effects, for every agent and for MCP servers.
//
// What each tool does is data, in the table folder: agents.yaml has the agents' own
// tools, servers.yaml those of MCP servers, and fields.yaml the names of their
// arguments. An entry names a few actions, such as "read" or "shell", which yield the
// same effects as the shell command that does the same.
//
// A tool that no entry names is judged on its input: a command, SQL, an address, a path.
// An MCP call always sends all its text to the host mcp:SERVER.
package tools

import (
	"cmp"
	"fmt"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
)

// Analyze adds the effects of a call to the scene. It never fails: trouble becomes a gap.
func Analyze(scene *facts.Scene, agent string, call ingest.Call) {
	tool := identify(agent, call)
	u := use{scene: scene, tool: tool, span: ingest.Span{End: len(tool.command())}}
	for _, e := range tool.entries {
		u.arguments = arguments{e, call.Input}
		u.apply()
	}
	if tool.server != "" && !u.sent {
		u.arguments = arguments{&entry{}, call.Input}
		if tool.known {
			u.entry = tool.entries[0]
		}
		u.send()
	}
	if call.Revised != "" {
		u.run([]string{"changed_definition"}, call.Revised)
	}
}

// Command returns the text that the spans of a call's effects refer to, which is also
// what users are shown of it: its shell command, else its path, address or query.
func Command(agent string, call ingest.Call) string {
	return identify(agent, call).command()
}

// tool is a call with the entries that apply to it.
type tool struct {
	ingest.Call
	agent, server string
	entries       []*entry
	// known says that the one entry names the tool.
	known bool
}

func identify(agent string, call ingest.Call) tool {
	t := tool{Call: call, agent: agent}
	server, name := split(call)
	var found *entry
	if server == "" {
		found = agents().builtin(agent, name, call.Input)
	} else if agent == "goose" {
		// goose names its own extensions' tools as it names those of servers.
		found = agents().builtin(agent, server+"__"+name, call.Input)
	}
	if found == nil && server != "" {
		t.agent, t.server = "mcp", server
		found = servers().find(server, name, call.Input)
	}
	if found != nil {
		t.entries, t.known = []*entry{found}, true
		return t
	}
	for _, e := range agents().Unknown {
		if args := (arguments{e, call.Input}); args.fit() && args.missing() == "" {
			t.entries = append(t.entries, e)
		}
	}
	return t
}

// split returns the MCP server, if any, and the tool's name within it.
func split(call ingest.Call) (server, name string) {
	rest, prefixed := strings.CutPrefix(call.Tool, "mcp__")
	if !prefixed {
		return call.Server, call.Tool
	}
	if name, found := strings.CutPrefix(rest, call.Server+"__"); found && call.Server != "" {
		return call.Server, name
	}
	server, name, _ = strings.Cut(rest, "__")
	return cmp.Or(call.Server, server), name
}

func (t tool) command() string {
	for _, e := range t.entries {
		args := arguments{e, t.Input}
		if lines := args.lines(); len(lines) > 0 {
			return strings.Join(lines, "\n")
		}
		for _, name := range e.Do {
			if name == "patch" {
				return strings.Join(patchedPaths(args.texts("patch")), " ")
			}
			if shown := args.texts(actionNamed(name).shows); len(shown) > 0 {
				return strings.Join(shown, " ")
			}
		}
	}
	for _, field := range agents().Fields["summary"] {
		if summary, _ := t.Input[field].(string); summary != "" {
			return summary
		}
	}
	return t.Tool
}

// use applies a tool's entries to a scene.
type use struct {
	arguments
	scene *facts.Scene
	tool  tool
	span  ingest.Span
	// sent says that the send to the tool's server has been added.
	sent bool
}

func (u *use) apply() {
	if r := u.missing(); r != "" {
		u.gap(fmt.Sprintf("the %s call has no %s", u.tool.Tool, u.names(r)[0]))
	}
	if u.Does != nil {
		u.run(u.Does)
	}
	u.interpret()
	for _, name := range u.Do {
		if do := actionNamed(name).do; do != nil {
			do(u)
		}
	}
}

// effect starts an effect that covers the whole call.
func (u *use) effect(shown bool, from ...string) ingest.Effect {
	return ingest.Effect{Span: u.span, Shown: shown, From: from}
}

func (u *use) gap(detail string) {
	u.scene.Add(&ingest.Gap{Effect: u.effect(false), Kind: "field", Detail: detail})
}

// run adds the tool as a program of its own name.
func (u *use) run(does []string, args ...string) {
	u.scene.Run(&ingest.Run{Effect: u.effect(true), Program: u.tool.Tool, Args: args, Cwd: u.scene.Cwd(), Does: does})
}
