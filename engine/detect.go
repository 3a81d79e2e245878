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

const (
	maxHiddenText = 500
	// maxLearned bounds the secrets that are remembered of one output, since each stays in the daemon's memory.
	maxLearned = 2000
)

// findSecrets looks for secrets in all text of a call, after learning those that the call loads from files.
func (s *step) findSecrets(loaded []secrets.Secret) {
	forged := slices.ContainsFunc(s.input.Reads, s.mayBeForged)
	s.learn(loaded, !forged)
	editsSecretFile := len(s.input.Runs) == 0 && slices.ContainsFunc(s.input.Writes, writesSecretFile)
	eachString(s.input.Call.Input, func(field, value string) {
		if field != "" && namesSecret(field) {
			s.mask.add(value)
			value = field + "=" + value
		} else if editsSecretFile && strings.ContainsAny(value, "=:") {
			s.mask.addAll(secrets.FindInFile(value))
		}
		for _, found := range s.maskIn(value) {
			s.input.Call.Secrets = addDetected(s.input.Call.Secrets, Detected{found.Name, found.Kind})
		}
	})
	for _, effect := range s.effects {
		s.findSecretsIn(effect, forged)
	}
}

func (s *step) findSecretsIn(effect ingest.Any, forged bool) {
	switch effect := effect.(type) {
	case *ingest.Run:
		line := strings.Join(effect.Args, " ")
		s.maskFound(line)
		s.follow(effect.ID, line)
	case *ingest.Write:
		s.follow(effect.ID, effect.Text)
		if writesSecretFile(effect) {
			s.mask.addAll(secrets.FindInFile(effect.Text))
		}
	case *ingest.Send:
		if forged {
			for _, sent := range effect.Secrets {
				_, sent.Services = secrets.Variable(sent.Name)
			}
		}
		s.maskIn(effect.URL)
		for _, sent := range effect.Payload {
			s.addSent(effect, sent, s.follow(effect.ID, sent), false)
		}
		for _, sent := range effect.Credentials {
			s.addSent(effect, sent, s.recognise(sent), true)
		}
	case *ingest.Set:
		if namesSecret(effect.Name) {
			s.mask.add(effect.Value)
		}
		s.maskIn(effect.Value)
	case *ingest.Query:
		s.maskIn(effect.Text)
	case *ingest.Gap:
		s.maskIn(effect.Detail)
	}
}

func writesSecretFile(write *ingest.Write) bool { return slices.Contains(write.Kinds, "secret_file") }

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
	s.mask.addAll(found)
	return found
}

// recognise finds the known secrets in text, keeps them out of the record and gives the step a value edge to each.
func (s *step) recognise(text string) []sighting {
	sightings := s.vault.recognise(text)
	for _, seen := range sightings {
		s.mask.add(seen.spelling)
		s.node.Link(graph.ValueEdge, seen.Node)
		if _, learned := s.learned[seen.ID]; !learned && seen.Node != 0 && s.options.Now().Sub(seen.Time) > refreshAfter {
			seen.Time = s.options.Now()
			s.learned = setIn(s.learned, seen.ID, seen.Secret)
		}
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

// addSent adds the secrets in one of a send's texts to the send: the known ones, and those that look like secrets.
func (s *step) addSent(send *ingest.Send, sent string, known []sighting, credential bool) {
	add := func(name string, services []string) {
		for _, listed := range send.Secrets {
			if listed.Name == name && listed.Credential == credential {
				listed.Services = slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed.Services, services))))
				return
			}
		}
		send.Secrets = append(send.Secrets, &ingest.SentSecret{Name: name, Credential: credential, Services: services})
	}
	var named mask
	for _, seen := range known {
		add(seen.Name, seen.Services)
		named.add(seen.spelling)
	}
	// A tool that does not post is checked only for known values.
	if send.Body || !strings.HasPrefix(send.Host, "mcp:") {
		for _, found := range s.maskFound(sent) {
			if named.apply(found.Value) == found.Value {
				add(found.Name, found.Services)
			}
		}
	}
}

// detect looks at what the model is shown.
func (s *step) detect(shown string, ok bool) *ResultInput {
	result := &ResultInput{OK: ok, Words: ingest.Words(shown)}
	for _, seen := range s.recognise(shown) {
		result.Secrets = addDetected(result.Secrets, Detected{seen.Name, seen.Kind})
	}
	found := secrets.Find(shown)
	if ok && s.showsOnlySecretFile() {
		found = append(secrets.FindInFile(shown), found...)
	}
	s.learn(found[:min(len(found), maxLearned)], false)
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

// eachString visits the strings in a decoded JSON value, each with the name of its field or "".
func eachString(value any, visit func(field, value string)) {
	switch value := value.(type) {
	case string:
		visit("", value)
	case []string:
		for _, element := range value {
			visit("", element)
		}
	case []any:
		for _, element := range value {
			eachString(element, visit)
		}
	case map[string]any:
		for field, element := range value {
			if len(field) >= longName {
				visit("", field)
			}
			if own, isString := element.(string); isString {
				visit(field, own)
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
