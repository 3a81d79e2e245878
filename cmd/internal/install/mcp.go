package install

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

const mcpTitle = "MCP servers"

// WrapServers puts `guard mcp` in front of every stdio server in MCP clients' JSON files.
func WrapServers(s Setup, files ...string) ([]Report, error) {
	return changeMCP(s, files, true)
}

// UnwrapServers restores the servers in the files.
func UnwrapServers(s Setup, files ...string) ([]Report, error) {
	return changeMCP(s, files, false)
}

func changeMCP(s Setup, files []string, adding bool) ([]Report, error) {
	paths := make([]string, len(files))
	for i, file := range files {
		var err error
		if paths[i], err = filepath.Abs(file); err != nil || !exists(paths[i]) {
			return nil, fmt.Errorf("%s does not exist: name the file in which the client lists its MCP servers", file)
		}
	}
	return change(s, mcpClients(paths), true, adding)
}

func mcpClients(paths []string) []agent {
	var clients []agent
	for _, path := range paths {
		next := "Restart the client."
		if remote := remoteServers(path); remote != nil {
			next += fmt.Sprintf(" These servers are not on stdio, and stay unguarded: %q.", remote)
		}
		edits := func(s Setup) ([]edit, error) { return []edit{wrapping(s, path)}, nil }
		clients = append(clients, agent{name: "mcp", title: mcpTitle, servers: path, edits: edits, next: next})
	}
	return clients
}

func wrapping(s Setup, path string) edit {
	guard := filepath.Join(filepath.Dir(s.Hook), "guard")
	return edit{
		path:   path,
		shared: true,
		manual: "By hand: a guarded server's command is " + guard + ", with the arguments mcp --name NAME -- COMMAND ARGUMENTS…",
		add: func(content []byte) ([]byte, error) {
			doc, err := parseDocument(content)
			if err != nil {
				return nil, err
			}
			local := slices.DeleteFunc(serversIn(&doc.root), func(server mcpServer) bool { return !server.local() })
			if len(local) == 0 {
				return nil, errors.New("it lists no MCP server with a command")
			}
			for _, server := range local {
				if err := server.wrap(guard, s.State); err != nil {
					return nil, err
				}
			}
			return doc.pack(), nil
		},
		remove: func(content []byte) ([]byte, error) {
			doc, err := parseDocument(content)
			if err != nil || content == nil {
				return content, err
			}
			for _, server := range serversIn(&doc.root) {
				server.unwrap()
			}
			return doc.pack(), nil
		},
	}
}

// mcpServer is one server's entry in a client's file.
type mcpServer struct {
	name string
	*hujson.Value
}

// serversIn finds the lists of servers at any depth, since some clients keep one for each project.
// A bare "servers" counts only at the top: deeper in an editor's settings it may list language servers.
func serversIn(root *hujson.Value) []mcpServer {
	lists := []*hujson.Value{member(root, "servers")}
	for value := range root.All() {
		lists = append(lists, member(value, "mcpServers"), member(value, "context_servers"))
		if section := member(value, "mcp"); section != nil {
			lists = append(lists, member(section, "servers"))
		}
	}
	var servers []mcpServer
	for _, list := range lists {
		if list == nil || list.Value.Kind() != '{' {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(plain(*list).Map())) {
			servers = append(servers, mcpServer{name, member(list, name)})
		}
	}
	return servers
}

// serversOf finds none in a file that cannot be read.
func serversOf(path string) []mcpServer {
	return serversIn(readDocument(path))
}

func remoteServers(path string) []string {
	var names []string
	for _, server := range serversOf(path) {
		if !server.local() {
			names = append(names, server.name)
		}
	}
	return names
}

func (s mcpServer) command() string { return plain(*s.Value).Get("command").Str }
func (s mcpServer) local() bool     { return s.command() != "" }
func (s mcpServer) wrapped() bool   { return s.inner() > 0 }

// inner is where the server's own command stands in the proxy's arguments, or 0 if the entry is not the proxy.
func (s mcpServer) inner() int {
	words := plain(*s.Value).Get("args").Array()
	dashes := slices.IndexFunc(words, func(word gjson.Result) bool { return word.Str == "--" })
	if filepath.Base(s.command()) != "guard" || dashes < 1 || dashes+1 == len(words) || words[0].Str != "mcp" {
		return 0
	}
	return dashes + 1
}

// wrap moves the command into the arguments, whose layout it keeps.
func (s mcpServer) wrap(guard, state string) error {
	s.unwrap()
	object, _ := s.Value.Value.(*hujson.Object)
	command := member(s.Value, "command")
	var words []hujson.Value
	for _, word := range []string{"mcp", "--name", s.name, "--home", state, "--"} {
		words = append(words, hujson.Value{Value: hujson.String(word)})
	}
	words = append(words, hujson.Value{Value: command.Value})
	command.Value = hujson.String(guard)
	if member(s.Value, "args") == nil {
		at := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return plain(m.Name).Str == "command" })
		name := hujson.Value{BeforeExtra: space(object.Members[at].Name.BeforeExtra), Value: hujson.String("args")}
		empty := hujson.Value{BeforeExtra: space(command.BeforeExtra), Value: &hujson.Array{}}
		object.Members = slices.Insert(object.Members, at+1, hujson.ObjectMember{Name: name, Value: empty})
	}
	args, ok := member(s.Value, "args").Value.(*hujson.Array)
	if !ok {
		return fmt.Errorf("the args of the server %q are not a list", s.name)
	}
	if len(args.Elements) > 0 {
		for i := range words {
			words[i].BeforeExtra = space(args.Elements[0].BeforeExtra)
		}
	}
	args.Elements = slices.Insert(args.Elements, 0, words...)
	return nil
}

// space is the layout before a value, without its comments.
func space(extra hujson.Extra) hujson.Extra {
	_, after := splitExtra(extra)
	return slices.Clone(after)
}

func (s mcpServer) unwrap() {
	if inner := s.inner(); inner > 0 {
		args, _ := member(s.Value, "args").Value.(*hujson.Array)
		member(s.Value, "command").Value = args.Elements[inner].Value
		args.Elements = args.Elements[inner+1:]
	}
}
