package shell

import (
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/facts"
	"guard/ingest/programs"
	"guard/ingest/secrets"
)

func (in *interp) send(c *invocation, use *programs.Send) {
	send := &ingest.Send{
		Host: in.reveal(use.Host.Text), Channel: use.Channel, Repository: in.spell(use.Repository.Text), Body: use.Body, Fetches: use.Fetches,
	}
	send.Effect = in.effect(nil)
	for _, recipient := range use.Bcc {
		send.Bcc = append(send.Bcc, in.spell(recipient.Text))
	}
	for _, part := range use.Parts {
		if carried := in.carryPart(c, send, part); use.Uploads != nil && !part.Credential {
			in.carryUploads(send, carried, use.Uploads)
		}
	}
	for _, other := range c.Uses {
		if install, ok := other.(*programs.Install); ok {
			in.carry(send, in.argument(c, install.Name), false)
		}
	}
	if use.Elsewhere {
		send.Repository = facts.Elsewhere
	}
	in.contact(send, in.argument(c, use.URL))
	if use.Channel == "socket" {
		in.joinShells(send.From)
	}
	in.receive(c, in.unknown(spelledUnknown, []string{send.ID}), use.Response)
}

// contact adds a send to an address.
func (in *interp) contact(send *ingest.Send, address value) {
	// An address that is itself the secret, as a database's is, goes only to the host that it names.
	h := in.soleHole(address.text)
	in.carry(send, address, h != nil && h.secret != nil && send.Channel != "dns")
	if !send.Body && len(send.Payload) == 1 && in.isListedAddress(address) {
		send.Local = false
	}
	if send.URL = in.reveal(address.text); h != nil && h.kind == verbatim {
		send.Host = ""
	}
	if !in.known(address.text) && h != nil && send.Channel == "database" {
		send.Host, send.URL = "", ""
	}
	spelled := send.URL != ""
	in.scene.Send(send)
	if spelled {
		send.URL = in.spell(address.text)
	}
}

// isListedAddress reports whether a whole address is taken from one place, such as a list of links, so that it carries nothing else.
func (in *interp) isListedAddress(address value) bool {
	if address.from == nil || hasHoles(address.text) {
		return false
	}
	listed := false
	for effect := range in.upstream(address.from) {
		if read, ok := effect.(*ingest.Read); ok {
			content, _ := in.readFile(read.Path)
			if listed = strings.Contains(content, address.text); !listed {
				break
			}
		}
	}
	return listed
}

func (in *interp) carryPart(c *invocation, send *ingest.Send, part programs.Part) value {
	data := in.argument(c, part.Value)
	switch part.Source {
	case programs.Stdin:
		if in.fds[stdin] == nil {
			return value{}
		}
		data = c.takeStdin(in)
		send.Body = send.Body || !part.Credential
	case programs.File:
		if part.Recursive {
			data = value{from: in.readTree(data, c.Excludes)}
		} else {
			data = in.read(data, ingest.Read{})
		}
	case programs.Literal:
	}
	data = in.force(data, quickSearch)
	in.carry(send, data, part.Credential)
	return data
}

// carry adds data to what a send takes out.
func (in *interp) carry(send *ingest.Send, data value, credential bool) {
	if data.text == "" && data.from == nil {
		return
	}
	if credential && in.isCredential(data) {
		send.Credentials = append(send.Credentials, in.reveal(data.text))
		in.listSecrets(send, data, true)
		return
	}
	sources := in.sources(data)
	send.From = union(send.From, sources)
	send.Payload = append(send.Payload, in.reveal(data.text))
	send.Local = send.Local || send.Body && (!in.known(data.text) || !in.spelledOut(sources)) || in.fromMachine(sources)
	in.listSecrets(send, data, false)
	in.escape(sources)
}

// isCredential tells a key, or a name and a key, from a whole secret file or environment that is passed off as one.
func (in *interp) isCredential(data value) bool {
	const mostSecrets = 2
	count := 0
	for _, h := range in.holesIn(data.text) {
		if h.secret != nil {
			count++
			continue
		}
		for effect := range in.upstream(h.from) {
			switch e := effect.(type) {
			case *ingest.Get:
				if count++; e.Name == "*" {
					return false
				}
			case *ingest.Read:
				count += len(e.Secrets)
			}
		}
	}
	return count <= mostSecrets
}

// spelledOut reports whether data is only text of the call itself, which may have gone through files and filters.
func (in *interp) spelledOut(from []string) bool {
	for effect := range in.upstream(from) {
		switch e := effect.(type) {
		case *ingest.Send:
			return false
		case *ingest.Run:
			if len(e.From) == 0 {
				return false
			}
		}
	}
	return !in.fromMachine(from)
}

// fromMachine reports whether data comes from the user's files, a secret variable, or a question about the machine.
func (in *interp) fromMachine(from []string) bool {
	for effect := range in.upstream(from) {
		switch e := effect.(type) {
		case *ingest.Get:
			return true
		case *ingest.Read:
			if !in.scene.Fresh(e) {
				return true
			}
		case *ingest.Run:
			if slices.Contains(e.Does, "describes_machine") {
				return true
			}
		}
	}
	return false
}

// listSecrets names the secrets in data that goes out.
func (in *interp) listSecrets(send *ingest.Send, data value, credential bool) {
	add := func(name string, services []string) {
		if !slices.ContainsFunc(send.Secrets, func(s *ingest.SentSecret) bool { return s.Name == name && s.Credential == credential }) {
			send.Secrets = append(send.Secrets, &ingest.SentSecret{Name: name, Credential: credential, Services: services})
		}
	}
	for _, h := range in.holesIn(data.text) {
		if h.secret != nil {
			add(h.secret.name, h.secret.services)
			continue
		}
		for effect := range in.upstream(h.from) {
			switch e := effect.(type) {
			case *ingest.Get:
				if e.Name != "*" {
					add(e.Name, in.servicesOf(e))
				}
			case *ingest.Read:
				for _, name := range e.Secrets {
					add(name, nil)
				}
			case *ingest.Run:
				if slices.Contains(e.Does, "prints_secret") {
					_, services := secrets.Variable(strings.ToUpper(e.Program) + "_TOKEN")
					add(strings.TrimSpace(e.Program+" "+e.Command), services)
				}
			}
		}
	}
}

func (in *interp) servicesOf(get *ingest.Get) []string {
	for _, s := range in.scene.Secrets() {
		if s.Name == get.Name {
			return s.Services
		}
	}
	_, services := secrets.Variable(get.Name)
	return services
}

// joinShells notes the shells whose output goes to a socket.
func (in *interp) joinShells(sent []string) {
	for _, run := range in.flows.shells {
		if in.reaches(sent, run) {
			addAct(run, servesShell)
		}
	}
}

const servesShell = "serves_shell"

// addAct leaves the run's list as it is, which belongs to the table of programs.
func addAct(run *ingest.Run, act string) {
	if !slices.Contains(run.Does, act) {
		run.Does = append(slices.Clip(run.Does), act)
	}
}
