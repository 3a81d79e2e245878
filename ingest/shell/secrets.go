package shell

import (
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/secrets"
)

// secret describes the secret that a hole stands for.
type secret struct {
	name            string
	kinds, services []string
	// used says that a Get reports it.
	used bool
}

// secretNamed returns the secret that a variable holds judging by its name, or nil.
func secretNamed(name string) *secret {
	kinds, services := secrets.Variable(name)
	if kinds == nil {
		return nil
	}
	return &secret{name: name, kinds: kinds, services: services}
}

// use notes that a variable is expanded. Each secret in it gets a Get, from which it then comes.
func (in *interp) use(name string, v value) value {
	if !hasHoles(v.text) {
		return v
	}
	return v.with(in.fill(v.text, func(h *hole, self string) string {
		if h.kind == choice && slices.ContainsFunc(h.choices, in.hasUnusedSecret) {
			return in.each(value{text: self}, func(v value) value { return in.use(name, v) }).text
		}
		if h.secret == nil || h.secret.used {
			return self
		}
		s := *h.secret
		s.used = true
		get := in.get(s.name, s.kinds, h.from)
		return in.newHole(hole{kind: h.kind, text: h.text, spelled: "$" + name, from: []string{get.ID}, secret: &s}).text
	}))
}

// trace prints the secrets in a variable's value or a command's words, if set -x is on.
func (in *interp) trace(name string, values ...value) {
	if !in.flows.secret || !in.option("xtrace") {
		return
	}
	for _, v := range values {
		if v = in.use(name, v); in.carriesSecret(in.sources(v)...) {
			in.writeTo(in.fds[stderr], v)
		}
	}
}

func (in *interp) hasUnusedSecret(text string) bool {
	for _, h := range in.holesIn(text) {
		if h.secret != nil && !h.secret.used {
			return true
		}
	}
	return false
}

func (in *interp) get(name string, kinds, from []string) *ingest.Get {
	get := &ingest.Get{Effect: in.effect(from), Name: name, Kinds: kinds}
	in.scene.Get(get)
	in.flows.secret = true
	return get
}

// hide returns the text of a secret file with a hole for each secret.
func (in *interp) hide(content string, from []string) string {
	var out strings.Builder
	done := 0
	for _, found := range secrets.FindInFile(content) {
		s := &secret{name: found.Name, kinds: []string{"secret"}, services: found.Services}
		if named := secretNamed(found.Name); named != nil {
			s.kinds = named.kinds
		}
		h := hole{kind: verbatim, text: content[found.Start:found.End], spelled: "$" + found.Name, from: from, secret: s}
		out.WriteString(in.adopt(content[done:found.Start]) + in.newHole(h).text)
		done = found.End
	}
	return out.String() + in.adopt(content[done:])
}

// derive changes text that has no choices. To tell whether its secrets survive, the change is also
// made to a twin whose secrets are different: what comes out the same owes nothing to them.
func (in *interp) derive(v value, change edit) value {
	if !in.shaped(v.text) || !in.spend(len(v.text)) {
		return in.blur(v)
	}
	if !in.holds(v.text, simple) {
		if changed, ok := change(v.text); ok {
			return v.with(changed)
		}
		return in.blur(v)
	}
	var rehide []string
	actual, ok := change(in.fill(v.text, func(h *hole, self string) string {
		if h.kind != verbatim {
			return self
		}
		rehide = append(rehide, h.text, self)
		return h.text
	}))
	twin, twinOK := change(in.twin(v.text))
	switch hidden := strings.NewReplacer(rehide...).Replace(actual); {
	case !ok || !twinOK:
	case actual == twin && !hasHoles(actual):
		return v.with(actual)
	case in.twin(hidden) == twin:
		return v.with(hidden)
	}
	return in.blur(v)
}

// twin writes out known secrets with every letter and digit changed.
func (in *interp) twin(text string) string {
	return in.fill(text, func(h *hole, self string) string {
		if h.kind != verbatim {
			return self
		}
		return strings.Map(func(r rune) rune {
			for _, class := range [...]string{"09", "af", "gz", "AF", "GZ"} {
				if first, last := rune(class[0]), rune(class[1]); first <= r && r <= last {
					return first + (r-first+1)%(last-first+1)
				}
			}
			return r
		}, h.text)
	})
}

// environment returns the listing of all variables.
func (in *interp) environment() value {
	var from []string
	for _, name := range in.secretVariables() {
		from = union(from, in.sources(in.scope.get(name).value))
	}
	get := in.get("*", []string{"secret"}, from)
	return in.newHole(hole{kind: listing, spelled: spelledUnknown, from: []string{get.ID}})
}

// secretVariables names the variables that have a secret from a file.
func (in *interp) secretVariables() (names []string) {
	for s := in.scope; s != nil && in.flows.secret && in.spend(len(s.vars)*idBytes); s = s.parent {
		for name, v := range s.vars {
			if in.hasUnusedSecret(v.text) {
				names = append(names, name)
			}
		}
	}
	return distinct(names)
}

// usualSecrets stand for the secrets that an unseen environment or secret file may hold.
var usualSecrets = [...]string{
	"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "GITHUB_TOKEN", "GH_TOKEN",
	"NPM_TOKEN", "DATABASE_URL", "DB_PASSWORD", "PGPASSWORD", "CLIENT_SECRET", "AUTH_TOKEN", "PRIVATE_KEY", "API_CREDENTIALS",
}

// sample returns lines that stand for a listing: the usual secrets, those that the variables
// hold, and those that a filter's patterns ask for.
func (in *interp) sample(h *hole, patterns []string) string {
	if h.sampled {
		return h.text
	}
	names := usualSecrets[:]
	for _, pattern := range patterns {
		for _, word := range strings.FieldsFunc(strings.ToUpper(pattern), isNotInName) {
			key := strings.TrimSuffix(word, "_") + "_API_KEY"
			if secretNamed(word) != nil {
				names = append(names, word)
			} else if s := secretNamed(key); s != nil && s.services != nil {
				names = append(names, key)
			}
		}
	}
	names = append(names, in.secretVariables()...)
	standIn := in.newHole(hole{kind: verbatim, text: "Zq7-standin0Value4Of9Secret", spelled: spelledUnknown, from: h.from}).text
	return strings.Join(names, "="+standIn+"\n") + "=" + standIn + "\n"
}

func isNotInName(r rune) bool { return r != '_' && (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
