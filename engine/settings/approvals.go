package settings

import (
	"fmt"
	"net"
	"net/mail"
	"net/url"
	"strings"
	"time"
)

// CredentialsFile is the file in the state folder that holds the secrets for reaching the owner.
// Any agent may read guard.yaml, but none this file.
const CredentialsFile = "credentials.env"

// Approvals says how the owner of the agents is reached.
type Approvals struct {
	// Whether an ask goes to the owner first.
	Owner bool `json:"owner" yaml:"owner"`
	// How long a call waits for the owner before the local ask takes over.
	TimeoutSeconds int `json:"timeoutSeconds" yaml:"timeoutSeconds" jsonschema:"minimum=10,maximum=120"`
	// Whether the owner is told of denies, once mail or webhook is set.
	Report bool `json:"report" yaml:"report"`
	// The address under which the owner reaches the page, such as https://guard.example.com.
	URL string `json:"url,omitempty" yaml:"url"`
	// The host:port on which the page listens, if not the one that follows from url.
	Listen string `json:"listen,omitempty" yaml:"listen"`
	// Reach the owner by mail. The password is SMTP_PASSWORD in credentials.env.
	Mail *Mail `json:"mail,omitempty" yaml:"mail"`
	// Reach the owner by webhook. Its address is WEBHOOK_URL in credentials.env.
	Webhook *Webhook `json:"webhook,omitempty" yaml:"webhook"`
}

// Timeout is how long a call waits for the owner.
func (a Approvals) Timeout() time.Duration { return time.Duration(a.TimeoutSeconds) * time.Second }

// Reachable reports whether there is a way to send to the owner.
func (a Approvals) Reachable() bool { return a.Mail != nil || a.Webhook != nil }

// Mail is the owner's mailbox and the server that takes mail for it.
type Mail struct {
	// The owner's address.
	To string `json:"to" yaml:"to" jsonschema:"required"`
	// The sender's address. By default it is the owner's.
	From string `json:"from,omitempty" yaml:"from"`
	// The SMTP server, as host:port.
	Server string `json:"server" yaml:"server" jsonschema:"required"`
	// By default implicit on port 465, none on loopback, and else starttls.
	TLS string `json:"tls,omitempty" yaml:"tls" jsonschema:"enum=starttls,enum=implicit,enum=none"`
	// The name to log in with, if the server wants one.
	Username string     `json:"username,omitempty" yaml:"username"`
	Password credential `json:"-" yaml:"password"`
}

// Webhook is a service that takes messages by HTTP.
type Webhook struct {
	// The kind of message that it takes.
	Format string     `json:"format" yaml:"format" jsonschema:"required,enum=json,enum=slack,enum=ntfy"`
	URL    credential `json:"-" yaml:"url"`
	Token  credential `json:"-" yaml:"token"`
}

// credential is a key that people will try, and that is refused so that its value is not copied or relied on.
type credential string

// checkApprovals takes a key below approvals.
func checkApprovals(key, value string) error {
	switch key {
	case "mail.password", "webhook.url", "webhook.token":
		name := strings.NewReplacer("MAIL.", "SMTP_", ".", "_").Replace(strings.ToUpper(key))
		return fmt.Errorf("an agent can read this file; move the value to %s=... in %s in Guard's state folder", name, CredentialsFile)
	case "mail.to", "mail.from":
		if _, err := mail.ParseAddress(value); err != nil {
			return fmt.Errorf("%q is not a mail address", value)
		}
	case "mail.server", "listen":
		host, port, err := net.SplitHostPort(value)
		if number, _ := net.LookupPort("tcp", port); err != nil || number == 0 || host == "" {
			return fmt.Errorf("%q is not of the form host:port", value)
		}
	case "url":
		address, err := url.Parse(value)
		if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" ||
			address.User != nil || strings.ContainsAny(value, "?#<>| ") {
			return fmt.Errorf("%q is not a plain address such as https://guard.example.com", value)
		}
	}
	return nil
}
