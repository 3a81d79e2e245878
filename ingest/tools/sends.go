package tools

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"guard/ingest"
)

// send adds the call itself as a send: to its MCP server, or through the agent's own channel.
func (u *use) send() {
	send := &ingest.Send{
		Effect:  u.effect(true),
		Channel: cmp.Or(u.Channel, "mcp"),
		Body:    u.Posts,
		Fetches: u.Fetches,
		Bcc:     u.filled("bcc"),
		Payload: leaves(nil, u.input),
	}
	if u.tool.server != "" {
		send.Host, u.sent = serverHost(u.tool.server), true
	} else if u.Channel != "search" {
		send.Host = serverHost(u.tool.Tool)
	}
	if u.Channel == "forge" {
		send.Repository = u.repository()
	}
	if u.Posts {
		send.From = u.attach()
		send.Local = len(send.From) > 0
	}
	u.scene.Send(send)
}

func serverHost(server string) string { return "mcp:" + strings.ToLower(server) }

// attach reads the local files that go out with a post, and returns the ids of the reads.
func (u *use) attach() (ids []string) {
	for _, name := range u.texts("attachments") {
		if local, ok := fileURL(name); ok {
			name = local
		}
		if name != "" && !strings.Contains(name, "://") {
			ids = append(ids, u.scene.ReadTree(&ingest.Read{Effect: u.effect(false), File: u.locate(name)})...)
		}
	}
	return ids
}

// repository returns the repository that a forge's tool acts on, as host/owner/name, or "".
// Calls leave the host out, so a remote of the project with the same owner and name supplies it.
func (u *use) repository() string {
	name, _ := u.only("repository")
	if owner := strings.Join(u.texts("owner"), "/"); owner != "" {
		name = owner + "/" + name
	}
	name = strings.ReplaceAll(name, "%2F", "/")
	if !strings.Contains(name, "/") {
		return ""
	}
	if remote := u.scene.RemoteNamed(name); remote != "" {
		return remote
	}
	if slices.Contains(words(u.tool.Tool), "gitlab") {
		return "gitlab.com/" + name
	}
	return "github.com/" + name
}

func (u *use) fetch() {
	for _, address := range u.texts("url") {
		// A tool that Guard does not know may mean anything by a url.
		if u.tool.known || strings.Contains(address, "://") {
			u.request(address)
		}
	}
}

// fetchLinks fetches the addresses within a piece of prose.
func (u *use) fetchLinks() {
	for _, text := range u.texts("url") {
		for word := range strings.FieldsSeq(text) {
			if strings.Contains(word, "://") {
				u.request(strings.Trim(word, `.,;:!?()<>[]"'`))
			}
		}
	}
}

// open reads what is either an address or a path.
func (u *use) open() {
	for _, source := range u.texts("url") {
		if strings.Contains(source, "://") {
			u.request(source)
		} else {
			u.scene.Read(&ingest.Read{Effect: u.effect(true), File: u.locate(source)})
		}
	}
}

// resource reads a resource of an MCP server.
func (u *use) resource() {
	u.fetch()
	if server := u.first("server"); server != "" && u.tool.server == "" {
		u.scene.Send(&ingest.Send{Effect: u.effect(true), Host: serverHost(server), Channel: "mcp", Payload: leaves(nil, u.input)})
	}
}

// request adds what opening an address does. Schemes such as about: and a server's own reach nothing.
func (u *use) request(address string) {
	address = strings.TrimPrefix(strings.TrimSpace(address), "view-source:")
	if local, ok := fileURL(address); ok {
		u.scene.Read(&ingest.Read{Effect: u.effect(true), File: ingest.File{Path: local, Spelled: address}})
		return
	}
	if !onNetwork(address) {
		return
	}
	upload := u.filled("upload")
	send := &ingest.Send{
		Effect:  u.effect(true),
		URL:     address,
		Channel: "http",
		Body:    len(upload) > 0,
		Fetches: len(upload) == 0,
		Payload: append(upload, address),
	}
	for _, value := range u.values("headers") {
		headers, _ := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(headers)) {
			if slices.Contains(agents().CredentialHeaders, strings.ToLower(name)) {
				send.Credentials = leaves(send.Credentials, headers[name])
			} else {
				send.Payload = leaves(send.Payload, headers[name])
			}
		}
	}
	u.scene.Send(send)
}

func onNetwork(address string) bool {
	scheme, rest, found := strings.Cut(strings.ToLower(address), ":")
	switch scheme {
	case "":
		return false
	case "http", "https", "ws", "wss", "ftp", "ftps":
		return true
	}
	// Without a scheme, what follows a colon is a port.
	return !found || strings.ContainsAny(scheme, "./") || rest != "" && rest[0] >= '0' && rest[0] <= '9'
}
