package inline

import (
	"cmp"
	"slices"
	"strings"
)

func networkAction(does string) action {
	switch does {
	case "send":
		return send
	case "request":
		return request
	case "download":
		return download
	case "socket":
		return func(_ *machine, in invocation) value { return value{handle: &handle{call: -1, channel: in.Channel}} }
	case "connect":
		return connect
	case "listen":
		return func(m *machine, _ invocation) value {
			m.listens = true
			return value{}
		}
	}
	return nil
}

// request builds a request that is sent later, from a URL, a body and headers.
func request(_ *machine, in invocation) value {
	fields := slices.Clone(in.fields)
	for i, name := range []string{"url", "data", "headers"}[:min(3, len(in.items))] {
		fields = append(fields, field{name, in.items[i]})
	}
	if in.Value != "" {
		fields = append(fields, field{"method", literal(in.Value)})
	}
	return value{fields: fields, from: in.from}
}

// send makes an HTTP request. The entry's value is its method.
func send(m *machine, in invocation) value {
	target := in.at(0)
	if len(target.texts) == 0 {
		if address, ok := in.option("url", "uri", "hostname", "host"); ok {
			target = address
		}
	}
	method, _ := in.option("method")
	_, hasBody := in.option("data", "json", "body", "files", "content", "form")
	posts := slices.Contains([]string{"post", "put", "patch"}, strings.ToLower(cmp.Or(in.Value, method.text().Value)))
	h := &handle{target: target, channel: "http"}
	return m.contact(in, h, posts || hasBody || in.Value == "any" && len(in.items) > 1 && in.at(1).ref != "None")
}

func download(m *machine, in invocation) value {
	destination := in.get(1, "filename")
	in.arguments = positional(in.get(0, "url"))
	response := send(m, in)
	m.onPath(in, Write, destination, value{from: response.from})
	return destination
}

// connect opens a connection to the argument that looks most like a host. Its receiver may be a socket.
func connect(m *machine, in invocation) value {
	h := &handle{channel: in.Channel}
	args := flattened(in.items)
	if socket := in.at(0).handle; socket != nil {
		h, args = socket, args[1:]
	}
	host, named := in.option("host", "hostname", "PeerAddr", "PeerHost")
	if i := slices.IndexFunc(args, func(v value) bool { return len(v.texts) > 0 && !v.numeric }); !named && i >= 0 {
		host = args[i]
	} else if !named && (m.language == Node && len(args) > 0 && args[0].numeric && (len(args) == 1 || args[1].function != nil)) {
		host = literal("localhost")
	}
	if strings.HasPrefix(host.text().Value, "/") {
		return value{} // A socket on this machine.
	}
	h.target = host
	connection := m.contact(invocation{in.entry, positional(host), in.name, in.span}, h, false)
	if m.language == Perl && in.name == "connect" {
		m.variables[m.firstName(in.span)] = connection
	}
	return connection
}

// post sends the arguments after the first through an open connection.
func (m *machine) post(in invocation, h *handle) value {
	in.items = in.items[1:]
	if len(in.items) == 0 {
		return value{handle: h, from: in.from}
	}
	plainFetch := slices.Contains([]string{"GET", "HEAD"}, in.at(0).text().Value) && h.channel == "http"
	return m.contact(in, h, !plainFetch)
}

// contact lists a Send to the handle's target, with the arguments as what goes out.
func (m *machine) contact(in invocation, h *handle, body bool) value {
	call := in.call(Send, Text{})
	call.Channel, call.Body, call.From = h.channel, body, h.target.from
	budget := maxItems
	m.carry(&call, value{items: in.items, fields: in.fields}, false, &budget)
	call.Args = slices.DeleteFunc(call.Args, func(arg Text) bool { return slices.Contains(h.target.texts, arg.Value) })
	response := value{ref: "connection", handle: h}
	for _, address := range h.target.alternatives() {
		call.Args = append([]Text{{address, h.target.known}}, call.Args[min(1, len(call.Args)):]...)
		response.from = union(response.from, m.emit(call))
	}
	return response
}

// carry adds all that a value holds to a Send, keeping apart what only authenticates.
func (m *machine) carry(call *Call, v value, credential bool, budget *int) {
	var inner []int
	if *budget--; *budget > 0 {
		for _, item := range v.items {
			m.carry(call, item, credential, budget)
			inner = union(inner, item.from)
		}
		for _, f := range v.fields {
			if slices.Contains([]string{"data", "json", "body", "files", "form"}, f.name) {
				// A field named token in a body is still a part of the body.
				m.carry(call, value{items: leaves(f.value, budget), from: f.value.from}, false, budget)
			} else {
				m.carry(call, f.value, credential || authenticates(f.name), budget)
			}
			inner = union(inner, f.value.from)
		}
	}
	own := slices.DeleteFunc(slices.Clone(v.from), func(i int) bool { return slices.Contains(inner, i) })
	texts, from := &call.Args, &call.From
	if credential {
		texts, from = &call.Credentials, &call.CredentialsFrom
	}
	*from = union(*from, own)
	if len(v.texts) == 1 && !v.numeric {
		*texts = append(*texts, v.text())
	}
}

func leaves(v value, budget *int) []value {
	if *budget--; *budget <= 0 || len(v.items)+len(v.fields) == 0 {
		return []value{v}
	}
	var all []value
	for _, item := range v.items {
		all = append(all, leaves(item, budget)...)
	}
	for _, f := range v.fields {
		all = append(all, leaves(f.value, budget)...)
	}
	return all
}

// authenticates recognises the names of the headers and options that carry a credential.
func authenticates(name string) bool {
	name = strings.ToLower(name)
	return name == "auth" || name == "authorization" || name == "apikey" || name == "api-key" ||
		strings.Contains(name, "-") && (strings.HasSuffix(name, "key") || strings.HasSuffix(name, "token"))
}
