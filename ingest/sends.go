package ingest

// Send is a contact with another machine or service. Its from ids are the data that goes out
// other than as a credential, and it is itself the source of what comes back.
type Send struct {
	Effect
	// In lower case and without a port, "mcp:SERVER" for an MCP call, or "" if it is unknown.
	Host string `json:"host"`
	// The address as far as it is known.
	URL string `json:"url"`
	// One of "http", "dns", "socket", "ssh", "git", "forge" (gh, glab), "gist", "registry", "cloud",
	// "database", "search", "mail", "chat" and "mcp".
	Channel string `json:"channel"`
	// What the table of hosts says that the host is, such as "loopback" or "drop_site".
	Kinds []string `json:"kinds"`
	// For git and forges, the repository as host/owner/name, or "".
	Repository string `json:"repository"`
	// Whether data is posted or uploaded.
	Body bool `json:"body"`
	// Whether it carries a file, a variable or a program's output, and not only text that the call spells out.
	Local bool `json:"local"`
	// Whether what comes back is content from the open world, and not a mere acknowledgement.
	Fetches bool `json:"fetches"`
	// The blind-copy recipients of a mail.
	Bcc []string `json:"bcc"`
	// The secrets that go out.
	Secrets []*SentSecret `json:"secrets"`
	// Whether the user named the host in a prompt.
	Named bool `json:"named"`
	// Whether the user trusted the host for this conversation.
	Trusted bool `json:"trusted"`
	// Whether the repository was a remote of the project when the conversation began.
	KnownRemote bool `json:"known_remote"`

	// Payload is all known text that goes out other than as a credential: address, headers, body, files.
	Payload []string `json:"-"`
	// Credentials is the known text that goes out to authenticate, such as an Authorization header.
	Credentials []string `json:"-"`
}

// SentSecret is a secret that a send carries.
type SentSecret struct {
	// The variable's or the detecting rule's name. Never the value.
	Name string `json:"name"`
	// Whether it goes out only to authenticate.
	Credential bool `json:"credential"`
	// The hosts that are known to be its own service. *.example.com covers subdomains.
	Services []string `json:"services"`
}
