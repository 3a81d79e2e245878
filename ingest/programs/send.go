package programs

import (
	"net/netip"
	"slices"
	"strings"
)

type sendRule struct {
	when     `yaml:",inline"`
	flowRule `yaml:",inline"`
	Channel  string `yaml:"send"`
	// To selects the addresses, each of which gets a send. Without it there is one send, to Host.
	To, Host, Repository selector
	// Data and Files make a body, and so does DataOrFile, where "@path" names a file.
	Data, Files selector
	DataOrFile  selector `yaml:"data_or_file"`
	// Text, Headers and Credentials go out without making a body.
	Text, Headers, Credentials, Bcc            selector
	Stdin, Body, Fetches, Recursive, Elsewhere condition
	Uploads                                    pattern
	// InAddress says that the data makes a query and not a body, as with curl -G.
	InAddress condition `yaml:"in_address"`
	// FetchesWithoutBody says that a plain request fetches, while a post is only acknowledged.
	FetchesWithoutBody bool `yaml:"fetches_without_body"`
}

func (r *sendRule) apply(c *call) {
	addresses := r.To.values(c)
	if r.To != nil && len(addresses) == 0 {
		return
	}
	send := r.content(c)
	if r.To == nil {
		r.aimAtService(c, &send)
		c.add(&send)
	}
	for _, address := range addresses {
		each := send
		each.Parts = slices.Clip(send.Parts)
		each.aim(address)
		c.add(&each)
	}
}

// content works out what goes out, whatever the address.
func (r *sendRule) content(c *call) Send {
	send := Send{Channel: r.Channel, Fetches: r.Fetches.holds(c), Response: r.flow(c), Bcc: r.Bcc.values(c), Uploads: r.Uploads.Regexp}
	send.carry(Literal, r.Data.values(c), Part{})
	send.carry(File, r.Files.values(c), Part{Recursive: r.Recursive.holds(c)})
	for _, data := range r.DataOrFile.values(c) {
		send.carryOrLoad(data, Part{})
	}
	send.Body = len(send.Parts) > 0 && (!r.InAddress.holds(c) || send.loads()) || r.Body.holds(c)
	send.Fetches = send.Fetches || r.FetchesWithoutBody && !send.Body
	if r.Stdin.holds(c) {
		send.Parts = append(send.Parts, Part{Source: Stdin})
	}
	send.carry(Literal, r.Text.values(c), Part{})
	send.carry(Literal, r.Credentials.values(c), Part{Credential: true})
	for _, header := range r.Headers.values(c) {
		send.carryOrLoad(header, Part{Credential: authenticates(header.Text)})
	}
	return send
}

// loads reports whether the send carries more than literal text.
func (s *Send) loads() bool {
	return slices.ContainsFunc(s.Parts, func(p Part) bool { return p.Source != Literal })
}

// aimAtService fills in the host that the table names, unless the repository decides it.
func (r *sendRule) aimAtService(c *call, s *Send) {
	s.Repository = r.Repository.value(c)
	s.Elsewhere = !s.Repository.Given() && r.Elsewhere.holds(c)
	switch {
	case strings.Count(s.Repository.Text, "/") > 1 && strings.Contains(hostOf(s.Repository).Text, "."):
		s.Host = hostOf(s.Repository)
	case s.Channel != "forge" || s.Repository.Given() || s.Elsewhere:
		s.Host = hostOf(r.Host.value(c))
	}
}

// carry adds each value as a part like the model.
func (s *Send) carry(source Source, values []Value, model Part) {
	for _, v := range values {
		part := model
		if source == File && isStandard(v) {
			part.Source = Stdin
		} else if part.Source, part.Value = source, v; !v.Given() {
			continue
		}
		s.Parts = append(s.Parts, part)
	}
}

func (s *Send) carryOrLoad(v Value, model Part) {
	if strings.HasPrefix(v.Text, "@") {
		s.carry(File, []Value{v.from(1)}, model)
	} else {
		s.carry(Literal, []Value{v}, model)
	}
}

// authenticates reports whether a header's name says that it holds a credential.
func authenticates(header string) bool {
	name, _, _ := strings.Cut(strings.ToLower(header), ":")
	return slices.ContainsFunc([]string{"auth", "key", "token", "cookie", "secret", "password"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// aim points the send at an address.
func (s *Send) aim(address Value) {
	s.Host = hostOf(address)
	start, end := authority(address.Text)
	at := strings.LastIndexByte(address.Text[start:end], '@')
	switch {
	case address.Arg == FromTable:
	case at > 0 && strings.Contains(address.Text[start:start+at], ":"):
		s.Parts = append(s.Parts, Part{Value: address.cut(start, start+at), Credential: true})
		s.URL = address.from(start + at + 1)
	default:
		s.URL = address
	}
}

// authority finds the user, host and port of a URL or of a bare address.
// net/url will not do: an address may lack a scheme or hold unexpanded text.
func authority(address string) (start, end int) {
	if i := strings.Index(address, "://"); i >= 0 && !strings.ContainsAny(address[:i], "/?#@") {
		start = i + len("://")
	}
	if i := strings.IndexAny(address[start:], "/?#"); i >= 0 {
		return start, start + i
	}
	return start, len(address)
}

// hostOf cuts the host out of an address such as https://user@host:8080/path or user@host:path.
func hostOf(address Value) Value {
	host := address.cut(authority(address.Text))
	host = host.from(strings.LastIndexByte(host.Text, '@') + 1)
	bracket, colon := strings.IndexByte(host.Text, ']'), strings.IndexByte(host.Text, ':')
	switch {
	case strings.HasPrefix(host.Text, "[") && bracket > 0:
		host = host.cut(1, bracket)
	case colon >= 0 && !isIPv6(host.Text):
		host = host.cut(0, colon)
	}
	if !host.Given() {
		return Value{}
	}
	host.Text = strings.ToLower(host.Text)
	return host
}

func isIPv6(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.Is6()
}
