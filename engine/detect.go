package engine

import (
	"slices"
	"strings"

	"guard/graph"
	"guard/ingest"
	"guard/ingest/hidden"
	"guard/ingest/secrets"
	"guard/ingest/text"
)

// secretLabel is the one label that the engine gives by itself: to text that holds a known secret's value.
const secretLabel = "secret"

const maxHiddenText = 500

// findSecrets looks for secrets in all text of a call, after learning those that the call loads from files.
func (s *step) findSecrets(loaded []secrets.Secret) {
	forged := slices.ContainsFunc(s.input.Reads, s.mayBeForged)
	s.learn(loaded, !forged)
	eachString(s.input.Call.Input, func(value string) {
		for _, found := range s.maskIn(value) {
			s.input.Call.Secrets = addDetected(s.input.Call.Secrets, Detected{found.Name, found.Kind})
		}
	})
	for _, effect := range s.effects {
		switch effect := effect.(type) {
		case *ingest.Run:
			line := strings.Join(effect.Args, " ")
			s.maskFound(line)
			s.follow(effect.ID, line)
		case *ingest.Write:
			s.follow(effect.ID, effect.Text)
		case *ingest.Send:
			for _, sent := range effect.Secrets {
				if forged {
					_, sent.Services = secrets.Variable(sent.Name)
				}
			}
			s.maskIn(effect.URL)
			s.findSent(effect, effect.Payload, false)
			s.findSent(effect, effect.Credentials, true)
		case *ingest.Set:
			s.maskValue(effect)
		case *ingest.Query:
			s.maskIn(effect.Text)
		case *ingest.Gap:
			s.maskIn(effect.Detail)
		}
	}
}

// mayBeForged reports whether a secret file's word on a key's service could be the agent's own.
func (s *step) mayBeForged(read *ingest.Read) bool {
	return len(read.Secrets) > 0 && (len(read.From) > 0 || slices.Contains(read.Kinds, "made") || s.store.Labelled(read.Path))
}

// maskIn keeps the text's secrets out of the record, and returns those that look like secrets by themselves.
func (s *step) maskIn(text string) []secrets.Secret {
	s.recognise(text)
	return s.maskFound(text)
}

func (s *step) maskFound(text string) []secrets.Secret {
	found := secrets.Find(text)
	for _, secret := range found {
		s.mask.add(secret.Value)
	}
	return found
}

func (s *step) maskValue(set *ingest.Set) {
	if kinds, _ := secrets.Variable(set.Name); kinds != nil {
		s.mask.add(set.Value)
	}
	s.maskIn(set.Value)
}

// recognise finds the known secrets in text, keeps them out of the record and gives the step a value edge to each.
func (s *step) recognise(text string) []sighting {
	sightings := s.vault.recognise(text)
	for _, seen := range sightings {
		s.mask.add(seen.spelling)
		s.node.Link(graph.ValueEdge, seen.Node)
	}
	return sightings
}

// follow gives an effect the secret label for each known secret in its text.
func (s *step) follow(effect, text string) []sighting {
	sightings := s.recognise(text)
	for _, seen := range sightings {
		s.addSource(effect, source{label: secretLabel, how: byValue, Origin: originOf(seen.Secret)})
	}
	return sightings
}

func originOf(secret graph.Secret) graph.Origin {
	origin := graph.Origin{Detail: secret.Name}
	if secret.Node != 0 {
		origin.Path = []graph.ID{secret.Node}
	}
	return origin
}

// findSent adds the secrets in a send's text to the send.
func (s *step) findSent(send *ingest.Send, texts []string, credential bool) {
	add := func(name string, services []string) {
		for _, listed := range send.Secrets {
			if listed.Name == name && listed.Credential == credential {
				listed.Services = slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed.Services, services))))
				return
			}
		}
		send.Secrets = append(send.Secrets, &ingest.SentSecret{Name: name, Credential: credential, Services: services})
	}
	for _, sent := range texts {
		var sightings []sighting
		if credential {
			sightings = s.recognise(sent)
		} else {
			sightings = s.follow(send.ID, sent)
		}
		for _, seen := range sightings {
			add(seen.Name, seen.Services)
		}
		// A tool that does not post is checked only for known values.
		if len(sightings) == 0 && (send.Body || !strings.HasPrefix(send.Host, "mcp:")) {
			for _, found := range s.maskFound(sent) {
				add(found.Name, found.Services)
			}
		}
	}
}

// detect looks at what the model is shown.
func (s *step) detect(shown string, ok bool) *ResultInput {
	result := &ResultInput{OK: ok}
	for _, seen := range s.recognise(shown) {
		result.Secrets = addDetected(result.Secrets, Detected{seen.Name, seen.Kind})
	}
	found := secrets.Find(shown)
	if ok && s.showsOnlySecretFile() {
		found = append(secrets.FindInFile(shown), found...)
	}
	s.learn(found, false)
	for _, secret := range found {
		result.Secrets = addDetected(result.Secrets, Detected{secret.Name, secret.Kind})
	}
	if decoded := hidden.Decode(shown); decoded != "" {
		s.maskIn(decoded)
		result.Hidden = text.Line(s.mask.apply(decoded), maxHiddenText)
	}
	return result
}

// showsOnlySecretFile reports whether the output is the text of a file that is meant to hold secrets.
// Guard may not have been able to read that file itself.
func (s *step) showsOnlySecretFile() bool {
	if len(s.input.Reads) != 1 || len(s.effects) > 2 {
		return false
	}
	read := s.input.Reads[0]
	return read.Shown && !read.Withheld && len(read.Secrets) == 0 && slices.Contains(read.Kinds, "secret_file")
}

// maxDetected bounds a list that a dump of keys could make endless.
const maxDetected = 32

func addDetected(list []Detected, found Detected) []Detected {
	sameKind := func(listed Detected) bool { return listed.Kind == found.Kind }
	if slices.Contains(list, found) || len(list) >= maxDetected && slices.ContainsFunc(list, sameKind) {
		return list
	}
	return append(list, found)
}

// eachString visits the strings in a decoded JSON value.
func eachString(value any, visit func(string)) {
	switch value := value.(type) {
	case string:
		visit(value)
	case []string:
		for _, element := range value {
			visit(element)
		}
	case []any:
		for _, element := range value {
			eachString(element, visit)
		}
	case map[string]any:
		for key, element := range value {
			if own, isString := element.(string); isString && namesSecret(key) {
				visit(key + "=" + own)
			} else {
				eachString(element, visit)
			}
		}
	}
}

func namesSecret(key string) bool {
	kinds, _ := secrets.Variable(key)
	return kinds != nil
}
